#include <algorithm>
#include <cmath>

#include "linalg/array.hpp"
#include "signals/loops.hpp"
#include "tatu/detail/signals.hpp"

namespace tatu::detail::signals {

linalg::Results polyfit(const Expression& x, const Expression& y, uword degree) {
  constexpr std::string_view who = "polyfit()";
  const uword count = x.shape().count();
  require(is_vector_or_empty(x.shape()) && is_vector_or_empty(y.shape()), who,
          "given object must be a vector");
  require(y.shape().count() == count, who, "given vectors must have the same number of elements");
  Backend& backend = device_of({x, y});
  if (count == 0) return {Array(backend, x.type(), 0, 0).values()};
  require(degree < count, who, "N must be less than the number of elements in X");

  const Array powers(backend, x.type(), count, degree + 1);
  run(Vandermonde{Contiguous(backend, x), powers});
  return linalg::solve(
      powers.values(), graph::vectorise(y, 0),
      linalg::fast | linalg::no_approx | linalg::no_band | linalg::no_sympd | linalg::no_trimat);
}

Expression polyval(const Expression& coefficients, const Expression& x) {
  require(is_vector_or_empty(coefficients.shape()), "polyval()", "argument P must be a vector");
  Backend& backend = device_of({coefficients, x});
  const Shape& size = x.shape();
  if (coefficients.shape().count() == 0 || size.count() == 0)
    return Array(backend, filled(x.type(), size)).values();
  const Array result(backend, x.type(), size.rows, size.cols);
  run(Horner{Contiguous(backend, coefficients), Contiguous(backend, x), result});
  return result.values();
}

// They are the eigenvalues of the companion matrix.
linalg::Results roots(const Expression& coefficients) {
  require(is_vector(coefficients.shape()), "roots()", "given object must be a vector");
  Backend& backend = device_of({coefficients});
  const ElementType type = coefficients.type();
  const Array row(backend, graph::reshaped(coefficients, {1, coefficients.shape().count()}));
  const std::vector<cx_double> numbers = numbers_of(row.values());
  if (!std::ranges::all_of(numbers,
                           [](cx_double c) { return std::isfinite(c.real()) && std::isfinite(c.imag()); }))
    return {};
  const auto is_nonzero = [](cx_double c) { return c != 0.0; };
  const auto leading = static_cast<uword>(std::ranges::find_if(numbers, is_nonzero) - numbers.begin());
  if (leading == numbers.size()) return {Array(backend, complex_type(type), 0, 1).values()};

  // Each zero at the end is an exact root.
  const auto trailing =
      static_cast<uword>(std::find_if(numbers.rbegin(), numbers.rend(), is_nonzero) - numbers.rbegin());
  const uword degree = numbers.size() - 1 - leading - trailing;
  if (degree == 0) return {Array(backend, filled(complex_type(type), {trailing, 1})).values()};
  const Shape square{degree, degree};
  const Expression ratios = stretched(values_of(row.part(0, leading + 1, 1, degree)), square) /
                            stretched(values_of(row.part(0, leading, 1, 1)), square);
  const Expression is_one = graph::map(Function::equal, iota(square, 0), iota(square, 1) + index_number(1));
  linalg::Results found =
      linalg::eig_gen(graph::where(iota(square, 0), cast(is_one, type), graph::map(Function::negate, ratios)),
                      0, "nobalance");
  if (found[0]) found[0] = graph::resize(std::move(found[0]), {degree + trailing, 1});
  return found;
}

}  // namespace tatu::detail::signals
