// Without a dimension, a function of a vector type gives a scalar, and of a matrix one value per column.
#pragma once

#include <string_view>

#include "tatu/shapes.hpp"

// Each has a name, the element type of its result for an operand of `T`, and the type of a scalar result.
// clang-format off
#define TATU_REDUCTIONS(X)                                                             \
  X(sum, T, T) X(prod, T, T) X(mean, T, T) X(min, T, T) X(max, T, T) X(range, T, T)    \
  X(index_min, uword, uword) X(index_max, uword, uword) X(all, uword, bool) X(any, uword, bool)
// clang-format on

namespace tatu {
namespace detail {

template <class A, class T>
using Reduced = Expr<T, form_of<A> == Form::cube ? Form::cube : Form::vector>;

/// `reduce` takes a dimension, and gives the expression.
template <class A, class T, class Scalar = T, class Reduce>
auto reduce_by_default(const Reduce& reduce) {
  if constexpr (is_vector(form_of<A>)) {
    return static_cast<Scalar>(value_of<T>(reduce(graph::whole)));
  } else {
    return Reduced<A, T>(reduce(0));
  }
}

/// A user's dimension, which must not be taken for `graph::whole`.
constexpr uword given_dim(uword dim) { return dim < 3 ? dim : 3; }

template <class A>
Expression reduce(graph::Statistic statistic, A&& a, uword dim) {
  return graph::reduce(statistic, std::forward<A>(a).expression(), dim, form_of<A> == Form::cube ? 3 : 2);
}

template <class A>
using IfNotInteger = std::enable_if_t<!std::is_integral_v<ElemOf<A>>, Pod<ElemOf<A>>>;

}  // namespace detail

#define TATU_REDUCTION(name, Element, Scalar)                                                                \
  template <class A, class T = detail::ElemOf<A>>                                                            \
  auto name(A&& a) {                                                                                         \
    return detail::reduce_by_default<A, Element, Scalar>(                                                    \
        [&](uword dim) { return detail::reduce(detail::graph::Statistic::name, std::forward<A>(a), dim); }); \
  }                                                                                                          \
  template <class A, class T = detail::ElemOf<A>>                                                            \
  detail::Reduced<A, Element> name(A&& a, uword dim) {                                                       \
    return detail::Reduced<A, Element>(                                                                      \
        detail::reduce(detail::graph::Statistic::name, std::forward<A>(a), detail::given_dim(dim)));         \
  }
TATU_REDUCTIONS(TATU_REDUCTION)
#undef TATU_REDUCTION

// A `norm_type` of 0 divides by N - 1, and 1 by N.
#define TATU_SPREAD(name, take_root)                                                               \
  template <class A, class T = detail::IfMatrix<A, detail::Pod<detail::ElemOf<A>>>>                \
  auto name(const A& a, uword norm_type = 0) {                                                     \
    return detail::reduce_by_default<A, T>(                                                        \
        [&](uword dim) { return detail::graph::var(a.expression(), norm_type, dim, take_root); }); \
  }                                                                                                \
  template <class A, class T = detail::IfMatrix<A, detail::Pod<detail::ElemOf<A>>>>                \
  detail::Reduced<A, T> name(const A& a, uword norm_type, uword dim) {                             \
    return detail::Reduced<A, T>(                                                                  \
        detail::graph::var(a.expression(), norm_type, detail::given_dim(dim), take_root));         \
  }
TATU_SPREAD(var, false)
TATU_SPREAD(stddev, true)
#undef TATU_SPREAD

template <class A>
detail::ElemOf<A> accu(A&& a) {
  return detail::value_of<detail::ElemOf<A>>(
      detail::reduce(detail::graph::Statistic::sum, std::forward<A>(a), detail::graph::whole));
}

template <class A>
detail::ElemOf<A> as_scalar(A&& a) {
  return detail::value_of<detail::ElemOf<A>>(std::forward<A>(a).expression());
}

// A scalar is its own.
#define TATU_OF_SCALAR(name)                                                 \
  template <class T, class... None, class = detail::IfNone<None...>>         \
  std::enable_if_t<detail::is_element<T>, T> name(const T& value, None...) { \
    return value;                                                            \
  }
TATU_OF_SCALAR(as_scalar)
TATU_OF_SCALAR(accu)
TATU_OF_SCALAR(sum)
#undef TATU_OF_SCALAR

template <class A>
detail::IfMatrix<A, detail::ElemOf<A>> trace(const A& a) {
  return detail::value_of<detail::ElemOf<A>>(detail::graph::trace(a.expression()));
}

#define TATU_DOT(name, ...)                                                                     \
  template <class A, class B, class T = detail::Promoted<detail::ElemOf<A>, detail::ElemOf<B>>> \
  T name(const A& a, const B& b) {                                                              \
    return detail::value_of<T>(detail::graph::__VA_ARGS__);                                     \
  }
TATU_DOT(dot, dot(a.expression(), b.expression(), false))
/// Conjugates its first operand.
TATU_DOT(cdot, dot(a.expression(), b.expression(), true))
TATU_DOT(norm_dot, norm_dot(a.expression(), b.expression()))
#undef TATU_DOT

/// A vector's p-norm, by its shape at run time; or a matrix's norm 1, 2 (spectral), "inf" or "fro".
template <class A, class T = detail::IfMatrix<A, detail::IfNotInteger<A>>>
T norm(const A& a, detail::graph::NormKind kind = 2) {
  return detail::value_of<T>(detail::graph::norm(a.expression(), kind));
}

template <class A, class T = detail::IfMatrix<A, detail::IfNotInteger<A>>>
auto vecnorm(const A& a, detail::graph::NormKind kind = 2) {
  return detail::reduce_by_default<A, T>(
      [&](uword dim) { return detail::graph::vecnorm(a.expression(), kind, dim); });
}

template <class A, class T = detail::IfMatrix<A, detail::IfNotInteger<A>>>
detail::Reduced<A, T> vecnorm(const A& a, detail::graph::NormKind kind, uword dim) {
  return detail::Reduced<A, T>(detail::graph::vecnorm(a.expression(), kind, detail::given_dim(dim)));
}

/// Scales each vector to a norm of 1, and leaves one of zeros as it is.
template <class A, class = detail::IfMatrix<A, detail::IfNotInteger<A>>>
detail::Like<A> normalise(const A& a, detail::graph::NormKind kind, uword dim) {
  return detail::Like<A>(detail::graph::normalise(a.expression(), kind, detail::given_dim(dim)));
}

template <class A, class = detail::IfMatrix<A, detail::IfNotInteger<A>>>
detail::Like<A> normalise(const A& a, detail::graph::NormKind kind = 2) {
  return normalise(a, kind, detail::default_dim(a));
}

/// `method` is "absdiff" or "reldiff".
template <class A, class B, class = detail::IfHolds<B, detail::ElemOf<A>>>
bool approx_equal(const A& a, const B& b, std::string_view method, double tolerance) {
  return detail::graph::approx_equal(a.expression(), b.expression(), method, tolerance, nullptr);
}

/// `method` may also be "both", which accepts an element that passes either test.
template <class A, class B, class = detail::IfHolds<B, detail::ElemOf<A>>>
bool approx_equal(const A& a, const B& b, std::string_view method, double absolute, double relative) {
  return detail::graph::approx_equal(a.expression(), b.expression(), method, absolute, &relative);
}

}  // namespace tatu
