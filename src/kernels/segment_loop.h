// Reduces runs of neighbouring points. A power of two of threads shares each part, and merges as a tree.
//
// Groups are aligned to the domain and not to the segment, so they load whole chunks and use whole blocks of
// random words at any length. A segment is at least as long as a group.

// Places the group at `first`, the `b`-th of a batch. A point beyond the segment stands in for its last.
#define TATU_PLACE_IN_SEGMENT(first, b, is_whole)                                  \
  tatu_place_group(points, first, is_whole, args.geometry);                        \
  TATU_FOR(i, TATU_GROUP) {                                                        \
    const tatu_index along = places[(b)*TATU_GROUP + i] = (first) + i - start;     \
    if (!TATU_FOLLOWS_LINES) continue;                                             \
    points[i].at[0] = (is_whole) || along < end - start ? along : end - start - 1; \
    points[i].at[1] = segment;                                                     \
  }

TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_LOCAL tatu_size* shared, TATU_PARAMETERS) {
  const tatu_uint shift = (tatu_uint)args.geometry.shift;
  const tatu_uint lane = (tatu_uint)thread & ((1U << shift) - 1);
  const tatu_index task = thread >> shift;
  const bool has_task = task < args.geometry.results;
  tatu_totals totals;
  tatu_start(&totals, TATU_START);

  if (has_task) {
    const tatu_index segment = tatu_divide(task, args.geometry.parts);
    const tatu_index stride = (tatu_index)args.geometry.parts.divisor << shift;
    const tatu_index start = segment * (tatu_index)args.geometry.length;
    const tatu_index end = start + (tatu_index)args.geometry.length;
    const tatu_index first_whole = (start + TATU_GROUP - 1) / TATU_GROUP;
    const tatu_index end_whole = end / TATU_GROUP;
    tatu_point points[TATU_GROUP];
    tatu_value values[TATU_BATCH * TATU_GROUP];
    tatu_index places[TATU_BATCH * TATU_GROUP];
    TATU_FOR(i, TATU_GROUP) points[i].line = segment;

    tatu_index group = first_whole + (thread - segment * stride);
    TATU_NO_UNROLL
    for (; group + (TATU_BATCH - 1) * stride < end_whole; group += TATU_BATCH * stride) {
      TATU_FOR(b, TATU_BATCH) {
        TATU_PLACE_IN_SEGMENT((group + b * stride) * TATU_GROUP, b, true)
        tatu_evaluate(points, group + b * stride, true, values + b * TATU_GROUP, TATU_ARGUMENTS);
      }
      tatu_take(&totals, values, places, TATU_BATCH * TATU_GROUP, 1, TATU_START);
    }
    // What fills no batch.
    TATU_NO_UNROLL
    for (; TATU_BATCH > 1 && group < end_whole; group += stride) {
      TATU_PLACE_IN_SEGMENT(group * TATU_GROUP, 0, true)
      tatu_evaluate(points, group, true, values, TATU_ARGUMENTS);
      tatu_take(&totals, values, places, TATU_GROUP, 1, TATU_START);
    }
    // The groups that the segment's end and its start cut.
    TATU_NO_UNROLL
    for (; group < end_whole + 2; group += stride) {
      if ((group == end_whole ? end : start) % TATU_GROUP == 0) continue;
      const tatu_index actual = group > end_whole ? first_whole - 1 : group;
      const tatu_index first = actual * TATU_GROUP;
      TATU_PLACE_IN_SEGMENT(first, 0, false)
      const bool may_load_whole = points[TATU_GROUP - 1].is_inside;
      TATU_FOR(i, TATU_GROUP) points[i].is_inside = first + i >= start && first + i < end;
      tatu_evaluate(points, actual, TATU_TERMS != 0 && may_load_whole, values, TATU_ARGUMENTS);
      TATU_FOR(i, TATU_GROUP) values[i] = points[i].is_inside ? values[i] : TATU_START;
      tatu_take(&totals, values, places, TATU_GROUP, 1, TATU_START);
    }
  }

#if TATU_TERMS != 0
  TATU_LOCAL tatu_value* mine = (TATU_LOCAL tatu_value*)shared + thread % TATU_BLOCK;
  tatu_value other[TATU_TERMS];
  tatu_uint width = (1U << shift) / 2;
  for (; width >= TATU_SHUFFLED_LANES; width /= 2) {
    if (lane >= width && lane < 2 * width)
      TATU_FOR(term, TATU_TERMS) mine[term * TATU_BLOCK] = totals.total[term];
    TATU_BARRIER();
    if (lane < width) {
      TATU_FOR(term, TATU_TERMS) other[term] = mine[term * TATU_BLOCK + width];
      tatu_merge(&totals, other);
    }
  }
#ifdef TATU_PTX
  if (lane >= TATU_SHUFFLED_LANES) return;
  for (; width > 0; width /= 2) {
    TATU_FOR(term, TATU_TERMS) {
      other[term] = totals.total[term];
      TATU_FROM_LANE(tatu_value, other[term], (tatu_uint)thread + width)
    }
    tatu_merge(&totals, other);
  }
#endif
  if (has_task && lane == 0) output[task] = tatu_finish(totals.total);
#endif
}
