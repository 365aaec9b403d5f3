// Two primitives that NVIDIA's compilers, for CUDA and for OpenCL, make slower than they need be.

#ifdef TATU_PTX

// From C, ptxas follows each product with an addition of zero.
TATU_FN tatu_u64 tatu_multiply_wide(tatu_u32 a, tatu_u32 b) {
  tatu_u64 product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
}

// Correctly rounded, without the built-in root's branch for tiny and infinite numbers.
TATU_FN float tatu_sqrt_normal32(float x) {
  float inverse;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  const float root = x * inverse;
  return fma(fma(-root, root, x), 0.5F * inverse, root);
}

#endif
