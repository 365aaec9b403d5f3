// A thread's view of blocks as words of one width. Read once for each TATU_BITS.

#define TATU_WORDS_PER_BLOCK (128 / TATU_BITS)

TATU_FN TATU_WORD TATU_SIZED(tatu_word_of)(tatu_block block, int index) {
#if TATU_BITS == 32
  return block.word[index];
#else
  return block.word[2 * index] | ((tatu_u64)block.word[2 * index + 1] << 32);
#endif
}

TATU_FN void TATU_SIZED(tatu_unpack)(TATU_WORD* words, tatu_block block) {
  TATU_FOR(i, TATU_WORDS_PER_BLOCK) words[i] = TATU_SIZED(tatu_word_of)(block, i);
}

// The integers for the words of a draw's `block`-th block.
TATU_FN void TATU_SIZED(tatu_integers)(TATU_WORD* results, const TATU_WORD* words, tatu_draw draw,
                                       tatu_size block) {
  const TATU_WORD range = (TATU_WORD)draw.parameters[1];
  const TATU_WORD threshold = (TATU_WORD)draw.parameters[2];
  TATU_FOR(i, TATU_WORDS_PER_BLOCK) results[i] = words[i];
  for (tatu_size attempt = 1;; ++attempt) {
    bool any_rejected = false;
    TATU_FOR(i, TATU_WORDS_PER_BLOCK) any_rejected |= TATU_IS_REJECTED(results[i], range, threshold);
    if (!any_rejected) break;
    const tatu_block key = tatu_retry_key(draw, attempt);
    const tatu_block retry =
        tatu_philox_at(key.word[0] | ((tatu_size)key.word[1] << 32), draw.stream, draw.position + block);
    TATU_FOR(i, TATU_WORDS_PER_BLOCK) {
      if (TATU_IS_REJECTED(results[i], range, threshold)) results[i] = TATU_SIZED(tatu_word_of)(retry, i);
    }
  }
  TATU_FOR(i, TATU_WORDS_PER_BLOCK) {
    results[i] = TATU_SIZED(tatu_bounded)(results[i], range, (TATU_WORD)draw.parameters[0]);
  }
}
