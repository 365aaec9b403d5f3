// Runs the generated tatu_evaluate on one tile per block. The generated tatu_stage first brings transposed
// operands into shared memory, along the grain of their own.

TATU_FN tatu_point tatu_tile_point(tatu_uint row, tatu_uint col, const tatu_index* corner,
                                   tatu_geometry geometry) {
  const tatu_index last_row = (tatu_index)geometry.extent[0].divisor - 1;
  const tatu_index last_col = (tatu_index)geometry.extent[1].divisor - 1;
  tatu_point point;
  point.flat = 0;
  point.at[0] = min(corner[0] + row, last_row);
  point.at[1] = min(corner[1] + col, last_col);
  point.at[2] = corner[2];
  point.slot =
      (row << (tatu_uint)geometry.shift) + row + col;  // An odd pitch spreads a column over the banks.
  point.is_inside = corner[0] + row <= last_row && corner[1] + col <= last_col;
  return point;
}

TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_LOCAL tatu_size* shared, TATU_PARAMETERS) {
  const tatu_uint col_shift = (tatu_uint)args.geometry.shift;
  const tatu_uint row_shift = TATU_TILE_SHIFT - col_shift;
  const tatu_index tiles_down = (tatu_index)((args.geometry.extent[0].divisor - 1) >> row_shift) + 1;
  const tatu_index tiles_across = (tatu_index)((args.geometry.extent[1].divisor - 1) >> col_shift) + 1;
  const tatu_index tile = thread / TATU_BLOCK;
  const tatu_index strip = tile / tiles_down;
  const tatu_index corner[3] = {(tile - strip * tiles_down) << row_shift,
                                (TATU_RANK == 3 ? strip % tiles_across : strip) << col_shift,
                                TATU_RANK == 3 ? strip / tiles_across : 0};
  const tatu_uint lane = (tatu_uint)(thread % TATU_BLOCK);
  TATU_FOR(k, (1 << TATU_TILE_SHIFT) / TATU_BLOCK) {
    const tatu_uint n = lane + k * TATU_BLOCK;
    tatu_stage(tatu_tile_point(n >> col_shift, n & ((1U << col_shift) - 1), corner, args.geometry), shared,
               TATU_ARGUMENTS);
  }
  TATU_BARRIER();
  TATU_NO_UNROLL
  for (tatu_uint first = lane; first < 1 << TATU_TILE_SHIFT; first += TATU_GROUP * TATU_BLOCK) {
    tatu_point points[TATU_GROUP];
    TATU_FOR(i, TATU_GROUP) {
      const tatu_uint n = first + i * TATU_BLOCK;
      points[i] = tatu_tile_point(n & ((1U << row_shift) - 1), n >> row_shift, corner, args.geometry);
    }
    tatu_evaluate(points, 0, false, shared, TATU_ARGUMENTS);
  }
}
