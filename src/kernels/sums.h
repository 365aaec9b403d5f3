// The reducers that add reals. Read once for each TATU_BITS.
//
// A sum has one term, a mean two and a norm three. The further terms are scaled, and are used only if the
// first has overflowed or underflowed. A few values are folded plainly, and then accumulated with their
// rounding error carried along, so that the error does not grow with the length.

#define TATU_NORM_SCALE (TATU_BITS == 32 ? 90 : 600)

TATU_FN TATU_REAL TATU_SIZED(tatu_fold)(TATU_REAL folded, TATU_REAL x, int terms, int term) {
  if (terms < 3) return term == 0 ? folded + x : tatu_fma(x, TATU_POWER_OF_TWO(-64), folded);
  if (term == 1) x = x * TATU_POWER_OF_TWO(TATU_NORM_SCALE);
  if (term == 2) {
    // The floor adds nothing that counts, and keeps slow denormals away.
    const TATU_REAL least = TATU_POWER_OF_TWO(TATU_NORM_SCALE / 3);
    x = (tatu_fabs(x) < least ? least : x) * TATU_POWER_OF_TWO(-TATU_NORM_SCALE);
  }
  return tatu_fma(x, x, folded);
}

TATU_FN void TATU_SIZED(tatu_accumulate)(TATU_REAL* total, TATU_REAL* carry, TATU_REAL folded) {
  const TATU_REAL addend = folded + *carry;
  const TATU_REAL sum = *total + addend;
  *carry = TATU_SIZED(tatu_finite_or_zero)(addend - (sum - *total));
  *total = sum;
}

TATU_FN TATU_REAL TATU_SIZED(tatu_finish)(const TATU_REAL* totals, int terms, TATU_REAL divisor) {
  const TATU_REAL infinity = TATU_POWER_OF_TWO(TATU_EXPONENT_BIAS + 1);
  if (terms == 1) return totals[0];
  if (terms == 2) {
    return tatu_fabs(totals[0]) < infinity ? totals[0] / divisor
                                           : totals[1] / divisor * TATU_POWER_OF_TWO(64);
  }
  const TATU_REAL tiny = sqrt(totals[1]) * TATU_POWER_OF_TWO(-TATU_NORM_SCALE);
  const TATU_REAL huge = sqrt(totals[terms - 1]) * TATU_POWER_OF_TWO(TATU_NORM_SCALE);
  const TATU_REAL least_safe = TATU_POWER_OF_TWO(-2 * TATU_NORM_SCALE / 3);
  return totals[0] < least_safe ? tiny : (totals[0] == infinity ? huge : sqrt(totals[0]));
}
