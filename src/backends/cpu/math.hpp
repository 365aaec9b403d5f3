// The maths functions on vectors, from SLEEF.
#pragma once

#include "backends/cpu/prelude.hpp"
// After the prelude, which includes the intrinsics quietly.
#include <sleef.h>

#include "tatu/detail/functions.hpp"

#if TATU_VECTOR_BYTES == 64
#define TATU_SLEEF_NAMES(name, accuracy) \
  Sleef_##name##f16_##accuracy##avx512f, Sleef_##name##d8_##accuracy##avx512f
#define TATU_SLEEF_exact(name) TATU_SLEEF_NAMES(name, )
#elif TATU_VECTOR_BYTES == 32
#define TATU_SLEEF_NAMES(name, accuracy) Sleef_##name##f8_##accuracy##avx2, Sleef_##name##d4_##accuracy##avx2
#define TATU_SLEEF_exact(name) TATU_SLEEF_NAMES(name, )
#else
#define TATU_SLEEF_NAMES(name, accuracy) Sleef_##name##f4_##accuracy, Sleef_##name##d2_##accuracy
#define TATU_SLEEF_exact(name) Sleef_##name##f4, Sleef_##name##d2
#endif
#define TATU_SLEEF_u05(name) TATU_SLEEF_NAMES(name, u05)
#define TATU_SLEEF_u10(name) TATU_SLEEF_NAMES(name, u10)
#define TATU_SLEEF_u15(name) TATU_SLEEF_NAMES(name, u15)

namespace tatu::detail::cpu {
namespace {

TATU_FN tatu_f32 sqrt(tatu_f32 x) { return tatu_sqrt_normal32(x); }
TATU_FN tatu_f64 sqrt(tatu_f64 x) { return tatu_sqrt_normal64(x); }

template <auto for_floats, auto for_doubles, class V, class... Rest>
TATU_FN V by_precision(V a, Rest... rest) {
  if constexpr (std::is_same_v<V, tatu_f32>) {
    return for_floats(a, rest...);
  } else {
    return for_doubles(a, rest...);
  }
}

#define TATU_FROM_SLEEF(name, accuracy)                            \
  template <class... V>                                            \
  TATU_FN auto sleef_##name(V... operands) {                       \
    return by_precision<TATU_SLEEF_##accuracy(name)>(operands...); \
  }
TATU_MATH_FUNCTIONS(TATU_FROM_SLEEF)
TATU_MATH_FUNCTIONS_OF_TWO(TATU_FROM_SLEEF)

/// SLEEF's result, except where it gives up before the type overflows.
template <Function function, class V>
TATU_FN V completed(V result, V x) {
  using Real = LaneOf<V>;
  constexpr bool is_hyperbolic = function == Function::sinh || function == Function::cosh;
  constexpr bool is_logarithm =
      function == Function::asinh || function == Function::acosh || function == Function::log1p;
  if constexpr (is_hyperbolic || is_logarithm) {
    const V size = function == Function::acosh || function == Function::log1p ? x : tatu_fabs(x);
    const auto is_far = size > static_cast<Real>(is_hyperbolic ? 80 : 1e18);
    if (!any(is_far)) return result;
    V far;
    if constexpr (is_hyperbolic) {
      const V root = sleef_exp(size / 2);
      far = root / 2 * root;
    } else {
      far = sleef_log(size) + static_cast<Real>(function == Function::log1p ? 0 : 0.6931471805599453);
    }
    return is_far ? (function == Function::cosh ? far : sleef_copysign(far, x)) : result;
  }
  return result;
}

}  // namespace
}  // namespace tatu::detail::cpu
