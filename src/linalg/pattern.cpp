#include "linalg/pattern.hpp"

#include <algorithm>
#include <cmath>

#include "backend/registry.hpp"
#include "plan/planner.hpp"

namespace tatu::detail::linalg {
namespace {

using graph::map;

// As in Armadillo, the inverse of a smaller matrix is more often exact by LU.
constexpr uword least_hermitian = 4;

struct Corners {
  explicit Corners(const Expression& a) {
    const auto last = static_cast<std::int64_t>(a.shape().rows) - 1;
    const std::vector<cx_double> values = numbers_of(window(a, {2, 2}, {.step = {last, last, 1}}));
    top_left = values[0];
    bottom_left = values[1];
    top_right = values[2];
    bottom_right = values[3];
  }

  [[nodiscard]] double asymmetry() const { return std::abs(bottom_left - std::conj(top_right)); }

  cx_double top_left;
  cx_double bottom_left;
  cx_double top_right;
  cx_double bottom_right;
};

// The allowance is less than the error of a Cholesky factorisation.
constexpr double hermitian_epsilons = 4;

bool is_nearly_hermitian(Backend& backend, const Expression& a) {
  const Expression diagonal = map(Function::real, diagonal_of(a));
  const Array roots(backend,
                    map(Function::sqrt, scaled(diagonal, hermitian_epsilons * epsilon_of(a.type()))));
  const Expression allowance = scale_columns(stretched(roots.values(), a.shape()), roots.values());
  // The root of a negative element is NaN, which passes no comparison.
  const Expression misses =
      graph::where(map(Function::less_equal, map(Function::abs, a - adjoint(a)), allowance),
                   number(roots.type, 0), number(roots.type, 1));
  return real_of(reduce_axes(Reducer::max, misses, all_axes)) == 0;
}

// It reads only what lies outside the band that it has found so far.
Band band_on_host(const Expression& a) {
  Planner planner(node_of(a), &host_backend());
  const Factor factor = planner.factor_of(node_of(a));
  const uword size = factor.block.rows;
  Band band;
  with_field(a.type(), [&]<class T>(T) {
    const auto is_set = [](T element) { return element != T{}; };
    for (uword col = 0; col < size; ++col) {
      const T* const column = factor.block.from(0, col).pointer<T>();
      if (col > band.above)
        band.above =
            static_cast<uword>(column + col - std::find_if(column, column + col - band.above, is_set));
      const std::reverse_iterator<const T*> bottom(column + size);
      const std::reverse_iterator<const T*> edge(column + std::min(size, col + band.below + 1));
      if (const auto last = std::find_if(bottom, edge, is_set); last != edge)
        band.below = static_cast<uword>(&*last - column) - col;
    }
  });
  return factor.is_transposed() ? Band{band.above, band.below} : band;
}

// Which of the two triangles hold all that is not zero.
std::pair<bool, bool> triangles_of(Backend& backend, const Expression& a, const Corners& corners) {
  const bool may_be_upper = corners.bottom_left == 0.0;
  const bool may_be_lower = corners.top_right == 0.0;
  if (backend.is_host() && (may_be_upper || may_be_lower)) {
    const Band band = band_on_host(a);
    return {band.below == 0, band.above == 0};
  }
  return {may_be_upper && graph::holds(graph::Property::trimatu, a),
          may_be_lower && graph::holds(graph::Property::trimatl, a)};
}

}  // namespace

Pattern pattern_of(Backend& backend, const Expression& a, bool seeks_triangle, bool seeks_hermitian) {
  const Shape& shape = a.shape();
  if (shape.rows != shape.cols) return Pattern::general;
  seeks_hermitian = seeks_hermitian && shape.rows >= least_hermitian;
  if (seeks_triangle) {
    if (structure_of(a) == Structure::diagonal || shape.rows <= 1) return Pattern::diagonal;
    if (structure_of(a) == Structure::upper) return Pattern::upper;
    if (structure_of(a) == Structure::lower) return Pattern::lower;
  } else if (!seeks_hermitian) {
    return Pattern::general;
  }
  const Corners corners(a);
  const auto [is_upper, is_lower] =
      seeks_triangle ? triangles_of(backend, a, corners) : std::pair{false, false};
  if (is_upper || is_lower)
    return is_upper && is_lower ? Pattern::diagonal : (is_upper ? Pattern::upper : Pattern::lower);
  const double allowance = hermitian_epsilons * epsilon_of(a.type()) * std::sqrt(corners.top_left.real()) *
                           std::sqrt(corners.bottom_right.real());
  return seeks_hermitian && corners.asymmetry() <= allowance && is_nearly_hermitian(backend, a)
             ? Pattern::hermitian
             : Pattern::general;
}

std::optional<Band> narrow_band_of(const Expression& a) {
  const Shape& shape = a.shape();
  if (shape.rows < 32 || structure_of(a) != Structure::general) return std::nullopt;
  if (const Corners corners(a); corners.bottom_left != 0.0 || corners.top_right != 0.0) return std::nullopt;
  const Band band = band_on_host(a);
  return 4 * (2 * band.below + band.above) <= shape.rows ? std::optional(band) : std::nullopt;
}

void warn_unless_hermitian(const Expression& a, std::string_view who) {
  if (a.shape().rows < 2) return;
  const Corners corners(a);
  const double size = std::max({1.0, std::abs(corners.bottom_left), std::abs(corners.top_right)});
  if (corners.asymmetry() > 1e4 * epsilon_of(a.type()) * size)
    warn(who, is_complex(a.type()) ? "given matrix is not hermitian" : "given matrix is not symmetric");
}

}  // namespace tatu::detail::linalg
