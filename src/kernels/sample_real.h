// Uniform and normal reals from random words. Read once for each TATU_BITS.
//
// Only correctly rounded operations occur, and none meets a denormal, so every target gives the same bits.
// The coefficients are minimax fits for relative error.

// In [lowest, lowest + width], and at most `highest`.
TATU_FN TATU_REAL TATU_SIZED(tatu_uniform)(TATU_WORD word, TATU_REAL lowest, TATU_REAL width,
                                           TATU_REAL highest) {
  const TATU_SIGNED top = TATU_AS(TATU_SIGNED, word >> (TATU_BITS - TATU_FRACTION_BITS - 1));
  const TATU_REAL unit = TATU_CONVERT(TATU_REAL, top) * TATU_POWER_OF_TWO(-TATU_FRACTION_BITS - 1);
  return tatu_fmin(tatu_fma(unit, width, lowest), highest);
}

// The same from a real in (0, 1], as cuRAND makes them: 1 wraps round to 0.
TATU_FN TATU_REAL TATU_SIZED(tatu_rescale)(TATU_REAL unit, TATU_REAL lowest, TATU_REAL width,
                                           TATU_REAL highest) {
  return unit < TATU_REAL_C(1.0) ? tatu_fmin(tatu_fma(unit, width, lowest), highest) : lowest;
}

#if TATU_BITS == 32

// -2 ln(1 + f) for f in [-1/2, 0]. The fit errs by 1.6e-7.
TATU_FN tatu_f32 tatu_minus_two_log1p32(tatu_f32 f) {
  tatu_f32 p = tatu_fma(f, 2.32122326F, 2.07232714F);
  p = tatu_fma(p, f, 1.50322771F);
  p = tatu_fma(p, f, -0.101648696F);
  p = tatu_fma(p, f, 0.539325655F);
  p = tatu_fma(p, f, -0.66425848F);
  p = tatu_fma(p, f, 1.00004923F);
  return tatu_fma(p, f, -2.0F) * f;
}

// sin(t pi/2) for t in [-1/2, 1/2]. The fit errs by 3.3e-9.
TATU_FN tatu_f32 tatu_quarter_sin32(tatu_f32 t) {
  const tatu_f32 z = t * t;
  tatu_f32 p = tatu_fma(z, -0.00460165786F, 0.079680033F);
  p = tatu_fma(p, z, -0.64596349F);
  return tatu_fma(p, z, 1.57079637F) * t;
}

// cos(t pi/2) for t in [-1/2, 1/2]. The fit errs by 3.9e-8.
TATU_FN tatu_f32 tatu_quarter_cos32(tatu_f32 t) {
  const tatu_f32 z = t * t;
  tatu_f32 p = tatu_fma(z, -0.0204172824F, 0.25360322F);
  p = tatu_fma(p, z, -1.23369765F);
  return tatu_fma(p, z, 1.0F);
}

#else

// The fit errs by 4.2e-17. Even and odd terms are summed apart, which halves the latency.
TATU_FN tatu_f64 tatu_minus_two_log1p64(tatu_f64 f) {
  const tatu_f64 z = f * f;
  tatu_f64 odd = tatu_fma(z, 41.27792258708401, 309.5212809330011);
  tatu_f64 even = tatu_fma(z, 164.07815457015067, 361.4553108575616);
  odd = tatu_fma(odd, z, 291.62480853210747);
  even = tatu_fma(even, z, 171.07317252859045);
  odd = tatu_fma(odd, z, 75.67448312365902);
  even = tatu_fma(even, z, 25.308217176572892);
  odd = tatu_fma(odd, z, 6.77912734801218);
  even = tatu_fma(even, z, 1.1428712928583808);
  odd = tatu_fma(odd, z, 0.4037525740553841);
  even = tatu_fma(even, z, -0.1984187067376977);
  odd = tatu_fma(odd, z, 0.2520749879385856);
  even = tatu_fma(even, z, -0.28558286625511425);
  odd = tatu_fma(odd, z, 0.33333914873525544);
  even = tatu_fma(even, z, -0.39999983043604137);
  odd = tatu_fma(odd, z, 0.5000000029692846);
  even = tatu_fma(even, z, -0.6666666666401628);
  odd = tatu_fma(odd, z, 1.0000000000000833);
  return tatu_fma(tatu_fma(even, f, odd), f, -2.0) * f;
}

