// The condition of a factored matrix, by Hager's method: the 1-norm of the inverse is that of its largest
// column, and a solve with the adjoint points to a larger column than the last.

#include <algorithm>
#include <cmath>

#include "linalg/factored.hpp"
#include "linalg/host_path.hpp"

namespace tatu::detail::linalg {
namespace {

using graph::map;

constexpr int most_steps = 5;
// Near a singular matrix one direction dominates, and the first step finds it to well within this factor.
constexpr double first_step_margin = 64;
// Its first solve falls short by this further factor only if the start is orthogonal to that direction to
// nine digits.
constexpr double half_step_margin = 0x1p24;

double magnitude_of(cx_double number) { return std::abs(number); }

// A regular start can be orthogonal to the null space, as all ones are if two rows are equal.
Expression irregular(ElementType type, uword length) {
  const ElementType real = part_type(type);
  return cast(map(Function::sin, number(real, 1000) *
                                     map(Function::sin, cast(iota({length, 1}, 0), real) + number(real, 1))),
              type);
}

}  // namespace

ColumnSums::ColumnSums(Backend& backend, const Expression& a)
    : epsilon_(epsilon_of(a.type())),
      sums_(backend, reduce_axes(Reducer::sum, map(Function::abs, a), down_columns)),
      diagonal_(backend, diagonal_of(a)) {}

ColumnSums::Summary ColumnSums::read() const {
  const std::vector<cx_double> sums = sums_.numbers();
  const std::vector<cx_double> diagonal = diagonal_.numbers();
  double norm = 0;
  double margin = HUGE_VAL;
  for (std::size_t col = 0; col < sums.size(); ++col) {
    if (std::isnan(sums[col].real())) return {NAN, false};
    norm = std::max(norm, sums[col].real());
    margin = std::min(margin, 2 * std::abs(diagonal[col]) - sums[col].real());
  }
  // Each term of a sum may have been rounded, and an elimination may overflow or underflow near the limits.
  const double rounding = static_cast<double>(sums.size() + 8) * epsilon_;
  return {norm, margin > rounding * norm && norm > 0x1p-60 && norm < 0x1p60};
}

double Factored::rcond() const {
  if (is_singular()) return 0;
  return pattern_ == Pattern::diagonal ? diagonal_rcond() : estimate_rcond(one_norm(matrix_), HUGE_VAL);
}

bool Factored::is_regular(const std::optional<ColumnSums::Summary>& known) const {
  const double epsilon = epsilon_of(matrix_.type());
  if (is_singular()) return false;
  if (pattern_ == Pattern::diagonal) return diagonal_rcond() >= epsilon;
  const auto [norm, is_dominant] = known ? *known : ColumnSums(backend_, matrix_).read();
  return is_dominant || estimate_rcond(norm, first_step_margin * epsilon) >= epsilon;
}

double Factored::diagonal_rcond() const {
  const std::vector<cx_double> diagonal = pivots();
  const auto [least, greatest] = std::ranges::minmax(diagonal, {}, magnitude_of);
  const bool has_nan = std::ranges::any_of(diagonal, [](cx_double x) { return std::isnan(std::abs(x)); });
  return has_nan ? NAN : std::abs(least) / std::abs(greatest);
}

double Factored::estimate_rcond(double norm, double good_enough) const {
  if (!std::isfinite(norm)) return std::isnan(norm) ? norm : 0;
  // The right sides of a small matrix are as small, so that only its condition can make a solution overflow.
  const double scale = std::min(norm, 1.0);
  const ElementType type = matrix_.type();
  const Shape shape{matrix_.shape().rows, 1};
  const Array x(backend_, type, shape.rows, 1);
  const Expression size = map(Function::abs, x.values());
  const Expression signs = graph::where(size, x.values() / size, number(type, 1));

  // Floats have no room for that margin.
  const bool may_stop_early = half_step_margin * good_enough < 1e-6;
  double largest = 0;
  Expression start = irregular(type, shape.rows);
  for (int step = 0; step < most_steps; ++step) {
    fill(x, number(type, scale) * start);
    substitute(x, false);
    if (step == 0 && may_stop_early && scale / norm / one_norm(x.values()) >= half_step_margin * good_enough)
      return good_enough;
    assign(x, number(type, scale) * signs);
    substitute(x, true);
    const std::vector<cx_double> slopes = numbers_of(x.values());
    if (!std::ranges::all_of(slopes, [](cx_double slope) { return std::isfinite(std::abs(slope)); }))
      return 0;
    const auto steepest = std::ranges::max_element(slopes, {}, magnitude_of);
    const double before = std::exchange(largest, std::max(largest, std::abs(*steepest)));
    if (largest <= before * 1.001 || scale / norm / largest >= good_enough) break;
    start = cast(
        map(Function::equal, iota(shape, 0), index_number(static_cast<uword>(steepest - slopes.begin()))),
        type);
  }
  return std::min(scale / norm / largest, 1.0);
}

double rcond(const Expression& a) {
  require_square(a, "rcond()");
  if (a.shape().count() == 0) return HUGE_VAL;
  Backend& backend = device_of({a});
  if (is_quicker_on_host(backend, {a})) {
    return ask_host("rcond", {reads(Contiguous(backend, a))},
                    [](HostLapack&, HostBlocks on) { return rcond(values_of(on[0])); });
  }
  const Expression matrix = settled(backend, a);
  return Factored(backend, matrix, pattern_of(backend, matrix)).rcond();
}

}  // namespace tatu::detail::linalg
