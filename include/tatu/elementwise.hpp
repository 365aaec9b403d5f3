#pragma once

#include <cmath>

#include "tatu/datum.hpp"
#include "tatu/operators.hpp"

// The functions of one operand besides `TATU_MATH_FUNCTIONS`, with the element type of each for one of `T`.
// clang-format off
#define TATU_OTHER_FUNCTIONS(X)                                                                   \
  X(sqrt, T) X(square, T) X(sign, T) X(sinc, T) X(trunc_exp, T) X(trunc_log, T) X(conj, T)        \
  X(eps, detail::Pod<T>) X(abs, detail::Pod<T>) X(real, detail::Pod<T>) X(imag, detail::Pod<T>)   \
  X(arg, detail::Pod<T>)
// clang-format on

namespace tatu {

#define TATU_OF_ONE(name, Element)                                                               \
  template <class A, class T = detail::ElemOf<A>>                                                \
  detail::Like<A, Element> name(A&& a) {                                                         \
    return detail::mapped<detail::Like<A, Element>>(detail::Function::name, std::forward<A>(a)); \
  }
#define TATU_MATH_FUNCTION(name, accuracy) TATU_OF_ONE(name, T)
TATU_MATH_FUNCTIONS(TATU_MATH_FUNCTION)
TATU_OTHER_FUNCTIONS(TATU_OF_ONE)
#undef TATU_MATH_FUNCTION
#undef TATU_OF_ONE

TATU_OF_TWO(atan2, atan2, )
TATU_OF_TWO(hypot, hypot, )
TATU_OF_TWO(pow, pow, )
TATU_WITH_SCALAR(pow, pow, detail::ElemOf<A>, detail::Like<A>, )
/// With a scalar, `min` and `max` take it for a dimension.
TATU_OF_TWO(min, min, )
TATU_OF_TWO(max, max, )
/// These skip NaN, and take a scalar on either side.
TATU_OF_TWO(fmin, fmin, )
TATU_OF_TWO(fmax, fmax, )
TATU_WITH_SCALAR(fmin, fmin, detail::ElemOf<A>, detail::Like<A>, )
TATU_WITH_SCALAR(fmax, fmax, detail::ElemOf<A>, detail::Like<A>, )
#undef TATU_OF_TWO
#undef TATU_WITH_SCALAR
#undef TATU_COMMA

template <class A>
detail::Like<A> clamp(A&& a, const detail::ElemOf<A>& lowest, const detail::ElemOf<A>& highest) {
  return detail::Like<A>(detail::graph::clamp(std::forward<A>(a).expression(), detail::to_scalar(lowest),
                                              detail::to_scalar(highest)));
}

template <class A>
detail::Like<A> replace(A&& a, const detail::ElemOf<A>& old_value, const detail::ElemOf<A>& new_value) {
  return detail::Like<A>(detail::graph::replace(std::forward<A>(a).expression(), detail::to_scalar(old_value),
                                                detail::to_scalar(new_value)));
}

namespace detail {

/// For arguments that may each be an operand or a scalar.
template <class T, class A>
Expression node_or_scalar(const A& a) {
  if constexpr (is_operand<A>) {
    return a.expression();
  } else {
    return scalar(static_cast<T>(a));
  }
}

/// An element of the type of a choice between `A` and `B`. A scalar takes the type of an operand beside it.
template <class A, class B>
auto chosen_element() {
  if constexpr (is_operand<A> && is_operand<B>) {
    return Promoted<ElemOf<A>, ElemOf<B>>();
  } else if constexpr (is_operand<A> || is_operand<B>) {
    return ElemOf<std::conditional_t<is_operand<A>, A, B>>();
  } else {
    return Promoted<A, B>();
  }
}

}  // namespace detail

/// `a` where `mask` is not zero, and `b` elsewhere. Either may be a scalar.
template <class Mask, class A, class B, class = detail::ElemOf<Mask>>
auto where(const Mask& mask, const A& a, const B& b) {
  using T = decltype(detail::chosen_element<A, B>());
  return detail::Like<Mask, T>(
      detail::graph::where(mask.expression(), detail::node_or_scalar<T>(a), detail::node_or_scalar<T>(b)));
}

// Each of the value, the mean and the standard deviation may be a scalar. With three scalars, so is the
// result.
#define TATU_NORMAL(name, ...)                                                                 \
  template <class X, class M = double, class S = double,                                       \
            class First = std::conditional_t<detail::is_operand<X>, X,                         \
                                             std::conditional_t<detail::is_operand<M>, M, S>>> \
  detail::Like<First> name(const X& x, const M& mean = 0, const S& deviation = 1) {            \
    using T = detail::ElemOf<First>;                                                           \
    return detail::Like<First>(detail::graph::name(detail::node_or_scalar<T>(x),               \
                                                   detail::node_or_scalar<T>(mean),            \
                                                   detail::node_or_scalar<T>(deviation)));     \
  }                                                                                            \
  template <class T>                                                                           \
  std::enable_if_t<std::is_floating_point_v<T>, T> name(T x, T mean = 0, T deviation = 1) {    \
    const T z = (x - mean) / deviation;                                                        \
    return __VA_ARGS__;                                                                        \
  }
TATU_NORMAL(normpdf, std::exp(-z* z / 2) / (deviation * Datum<T>::sqrt2pi))
TATU_NORMAL(log_normpdf, -z* z / 2 - (std::log(deviation) + Datum<T>::log_sqrt2pi))
TATU_NORMAL(normcdf, std::erfc(-z / Datum<T>::sqrt2) / 2)
#undef TATU_NORMAL

// Armadillo's functions of one scalar.

template <class T, class... None, class = detail::IfNone<None...>>
std::enable_if_t<std::is_arithmetic_v<T>, T> sign(T x, None...) {
  return x > T(0) ? T(1) : (x == T(0) ? T(0) : (x < T(1) ? T(-1) : x));
}

template <class T>
std::enable_if_t<std::is_floating_point_v<T>, T> sinc(T x) {
  return x == 0 ? 1 : std::sin(Datum<T>::pi * x) / (Datum<T>::pi * x);
}

template <class T>
std::enable_if_t<std::is_floating_point_v<T>, T> trunc_exp(T x) {
  return x >= Datum<T>::log_max ? std::numeric_limits<T>::max() : std::exp(x);
}

template <class T>
std::enable_if_t<std::is_floating_point_v<T>, T> trunc_log(T x) {
  return x == Datum<T>::inf ? Datum<T>::log_max : (x <= 0 ? Datum<T>::log_min : std::log(x));
}

template <class T>
std::enable_if_t<std::is_floating_point_v<T>, T> eps(T x) {
  return std::exp2(std::floor(std::log2(std::abs(x)))) * Datum<T>::eps;
}

}  // namespace tatu