// The fit errs by 3.4e-18.
TATU_FN tatu_f64 tatu_quarter_sin64(tatu_f64 t) {
  const tatu_f64 z = t * t;
  tatu_f64 p = tatu_fma(z, 5.6337210117430594e-08, -3.598641754461356e-06);
  p = tatu_fma(p, z, 0.00016044115029166054);
  p = tatu_fma(p, z, -0.00468175413228242);
  p = tatu_fma(p, z, 0.07969262624603957);
  p = tatu_fma(p, z, -0.6459640975062443);
  return tatu_fma(p, z, 1.5707963267948966) * t;
}

// The fit errs by 6.1e-17.
TATU_FN tatu_f64 tatu_quarter_cos64(tatu_f64 t) {
  const tatu_f64 z = t * t;
  tatu_f64 p = tatu_fma(z, 4.6553372504895737e-07, -2.5200143059121813e-05);
  p = tatu_fma(p, z, 0.0009192599541477927);
  p = tatu_fma(p, z, -0.020863480735867437);
  p = tatu_fma(p, z, 0.25366950789995935);
  p = tatu_fma(p, z, -1.2337005501361553);
  return tatu_fma(p, z, 1.0);
}

#endif

// sqrt(-2 ln u) for u = (word + 1/2) / 2^TATU_BITS.
TATU_FN TATU_REAL TATU_SIZED(tatu_radius)(TATU_WORD word) {
  // Read as signed, the word gives u below 1/2 and u - 1 above, so both ends keep full relative precision.
  const TATU_REAL t = tatu_fma(TATU_CONVERT(TATU_REAL, TATU_AS(TATU_SIGNED, word)),
                               TATU_POWER_OF_TWO(-TATU_BITS), TATU_POWER_OF_TWO(-TATU_BITS - 1));

  // A positive t is m 2^e with m in [1/2, 1). Placing the exponent field in a fraction converts it.
  const TATU_WORD bits = TATU_AS(TATU_WORD, t);
  const TATU_WORD fraction = bits & ((TATU_WORD_C(1) << TATU_FRACTION_BITS) - 1);
  const TATU_REAL m = TATU_AS(TATU_REAL, fraction | TATU_POWER_OF_TWO_BITS(-1));
  const TATU_WORD placed = (bits >> TATU_FRACTION_BITS) + TATU_POWER_OF_TWO_BITS(TATU_FRACTION_BITS);
  const TATU_WORD placed_zero = TATU_BROADCAST(TATU_WORD, TATU_POWER_OF_TWO_BITS(TATU_FRACTION_BITS) + TATU_EXPONENT_BIAS - 1);
  const TATU_REAL e = TATU_AS(TATU_REAL, placed) - TATU_AS(TATU_REAL, placed_zero);

  const TATU_REAL from_m = TATU_SIZED(tatu_minus_two_log1p)(t < 0 ? t : m - 1);
  return TATU_SIZED(tatu_sqrt_normal)(t < 0 ? from_m : tatu_fma(e, TATU_REAL_C(-1.3862943611198906), from_m));
}

// Box-Muller, at the angle 2 pi (angle_word + 1/2) / 2^TATU_BITS. Before scaling, each result is within
// 3 epsilon of the true one, relatively.
TATU_FN void TATU_SIZED(tatu_normal_pair)(TATU_WORD radius_word, TATU_WORD angle_word, TATU_REAL mean,
                                          TATU_REAL deviation, TATU_REAL* first, TATU_REAL* second) {
  // The angle is a whole number of quarter turns, in the top two bits of `turns`, plus t of one more.
  const TATU_WORD turns = angle_word + (TATU_SIGN_BIT >> 2);
  const TATU_REAL t = tatu_fma(TATU_CONVERT(TATU_REAL, TATU_AS(TATU_SIGNED, angle_word << 2)),
                               TATU_POWER_OF_TWO(-TATU_BITS), TATU_POWER_OF_TWO(1 - TATU_BITS));
  const TATU_REAL sine = TATU_SIZED(tatu_quarter_sin)(t);
  const TATU_REAL cosine = TATU_SIZED(tatu_quarter_cos)(t);

  const TATU_WORD radius_bits = TATU_AS(TATU_WORD, TATU_SIZED(tatu_radius)(radius_word));
  const TATU_REAL signed_radius = TATU_AS(TATU_REAL, radius_bits ^ (turns & TATU_SIGN_BIT));
  const TATU_WORD odd_turn = turns & (TATU_SIGN_BIT >> 1);
  *first = tatu_fma(signed_radius * (odd_turn != 0 ? -sine : cosine), deviation, mean);
  *second = tatu_fma(signed_radius * (odd_turn != 0 ? cosine : sine), deviation, mean);
}
