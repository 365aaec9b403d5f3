// Runs the generated tatu_evaluate on every group, whatever the number of threads.

TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_LOCAL tatu_size* shared, TATU_PARAMETERS) {
  const tatu_index whole_groups = (tatu_index)(args.geometry.count / (TATU_STEP * TATU_GROUP)) * TATU_STEP;
  tatu_point points[TATU_GROUP];
  tatu_index group = thread;
  TATU_NO_UNROLL
  for (; group < whole_groups; group += threads) {
    tatu_place_group(points, tatu_first_of(group), true, args.geometry);
    tatu_evaluate(points, group, true, TATU_ARGUMENTS);
  }
  if (group < whole_groups + TATU_STEP && tatu_first_of(group) < args.geometry.count) {
    tatu_place_group(points, tatu_first_of(group), false, args.geometry);
    tatu_evaluate(points, group, false, TATU_ARGUMENTS);
  }
}
