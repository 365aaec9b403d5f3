#include "linalg/input.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace tatu::detail::linalg {

Expression settled(Backend& backend, const Expression& a) {
  const Structure structure = structure_of(a);
  const Node& node = node_of(a);
  if (structure == Structure::diagonal)
    return graph::diagmat(settled(backend, diagonal_of(node.operands[1])), 0);
  if (structure == Structure::upper || structure == Structure::lower)
    return graph::triangle(settled(backend, node.operands[1]), structure == Structure::upper, 0);
  return node.is_ready && node.weight <= 3 ? a : Array(backend, a).values();
}

bool is_finite(const Expression& a) { return safe_scale(a).has_value(); }

double one_norm(const Expression& a) {
  double largest = 0;
  for (const cx_double sum :
       numbers_of(reduce_axes(Reducer::sum, graph::map(Function::abs, a), down_columns))) {
    if (std::isnan(sum.real()) || sum.real() > largest) largest = sum.real();
  }
  return largest;
}

std::optional<double> safe_scale(const Expression& a) {
  const double norm = real_of(graph::norm(a, "fro"));
  if (std::isnan(norm) || (std::isinf(norm) && !graph::holds(graph::Property::finite, a)))
    return std::nullopt;
  if (norm == 0 || (norm > 0x1p-24 && norm < 0x1p24)) return 1;
  const int limit = part_type(a.type()) == ElementType::f32 ? 120 : 1000;
  return std::ldexp(1.0, -std::clamp(std::ilogb(norm), -limit, limit));
}

std::optional<double> scale_to_safety(const Array& a) {
  const std::optional<double> scale = safe_scale(a.values());
  if (scale && *scale != 1) assign(a, scaled(a.values(), *scale));
  return scale;
}

bool is_option(std::string_view given, std::string_view first, std::string_view second,
               std::string_view who) {
  if (!given.starts_with(first[0]) && !given.starts_with(second[0]))
    require(false, who,
            "the option must be \"" + std::string(first) + "\" or \"" + std::string(second) + '"');
  return given.starts_with(first[0]);
}

void require_not_both(unsigned flags, unsigned pair, std::string_view who, std::string_view names) {
  if ((flags & pair) == pair)
    require(false, who, "options " + std::string(names) + " are mutually exclusive");
}

void throw_failure(const char* message) { throw std::runtime_error(message); }

void require_distinct(std::initializer_list<const void*> outputs, const char* who) {
  for (const void* output : outputs)
    require(std::ranges::count(outputs, output) == 1, who, "two or more output objects are the same object");
}

}  // namespace tatu::detail::linalg
