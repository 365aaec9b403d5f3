// Statistics of several variables. Each row is an observation.

#pragma once

#include "tatu/detail/results.hpp"

namespace tatu {
namespace detail::statistics {

/// These two are recipes. `b` may be null.
Expression cov(const Expression& a, const Expression& b, uword norm_type);
Expression cor(const Expression& a, const Expression& b, uword norm_type);
linalg::Results princomp(const Expression& a, int outputs);

}  // namespace detail::statistics

// A `norm_type` of 0 divides by N - 1, and 1 by N. A single row counts as a column.
#define TATU_PAIRWISE(name)                                                                             \
  template <class A, class Result = detail::Expr<detail::FieldOf<A>, detail::Form::matrix>>             \
  Result name(const A& x, uword norm_type = 0) {                                                        \
    return Result(detail::statistics::name(x.expression(), {}, norm_type));                             \
  }                                                                                                     \
  template <class A, class B, class Result = detail::Expr<detail::FieldOf<A, B>, detail::Form::matrix>> \
  Result name(const A& x, const B& y, uword norm_type = 0) {                                            \
    return Result(detail::statistics::name(x.expression(), y.expression(), norm_type));                 \
  }
TATU_PAIRWISE(cov)
TATU_PAIRWISE(cor)
#undef TATU_PAIRWISE

/// The principal directions, the data in their terms, the variance along each, and Hotelling's statistic.
template <class A>
bool princomp(detail::MatOf<A>& coeff, detail::MatOf<A>& score, Col<detail::RealOf<A>>& latent,
              Col<detail::FieldOf<A>>& tsquared, const A& x) {
  detail::require_distinct("princomp()", coeff, score, latent, tsquared);
  return detail::deliver(detail::statistics::princomp(x.expression(), 4), coeff, score, latent, tsquared);
}
template <class A>
bool princomp(detail::MatOf<A>& coeff, detail::MatOf<A>& score, Col<detail::RealOf<A>>& latent, const A& x) {
  detail::require_distinct("princomp()", coeff, score, latent);
  return detail::deliver(detail::statistics::princomp(x.expression(), 3), coeff, score, latent);
}
template <class A>
bool princomp(detail::MatOf<A>& coeff, detail::MatOf<A>& score, const A& x) {
  detail::require_distinct("princomp()", coeff, score);
  return detail::deliver(detail::statistics::princomp(x.expression(), 2), coeff, score);
}
template <class A>
bool princomp(detail::MatOf<A>& coeff, const A& x) {
  return detail::deliver(detail::statistics::princomp(x.expression(), 1), coeff);
}
template <class A>
detail::MatOf<A> princomp(const A& x) {
  return detail::demand<detail::MatOf<A>>(detail::statistics::princomp(x.expression(), 1),
                                          "princomp(): decomposition failed");
}

}  // namespace tatu
