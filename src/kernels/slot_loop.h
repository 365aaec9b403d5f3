// Reduces points that lie `results` apart. Each of a thread's points belongs to a result of its own. A power
// of two of warps takes turns on the same results, and merges as a tree.

// Places the group that is `b` turns after `first`. Each round takes a point `parts` further along its line,
// and one beyond the domain stays where it began. One past the last slot is another thread's to store.
#define TATU_PLACE_IN_SLOTS(b, is_whole)                                                          \
  tatu_place_group(points, first + (b)*stride, is_whole, args.geometry);                          \
  TATU_FOR(i, TATU_GROUP) {                                                                       \
    const tatu_index rounds = places[(b)*TATU_GROUP + i] = done + ((b) << shift);                 \
    if (TATU_FOLLOWS_LINES) {                                                                     \
      points[i].at[0] = points[i].line;                                                           \
      points[i].at[1] =                                                                           \
          part[i] + (points[i].is_inside ? rounds * (tatu_index)args.geometry.parts.divisor : 0); \
    }                                                                                             \
    if (TATU_TERMS == 0) points[i].is_inside &= slot + i * TATU_STEP < results;                   \
  }

TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_LOCAL tatu_size* shared, TATU_PARAMETERS) {
  const tatu_index results = (tatu_index)args.geometry.results;
  const tatu_uint shift = (tatu_uint)args.geometry.shift;
  const tatu_uint turn = (tatu_uint)(thread / 32) & ((1U << shift) - 1);
  const tatu_index group = (thread / 32 >> shift) * 32 + thread % 32;
  const tatu_index slot = tatu_first_of(group);
  const tatu_index stride = results << shift;
  tatu_totals totals[TATU_GROUP];
  TATU_FOR(i, TATU_GROUP) tatu_start(totals + i, TATU_START);
  tatu_point points[TATU_GROUP];
  tatu_value values[TATU_BATCH * TATU_GROUP];
  tatu_index places[TATU_BATCH * TATU_GROUP];
  tatu_place_group(points, slot, false, args.geometry);
  TATU_FOR(i, TATU_GROUP) points[i].line = points[i].at[0];
  tatu_index part[TATU_GROUP];
  TATU_FOR(i, TATU_GROUP) part[i] = points[i].at[TATU_RANK - 1];
  TATU_FOR(i, TATU_GROUP) values[i] = TATU_START;  // A running sum stays here.

  tatu_index done = turn;  // The rounds before `first`.
  tatu_index first = slot < results ? slot + turn * results : (tatu_index)args.geometry.count;
  const tatu_size reach = (tatu_size)(TATU_BATCH - 1) * stride + (TATU_GROUP - 1) * TATU_STEP;
  const tatu_index end_whole = args.geometry.count > reach ? (tatu_index)(args.geometry.count - reach) : 0;
  TATU_NO_UNROLL
  for (; first < end_whole; first += TATU_BATCH * stride, done += TATU_BATCH << shift) {
    TATU_FOR(b, TATU_BATCH) {
      TATU_PLACE_IN_SLOTS(b, true)
      tatu_evaluate(points, (first + b * stride) / TATU_GROUP, true, values + b * TATU_GROUP, TATU_ARGUMENTS);
    }
    TATU_FOR(i, TATU_GROUP) tatu_take(totals + i, values + i, places + i, TATU_BATCH, TATU_GROUP, TATU_START);
  }
  TATU_NO_UNROLL
  for (; first < args.geometry.count; first += stride, done += 1U << shift) {
    TATU_PLACE_IN_SLOTS(0, false)
    tatu_evaluate(points, first / TATU_GROUP, points[TATU_GROUP - 1].is_inside, values, TATU_ARGUMENTS);
    TATU_FOR(i, TATU_GROUP) {
      if (points[i].is_inside) tatu_take(totals + i, values + i, places + i, 1, 1, TATU_START);
    }
  }

#if TATU_TERMS != 0
  TATU_LOCAL tatu_value* mine = (TATU_LOCAL tatu_value*)shared + thread % TATU_BLOCK;
  for (tatu_uint width = (1U << shift) / 2; width > 0; width /= 2) {
    TATU_FOR(k, TATU_GROUP * TATU_TERMS) {
      if (turn >= width && turn < 2 * width)
        mine[k * TATU_BLOCK] = totals[k / TATU_TERMS].total[k % TATU_TERMS];
    }
    TATU_BARRIER();
    if (turn < width) {
      TATU_FOR(i, TATU_GROUP) {
        tatu_value other[TATU_TERMS];
        TATU_FOR(term, TATU_TERMS) other[term] = mine[(i * TATU_TERMS + term) * TATU_BLOCK + 32 * width];
        tatu_merge(totals + i, other);
      }
    }
  }
  if (turn != 0 || slot >= results) return;

  TATU_GROUP_OF(tatu_value, tatu_value_chunk) finished;
  TATU_FOR(i, TATU_GROUP) finished.at[i] = tatu_finish(totals[i].total);
  if (TATU_STEP == 1) {
    TATU_STORE_CHUNKS(finished, tatu_value_chunk, output, group, results)
  } else {
    TATU_FOR(i, TATU_GROUP) if (slot + i * TATU_STEP < results) output[slot + i * TATU_STEP] = finished.at[i];
  }
#endif
}
