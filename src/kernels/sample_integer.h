// Unbiased integers by multiply and shift, from Lemire, "Fast random integer generation in an interval"
// (2019). Read once for each TATU_BITS.

// `threshold` is 2^TATU_BITS modulo `range`: the number of words that some results would have too many.
#define TATU_IS_REJECTED(word, range, threshold) ((word) * (range) < (threshold))

// A range of 0 stands for 2^TATU_BITS.
TATU_FN TATU_WORD TATU_SIZED(tatu_bounded)(TATU_WORD word, TATU_WORD range, TATU_WORD lowest) {
  return lowest + (range == 0 ? word : tatu_multiply_high(word, range));
}
