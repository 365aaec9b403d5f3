// Runs the generated tatu_evaluate on every XORWOW block. A group is one block, and `jumps` takes each
// thread from the draw's start to its first tile.

TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_LOCAL tatu_size* shared, TATU_PARAMETERS) {
  tatu_bits160 state = args.xorwow.state;
  tatu_bits160 jump = jumps[thread];
  for (tatu_size first_row = thread / TATU_XORWOW_LANES * TATU_XORWOW_TILE_ROWS;
       first_row * TATU_XORWOW_LANES * TATU_GROUP < args.geometry.count;
       first_row += threads / TATU_XORWOW_LANES * TATU_XORWOW_TILE_ROWS) {
    state = tatu_xorshift_jump(state, jump);
    jump = args.xorwow.stride;
    tatu_uint weyl = args.xorwow.weyl + (tatu_uint)first_row * 4 * TATU_WEYL_STEP;
    tatu_index group = (tatu_index)first_row * TATU_XORWOW_LANES + thread % TATU_XORWOW_LANES;
    for (int row = 0; row < TATU_XORWOW_TILE_ROWS && group * TATU_GROUP < args.geometry.count; ++row) {
      tatu_block block;
      TATU_FOR(i, 4) block.word[i] = tatu_xorwow(&state, &weyl);
      tatu_point points[TATU_GROUP];
      tatu_place_group(points, group * TATU_GROUP, false, args.geometry);
      tatu_evaluate(points, group, group < args.geometry.count / TATU_GROUP, block, TATU_ARGUMENTS);
      group += TATU_XORWOW_LANES;
    }
  }
}
