// Runs the generated tatu_evaluate on every group, whatever the number of threads.

TATU_FN void tatu_run(tatu_size thread, tatu_size threads, TATU_PARAMETERS) {
  const tatu_size groups = (scalars.count + TATU_GROUP - 1) / TATU_GROUP;
  for (tatu_size group = thread; group < groups; group += threads) {
    tatu_evaluate(group, TATU_ARGUMENTS);
  }
}
