// The functions of a matrix that take only products: whole powers, and the exponential.

#include <bit>
#include <cmath>

#include "linalg/pattern.hpp"

namespace tatu::detail::linalg {
namespace {

// Up to this norm, Taylor's series of degree 12 is exact to a float's precision, and of degree 20 to a
// double's.
constexpr double taylor_reach = 1.4;

Array product_of(const Array& a, const Array& b) {
  return {*a.backend, graph::multiply(a.values(), b.values())};
}

Array squared(Array a, int times) {
  for (int k = 0; k < times; ++k) a = product_of(a, a);
  return a;
}

int halvings_for(double excess) { return excess > 1 ? static_cast<int>(std::ceil(std::log2(excess))) : 0; }

// Halves A until the series holds, sums it four terms at a time, and squares the sum.
std::optional<Array> exponential(const Array& a) {
  const bool is_single = part_type(a.type) == ElementType::f32;
  const Array a2 = product_of(a, a);
  const Array a3 = product_of(a2, a);
  const Array a4 = product_of(a2, a2);
  const double norm3 = one_norm(a3.values());
  const double norm4 = one_norm(a4.values());
  if (!(norm3 + norm4 < (is_single ? 1e24 : 1e200))) {
    if (!is_finite(a.values())) return std::nullopt;
    constexpr int halvings = 16;
    const auto root = exponential({*a.backend, scaled(a.values(), std::ldexp(1.0, -halvings))});
    return root ? std::optional(squared(*root, halvings)) : root;
  }
  // The roots of these norms bound the series too, and can be far below the norm of A.
  const int halvings = halvings_for(std::max(std::cbrt(norm3), std::pow(norm4, 0.25)) / taylor_reach);
  const auto term = [&](const Expression& power, int exponent, int degree) {
    return number(a.type, std::ldexp(1 / std::tgamma(degree + 1), -halvings * exponent)) * power;
  };
  const Expression unit = cast(is_on_diagonal({a.rows, a.cols}), a.type);
  const auto four_terms = [&](int degree) {
    return term(a3.values(), 3, degree + 3) + term(a2.values(), 2, degree + 2) +
           term(a.values(), 1, degree + 1) + term(unit, 0, degree);
  };
  int degree = is_single ? 8 : 16;
  Array sum(*a.backend, term(a4.values(), 4, degree + 4) + four_terms(degree));
  while ((degree -= 4) >= 0)
    sum = {*a.backend, term(graph::multiply(sum.values(), a4.values()), 4, 0) + four_terms(degree)};
  return squared(sum, halvings);
}

}  // namespace

Results expmat(const Expression& a) {
  require_square(a, "expmat()");
  if (a.shape().count() == 0) return {a};
  Backend& backend = device_of({a});
  const Expression matrix = settled(backend, a);
  const bool is_diagonal = pattern_of(backend, matrix, true, false) == Pattern::diagonal;
  const auto result = is_diagonal ? Array(backend, graph::map(Function::exp, diagonal_of(matrix)))
                                  : exponential({backend, matrix});
  if (!result || !is_finite(result->values())) return {};
  return {is_diagonal ? graph::diagmat(result->values(), 0) : result->values()};
}

Results whole_power(const Expression& a, sword exponent) {
  require_square(a, "powmat()");
  Backend& backend = device_of({a});
  if (exponent == 0) return {identity(backend, a.type(), a.shape().rows, a.shape().cols).values()};
  const Expression base = exponent < 0 ? inverse(a, false, 0, nullptr)[0] : a;
  if (!base) return {};
  const uword size = magnitude(exponent);
  const Expression first = settled(backend, base);
  Expression power = first;
  for (uword bit = std::bit_floor(size) / 2; bit != 0; bit /= 2) {
    power = settled(backend, graph::multiply(power, power));
    if ((size & bit) != 0) power = settled(backend, graph::multiply(power, first));
  }
  return {power};
}

}  // namespace tatu::detail::linalg
