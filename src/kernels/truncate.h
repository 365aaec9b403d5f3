// Reals to integers of the same width: towards zero, saturating, and 0 for NaN and infinities.
// Read once for each TATU_BITS.

TATU_FN TATU_REAL TATU_SIZED(tatu_finite_or_zero)(TATU_REAL x) {
  return tatu_fabs(x) < TATU_POWER_OF_TWO(TATU_EXPONENT_BIAS + 1) ? x : TATU_REAL_C(0.0);
}

TATU_FN TATU_WORD TATU_SIZED(tatu_truncate_u)(TATU_REAL x) {
  return TATU_SATURATE(TATU_WORD, TATU_SIZED(tatu_finite_or_zero)(x));
}

TATU_FN TATU_SIGNED TATU_SIZED(tatu_truncate_s)(TATU_REAL x) {
  return TATU_SATURATE(TATU_SIGNED, TATU_SIZED(tatu_finite_or_zero)(x));
}
