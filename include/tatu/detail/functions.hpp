#pragma once

#include <cstdint>

// The functions of one real that every target's maths library has, under the same name. The second column
// is SLEEF's mark for its accuracy. A line here gives the function to users and to all backends.
// clang-format off
#define TATU_MATH_FUNCTIONS(X)                                                                             \
  X(exp, u10) X(exp2, u10) X(exp10, u10) X(expm1, u10) X(log, u10) X(log2, u10) X(log10, u10) X(log1p, u10) \
  X(cbrt, u10) X(erf, u10) X(erfc, u15) X(tgamma, u10) X(lgamma, u10) X(sin, u10) X(cos, u10) X(tan, u10)   \
  X(asin, u10) X(acos, u10) X(atan, u10) X(sinh, u10) X(cosh, u10) X(tanh, u10) X(asinh, u10) X(acosh, u10) \
  X(atanh, u10) X(floor, exact) X(ceil, exact) X(round, exact) X(trunc, exact)

// The same, of two reals. Users get these through elementwise.hpp.
#define TATU_MATH_FUNCTIONS_OF_TWO(X) \
  X(pow, u10) X(atan2, u10) X(hypot, u05) X(copysign, exact) X(fmin, exact) X(fmax, exact)
// clang-format on

namespace tatu::detail {

/// What an element-wise node computes.
enum class Function : std::uint8_t {
  // Backends have these: see src/kernels/arithmetic.h.
  add,
  subtract,
  multiply,
  divide,
  negate,
  min,
  max,
  less,
  less_equal,
  equal,
  not_equal,
  select,
  sqrt,
  abs,
#define TATU_ENUMERATOR(name, accuracy) name,
  TATU_MATH_FUNCTIONS(TATU_ENUMERATOR) TATU_MATH_FUNCTIONS_OF_TWO(TATU_ENUMERATOR)
#undef TATU_ENUMERATOR
  // The planner writes these in terms of those.
  greater,
  greater_equal,
  logical_and,
  logical_or,
  square,
  sign,
  sinc,
  trunc_exp,
  trunc_log,
  eps,
  real,
  imag,
  conj,
  arg,
  complex,
  is_nan,
  is_inf,
  is_finite,
  convert,  ///< Saturates, as `conv_to` does.
  cast,     ///< Wraps, as promotion does.
  assign,   ///< Gives its second operand.
};

}  // namespace tatu::detail
