// What follows from the singular values: ranks, bases, the pseudo-inverse and the spectral norm.

#include "linalg/singular.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "linalg/pattern.hpp"
#include "linalg/spectra.hpp"

namespace tatu::detail::linalg {
namespace {

/// Singular values up to the larger of these count as 0.
struct Threshold {
  double absolute = 0;
  double relative = 0;  ///< To the largest.
};

Threshold threshold_for(const Expression& a, double tolerance, std::string_view who) {
  require(tolerance >= 0, who, "tolerance must be >= 0");
  const auto longer = static_cast<double>(std::max(a.shape().rows, a.shape().cols));
  return {tolerance, tolerance == 0 ? longer * epsilon_of(a.type()) : 0};
}

/// The magnitudes of singular values or of eigenvalues.
class Sizes {
 public:
  explicit Sizes(const Expression& values) {
    for (const cx_double value : numbers_of(values)) sizes_.push_back(std::abs(value));
    std::ranges::sort(sizes_);
  }

  [[nodiscard]] double largest() const { return sizes_.empty() ? 0 : sizes_.back(); }
  [[nodiscard]] double smallest() const { return sizes_.front(); }
  [[nodiscard]] double limit(Threshold threshold) const {
    return std::max(threshold.absolute, threshold.relative * largest());
  }
  [[nodiscard]] uword rank(Threshold threshold) const {
    return static_cast<uword>(sizes_.end() - std::ranges::upper_bound(sizes_, limit(threshold)));
  }

 private:
  std::vector<double> sizes_;
};

// An eigendecomposition is quicker where it will do. Its values have signs, and no order of size.
std::optional<Spectrum> quickest_spectrum(Backend& backend, const Expression& a, bool with_vectors,
                                          bool is_careful = false) {
  const Pattern pattern = pattern_of(backend, a, !with_vectors);
  if (pattern == Pattern::diagonal)
    return is_finite(diagonal_of(a)) ? std::optional<Spectrum>({diagonal_of(a), {}, {}}) : std::nullopt;
  if (pattern == Pattern::hermitian && !is_careful) return hermitian_spectrum(backend, a, with_vectors);
  const Vectors vectors = with_vectors ? Vectors::thin : Vectors::none;
  return singular_spectrum(backend, a, vectors, vectors, is_careful);
}

std::optional<Sizes> singular_values(const Expression& a) {
  Backend& backend = device_of({a});
  const auto spectrum = quickest_spectrum(backend, settled(backend, a), false);
  return spectrum ? std::optional(Sizes(spectrum->values)) : std::nullopt;
}

/// Two matrices, whose product is the pseudo-inverse.
struct PseudoInverse {
  Expression left;
  Expression right;
};

// `a` must be `settled`.
std::optional<PseudoInverse> pseudo_inverse(Backend& backend, const Expression& a, Threshold threshold,
                                            bool is_careful) {
  const auto spectrum = quickest_spectrum(backend, a, true, is_careful);
  if (!spectrum) return std::nullopt;
  const Expression& values = spectrum->values;
  const ElementType real = values.type();
  // As in Armadillo, a value that equals the user's tolerance counts here, though not in a rank.
  const Expression counts =
      graph::map(threshold.absolute > 0 ? Function::greater_equal : Function::greater,
                 graph::map(Function::abs, values), number(real, Sizes(values).limit(threshold)));
  const Array inverses(backend, graph::where(graph::map(Function::logical_and, counts, values),
                                             number(real, 1) / values, number(real, 0)));
  return {{scale_columns(spectrum->right, inverses.values()), adjoint(spectrum->left)}};
}

}  // namespace

Expression approximate(Backend& backend, const Expression& a, const Expression& b, const Shape& original) {
  const auto [shorter, longer] = std::minmax(original.rows, original.cols);
  const double noise =
      std::max(static_cast<double>(shorter), std::sqrt(static_cast<double>(longer))) * epsilon_of(a.type());
  const auto inverse = is_finite(b) ? pseudo_inverse(backend, a, {.relative = noise}, false) : std::nullopt;
  return inverse ? graph::multiply(inverse->left, graph::multiply(inverse->right, b)) : Expression();
}

Results pinv(const Expression& a, double tolerance, std::string_view method) {
  const bool is_careful = is_option(method, "std", "dc", "pinv()");
  const Threshold threshold = threshold_for(a, tolerance, "pinv()");
  if (a.shape().count() == 0) return {adjoint(a)};
  Backend& backend = device_of({a});
  const auto inverse = pseudo_inverse(backend, settled(backend, a), threshold, is_careful);
  return {inverse ? graph::multiply(inverse->left, inverse->right) : Expression()};
}

Results null_space(const Expression& a, double tolerance) {
  const Threshold threshold = threshold_for(a, tolerance, "null()");
  if (a.shape().count() == 0) return {filled(a.type(), {})};
  const auto [values, u, v, unused] = svd(a, Vectors::none, Vectors::full, "dc");
  if (!values) return {};
  const Expression basis = graph::tail(v, 1, a.shape().cols - Sizes(values).rank(threshold), "");
  return {graph::clean(basis, scalar_of(a.type(), epsilon_of(a.type())))};
}

Results range_space(const Expression& a, double tolerance) {
  const Threshold threshold = threshold_for(a, tolerance, "orth()");
  if (a.shape().count() == 0) return {filled(a.type(), {})};
  const auto [values, u, v, unused] = svd(a, Vectors::thin, Vectors::none, "dc");
  return {values ? graph::head(u, 1, Sizes(values).rank(threshold), "") : Expression()};
}

std::optional<uword> rank(const Expression& a, double tolerance) {
  const Threshold threshold = threshold_for(a, tolerance, "rank()");
  const auto sizes = singular_values(a);
  return sizes ? std::optional(sizes->rank(threshold)) : std::nullopt;
}

double cond(const Expression& a) {
  if (a.shape().count() == 0) return 0;
  const auto sizes = singular_values(a);
  if (!sizes) return NAN;
  return sizes->smallest() == 0 ? HUGE_VAL : sizes->largest() / sizes->smallest();
}

// Squaring costs the largest singular value no accuracy, and eigenvalues take a fraction of the time.
double spectral_norm(const Expression& a) {
  Backend& backend = device_of({a});
  const Expression matrix = settled(backend, a);
  const std::optional<double> scale = safe_scale(matrix);
  if (!scale) return real_of(graph::norm(matrix, "fro"));
  const Expression safe = scale == 1 ? matrix : Array(backend, scaled(matrix, *scale)).values();
  const Expression square = a.shape().rows < a.shape().cols ? graph::multiply(safe, adjoint(safe))
                                                            : graph::multiply(adjoint(safe), safe);
  const auto spectrum = hermitian_spectrum(backend, square, false);
  if (!spectrum) throw_failure("norm(): svd failed");
  return std::sqrt(Sizes(spectrum->values).largest()) / *scale;
}

}  // namespace tatu::detail::linalg
