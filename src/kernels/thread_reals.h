// The samplers of reals, in the form of those in thread_words.h. Read once for each TATU_BITS.

#define TATU_PARAMETER(k) TATU_AS(TATU_REAL, (TATU_WORD)draw.parameters[k])

TATU_FN void TATU_SIZED(tatu_sample_uniform)(TATU_WORD* results, const TATU_WORD* words, tatu_draw draw,
                                             tatu_index n) {
  TATU_FOR(i, TATU_WORDS_PER_BLOCK) {
    results[i] = TATU_AS(TATU_WORD, TATU_SIZED(tatu_uniform)(words[i], TATU_PARAMETER(0), TATU_PARAMETER(1),
                                                             TATU_PARAMETER(2)));
  }
}

TATU_FN void TATU_SIZED(tatu_sample_rescale)(TATU_WORD* results, const TATU_WORD* words, tatu_draw draw,
                                             tatu_index n) {
  TATU_FOR(i, TATU_WORDS_PER_BLOCK) {
    const TATU_REAL unit = TATU_AS(TATU_REAL, words[i]);
    results[i] = TATU_AS(
        TATU_WORD, TATU_SIZED(tatu_rescale)(unit, TATU_PARAMETER(0), TATU_PARAMETER(1), TATU_PARAMETER(2)));
  }
}

TATU_FN void TATU_SIZED(tatu_sample_normal)(TATU_WORD* results, const TATU_WORD* words, tatu_draw draw,
                                            tatu_index n) {
  TATU_FOR(pair, TATU_WORDS_PER_BLOCK / 2) {
    TATU_REAL first;
    TATU_REAL second;
    TATU_SIZED(tatu_normal_pair)
    (TATU_SIZED(tatu_radius)(words[2 * pair]), words[2 * pair + 1], TATU_PARAMETER(0), TATU_PARAMETER(1),
     &first, &second);
    results[2 * pair] = TATU_AS(TATU_WORD, first);
    results[2 * pair + 1] = TATU_AS(TATU_WORD, second);
  }
}
