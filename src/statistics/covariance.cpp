// Covariance, correlation and principal components.

#include <cmath>

#include "linalg/spectra.hpp"
#include "tatu/statistics.hpp"

namespace tatu::detail::statistics {
namespace {

using graph::map;

Expression observations_in(const Expression& a) {
  return a.shape().rows == 1 ? graph::transpose(a, false) : a;
}

Expression centred(const Expression& a) {
  return a - stretched(graph::reduce(graph::Statistic::mean, a, 0, 2), a.shape());
}

Expression covariance(const Expression& a, const Expression& b, uword norm_type, std::string_view who) {
  require(norm_type < 2, who, "parameter 'norm_type' must be 0 or 1");
  const Expression x = observations_in(a);
  const Expression y = b ? observations_in(b) : x;
  const uword count = x.shape().rows;
  if (y.shape().rows != count) throw_incompatible(who, x.shape(), y.shape());
  if (x.shape().count() == 0 || y.shape().count() == 0) return filled(a.type(), {});
  // One node for both sides, which makes the result exactly symmetric.
  const Expression deviations = centred(x);
  return graph::multiply(adjoint(deviations), b ? centred(y) : deviations) /
         number(a.type(), norm_type == 1 || count == 1 ? count : count - 1);
}

}  // namespace

Expression cov(const Expression& a, const Expression& b, uword norm_type) {
  return covariance(a, b, norm_type, "cov()");
}

Expression cor(const Expression& a, const Expression& b, uword norm_type) {
  Expression c = covariance(a, b, norm_type, "cor()");
  const Shape shape = c.shape();
  if (shape.count() == 0) return c;
  if (!b && a.shape().count() == 1) return identity(device_of({a}), a.type(), 1, 1).values();
  if (!b) c = wrap(c, shape, Cut{});  // Or its diagonal would be computed again.
  const auto deviations_of = [&](const Expression& x) {
    return b ? graph::var(observations_in(x), 0, 0, true)
             : adjoint(map(Function::sqrt, map(Function::real, diagonal_of(c))));
  };
  return c / (stretched(adjoint(deviations_of(a)), shape) * stretched(deviations_of(b), shape));
}

linalg::Results princomp(const Expression& a, int outputs) {
  const auto [count, variables, slices] = a.shape();
  const ElementType real = part_type(a.type());
  Backend& backend = device_of({a});
  if (count < 2 || variables == 0) {
    const auto zeros = [&](ElementType type, const Shape& shape) {
      return Array(backend, filled(type, shape)).values();
    };
    return {identity(backend, a.type(), variables, variables).values(), zeros(a.type(), a.shape()),
            zeros(real, {variables, 1}), zeros(a.type(), {count, 1})};
  }
  const Array data(backend, centred(linalg::settled(backend, a)));
  const auto spectrum =
      linalg::singular_spectrum(backend, data.values(), linalg::Vectors::none, linalg::Vectors::full);
  if (!spectrum) return {};
  if (outputs == 1) return {spectrum->right};
  // Centred data span one dimension fewer than there are observations.
  const uword spanned = std::min(variables, count - 1);
  const Array scores(backend, graph::multiply(data.values(), graph::head(spectrum->right, 1, spanned, "")));
  const Expression deviations =
      graph::head(spectrum->values, 0, spanned, "") / number(real, std::sqrt(static_cast<double>(count - 1)));
  const Expression standardised = scale_columns(scores.values(), number(real, 1) / deviations);
  return {spectrum->right, graph::resize(scores.values(), a.shape()),
          graph::resize(map(Function::square, deviations), {variables, 1}),
          graph::reduce(graph::Statistic::sum, map(Function::square, standardised), 1, 2)};
}

}  // namespace tatu::detail::statistics
