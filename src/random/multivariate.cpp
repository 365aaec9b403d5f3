#include "tatu/multivariate.hpp"

#include <cmath>

#include "expr/generators.hpp"
#include "linalg/input.hpp"
#include "random/parameters.hpp"

namespace tatu::detail {
namespace {

using enum Generator::Kind;
using linalg::Results;

// Factorisations read one triangle, so they would take a wrong matrix for another.
bool is_finite_and_symmetric(const Expression& a) {
  return linalg::is_finite(a) && graph::is_symmetric(a, false, a.type() == ElementType::f32 ? 1e-3 : 1e-8);
}

// Null unless the matrix is semi-definite. Unlike its eigenvectors, this root is the same whichever library
// finds it.
Expression symmetric_root(const Expression& a) {
  const Results spectrum = linalg::eig_sym(a, true, "dc");
  if (!spectrum[0]) return {};
  const double rounding = epsilon_of(a.type()) * real_of(graph::norm(a, "fro"));
  if (numbers_of(spectrum[0]).front().real() < -100 * rounding) return {};
  const Expression roots =
      graph::where(graph::map(Function::greater, spectrum[0], number(a.type(), 4 * rounding)),
                   graph::map(Function::sqrt, spectrum[0]), number(a.type(), 0));
  return graph::multiply(scale_columns(spectrum[1], roots), adjoint(spectrum[1]));
}

// An F with F F' equal to the covariance, or null.
Expression root_of(Backend& backend, const Expression& given) {
  if (!is_finite_and_symmetric(given)) return {};
  const Expression covariance = linalg::settled(backend, mirrored(given, false));
  if (Expression lower = linalg::chol(covariance, "lower")[0]) return lower;
  // By way of the correlations, or a variable in small units would pass for rounding.
  const Expression variances = diagonal_of(covariance);
  const Expression one = number(covariance.type(), 1);
  const Expression is_positive = graph::map(Function::greater, variances, number(covariance.type(), 0));
  const Array deviations(backend, graph::map(Function::sqrt, graph::where(is_positive, variances, one)));
  const Expression inverses = one / deviations.values();
  const bool has_scales = real_of(graph::reduce(graph::Statistic::min, variances, graph::whole, 2)) >= 0;
  const Expression root =
      has_scales ? symmetric_root(scale_columns(scale_rows(covariance, inverses), inverses)) : Expression();
  // A variance that is itself only rounding has no correlations.
  return root ? scale_rows(root, deviations.values()) : symmetric_root(covariance);
}

// The upper factor of the scale or of its inverse, or null.
Expression scale_factor_of(const Expression& scale, bool is_inverse) {
  if (!is_finite_and_symmetric(scale)) return {};
  Expression matrix = mirrored(scale, false);
  if (is_inverse) matrix = linalg::inverse(matrix, true, 0, nullptr)[0];
  return matrix ? linalg::chol(matrix, "upper")[0] : Expression();
}

// A' A, exactly symmetric.
Expression gram(Backend& backend, const Expression& a) {
  const Expression values = linalg::settled(backend, a);
  return Array(backend, graph::symmetric(graph::multiply(adjoint(values), values), true, false)).values();
}

}  // namespace

Results multivariate_normal(const Expression& mean, const Expression& covariance, uword count, Rng* rng) {
  require(mean.shape().cols == 1 || mean.shape().count() == 0, "mvnrnd()",
          "given mean must be a column vector");
  require_square(covariance, "mvnrnd()");
  require(mean.shape().rows == covariance.shape().rows, "mvnrnd()",
          "number of rows in given mean vector and covariance matrix must match");
  const Shape shape{mean.shape().rows, count};
  require_countable(shape, mean.type());
  if (shape.count() == 0) return {filled(mean.type(), shape)};
  Backend& backend = device_of({mean, covariance});
  if (!linalg::is_finite(mean)) reject_parameters("mvnrnd", "the mean must be finite");
  const Expression root = root_of(backend, linalg::settled(backend, covariance));
  if (!root) return {};
  Generated normals({randn, {}, {}, rng}, mean.type(), shape, backend);
  const Array result(backend, graph::multiply(root, normals.values()) + stretched(mean, shape));
  normals.keep();
  return {result.values()};
}

Results wishart(const Expression& scale, double df, const Expression& factor, bool is_inverse, Rng* rng) {
  const std::string name = is_inverse ? "iwishrnd" : "wishrnd";
  const Expression& given = factor ? factor : scale;
  require_square(given, name + "()");
  const ElementType type = given.type();
  const uword order = given.shape().rows;
  if (!(df > 0 && df <= 1e37)) reject_parameters(name, "df must be greater than zero, and at most 1e+37");
  if (order == 0) return {given};
  const bool is_singular = df <= static_cast<double>(order - 1);
  if (is_singular && is_inverse) return {};
  if (is_singular && df != std::floor(df))
    reject_parameters(name, "df must be whole, unless it exceeds the number of rows less 1");
  Backend& backend = device_of({given});
  const Expression upper = factor ? factor : scale_factor_of(linalg::settled(backend, scale), is_inverse);
  if (!upper || (factor && !linalg::is_finite(factor))) return {};

  // A singular variate sums the squares of df samples. Any other has Bartlett's triangle in their place.
  Generated normals({randn, {}, {}, rng}, type, {is_singular ? static_cast<uword>(df) : order, order},
                    backend);
  Expression samples = normals.values();
  std::optional<Generated> squares;
  if (!is_singular) {
    // Counted up from the last, so that a small one keeps its digits.
    Parameters freedoms{cast(index_number(order - 1) - iota({order, 1}, Iota::index), type) +
                            number(type, df - static_cast<double>(order - 1)),
                        {}};
    squares.emplace(Generator{chi2rnd, {}, {}, rng}, type, Shape{order, 1}, backend, &freedoms);
    const Expression diagonal = stretched(graph::map(Function::sqrt, squares->values()), samples.shape());
    samples = graph::where(is_on_diagonal(samples.shape()), diagonal, graph::triangle(samples, true, 0));
  }
  Expression root = graph::multiply(samples, upper);
  if (is_inverse) {
    const Expression inverse = linalg::inverse(Array(backend, root).values(), false, 0, nullptr)[0];
    if (!inverse) return {};
    root = adjoint(inverse);
  }
  Results results = {gram(backend, root)};
  normals.keep();
  if (squares) squares->keep();
  return results;
}

}  // namespace tatu::detail
