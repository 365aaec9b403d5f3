// Reduces points that lie `results` apart. Each of a thread's points is the first of a result of its own.

TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_LOCAL tatu_size* shared, TATU_PARAMETERS) {
  const tatu_index stride = (tatu_index)args.geometry.results;
  const tatu_index slot = tatu_first_of(thread);
  if (slot >= stride) return;
  tatu_totals totals[TATU_GROUP];
  TATU_FOR(i, TATU_GROUP) tatu_start(totals + i, TATU_START);
  tatu_point points[TATU_GROUP];
  tatu_value values[TATU_BATCH * TATU_GROUP];

  tatu_index first = slot;
  const tatu_size reach = (tatu_size)(TATU_BATCH - 1) * stride + (TATU_GROUP - 1) * TATU_STEP;
  const tatu_index end_whole = args.geometry.count > reach ? (tatu_index)(args.geometry.count - reach) : 0;
  TATU_NO_UNROLL
  for (; first < end_whole; first += TATU_BATCH * stride) {
    TATU_FOR(b, TATU_BATCH) {
      tatu_place_group(points, first + b * stride, true, args.geometry);
      tatu_evaluate(points, (first + b * stride) / TATU_GROUP, true, values + b * TATU_GROUP, TATU_ARGUMENTS);
    }
    TATU_FOR(i, TATU_GROUP) tatu_take(totals + i, values + i, TATU_BATCH, TATU_GROUP, TATU_START);
  }
  TATU_NO_UNROLL
  for (; first < args.geometry.count; first += stride) {
    tatu_place_group(points, first, false, args.geometry);
    tatu_evaluate(points, first / TATU_GROUP, points[TATU_GROUP - 1].is_inside, values, TATU_ARGUMENTS);
    TATU_FOR(i, TATU_GROUP) if (points[i].is_inside) tatu_take(totals + i, values + i, 1, 1, TATU_START);
  }

  TATU_GROUP_OF(tatu_value, tatu_value_chunk) finished;
  TATU_FOR(i, TATU_GROUP) finished.at[i] = tatu_finish(totals[i].total);
  if (TATU_STEP == 1) {
    TATU_STORE_CHUNKS(finished, tatu_value_chunk, output, thread, stride)
  } else {
    TATU_FOR(i, TATU_GROUP) if (slot + i * TATU_STEP < stride) output[slot + i * TATU_STEP] = finished.at[i];
  }
}
