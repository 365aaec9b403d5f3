// Runs the generated tatu_evaluate on every group, whatever the number of threads.

TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_PARAMETERS) {
  const tatu_index whole_groups = (tatu_index)(scalars.count / TATU_GROUP);
  tatu_index group = thread;
  TATU_NO_UNROLL
  for (; group < whole_groups; group += threads) tatu_evaluate(group, true, TATU_ARGUMENTS);
  if ((tatu_size)group * TATU_GROUP < scalars.count) tatu_evaluate(group, false, TATU_ARGUMENTS);
}
