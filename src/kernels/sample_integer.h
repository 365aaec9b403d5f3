// Unbiased integers by multiply and shift, from Lemire, "Fast random integer generation in an interval"
// (2019). Read once for each TATU_BITS.

// In [lowest, lowest + range). The word must be rejected if `remainder` is below 2^TATU_BITS modulo `range`,
// which is the number of words that some results have too many.
TATU_FN TATU_WORD TATU_SIZED(tatu_bounded)(TATU_WORD word, TATU_WORD lowest, TATU_WORD range,
                                           TATU_WORD* remainder) {
  return lowest + TATU_SIZED(tatu_multiply_full)(word, range, remainder);
}
