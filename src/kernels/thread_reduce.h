// One interface over the kinds of reducer: the sums of sums.h, those that repeat tatu_combine, and those that
// find its extreme's place.
//
// `tatu_take` takes `count` values, and their rising places, that lie `stride` apart. `tatu_merge` takes the
// terms of another thread's totals.

#if TATU_TERMS == 0
// A last stage that stores takes the same walk, and adds nothing.
typedef int tatu_totals;
TATU_FN void tatu_start(tatu_totals* totals, tatu_value start) {}
TATU_FN void tatu_take(tatu_totals* totals, const tatu_value* values, const tatu_index* places, int count,
                       int stride, tatu_value start) {}

#elif defined(TATU_PLACE)
// The terms are the extreme, and the bits of its place.
typedef struct {
  tatu_value total[2];
} tatu_totals;
#define tatu_finish(totals) (totals)[1]

TATU_FN void tatu_start(tatu_totals* totals, tatu_value start) {
  totals->total[0] = start;
  totals->total[1] = 0;
}

TATU_FN void tatu_merge(tatu_totals* totals, const tatu_value* other) {
  const tatu_value own = totals->total[0];
  const bool is_earlier = TATU_AS(TATU_PLACE, other[1]) < TATU_AS(TATU_PLACE, totals->total[1]);
  const bool is_better = other[0] == own ? is_earlier : tatu_combine(other[0], own) != own;
  TATU_FOR(term, 2) totals->total[term] = is_better ? other[term] : totals->total[term];
}

TATU_FN void tatu_take(tatu_totals* totals, const tatu_value* values, const tatu_index* places, int count,
                       int stride, tatu_value start) {
  tatu_value found[2] = {start};
  TATU_FOR(i, count) found[0] = tatu_combine(values[i * stride], found[0]);
  TATU_PLACE place = 0;
  TATU_FOR(i, count) {
    const int from_end = (count - 1 - i) * stride;
    place = values[from_end] == found[0] ? (TATU_PLACE)places[from_end] : place;
  }
  found[1] = TATU_AS_VALUE(place);
  tatu_merge(totals, found);
}

#else
#ifdef TATU_SUM_BITS
#define tatu_fold(folded, x, term) TATU_PASTE(tatu_fold, TATU_SUM_BITS)(folded, x, TATU_TERMS, term)
#define tatu_join(a, b) ((a) + (b))
#define tatu_accumulate TATU_PASTE(tatu_accumulate, TATU_SUM_BITS)
#define tatu_finish(totals) TATU_PASTE(tatu_finish, TATU_SUM_BITS)(totals, TATU_TERMS, TATU_DIVISOR)
#else
// With the value first, min and max skip NaN.
#define tatu_fold(folded, x, term) tatu_combine(x, folded)
#define tatu_join tatu_combine
#define tatu_accumulate(total, carry, folded) (*(total) = tatu_combine(folded, *(total)))
#define tatu_finish(totals) (totals)[0]
#endif

typedef struct {
  tatu_value total[TATU_TERMS];
  tatu_value carry[TATU_TERMS];
} tatu_totals;

TATU_FN void tatu_start(tatu_totals* totals, tatu_value start) {
  TATU_FOR(term, TATU_TERMS) totals->total[term] = totals->carry[term] = start;
}

TATU_FN void tatu_merge(tatu_totals* totals, const tatu_value* other) {
  TATU_FOR(term, TATU_TERMS) totals->total[term] = tatu_join(totals->total[term], other[term]);
}

TATU_FN void tatu_take(tatu_totals* totals, const tatu_value* values, const tatu_index* places, int count,
                       int stride, tatu_value start) {
  TATU_FOR(term, TATU_TERMS) {
    tatu_value folded = start;
    TATU_FOR(i, count) folded = tatu_fold(folded, values[i * stride], term);
    tatu_accumulate(totals->total + term, totals->carry + term, folded);
  }
}
#endif
