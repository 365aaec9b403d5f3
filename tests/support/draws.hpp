#pragma once

#include <cstddef>
#include <iosfwd>
#include <vector>

#include "backend/backend.hpp"
#include "expr/node.hpp"

namespace tatu::test {

using detail::ElementType;
using Kind = detail::Generator::Kind;

/// Holds an element of any type exactly.
using Values = std::vector<long double>;

struct DrawCase {
  Kind kind;
  ElementType type;
  distr_param parameters;
};

std::ostream& operator<<(std::ostream& out, const DrawCase& draw);

/// Every distribution on every type, with parameters that reach each path.
std::vector<DrawCase> draw_cases();

/// Through the public interface, on the current backend and from the default stream.
Values draw_matrix(const DrawCase& draw, std::size_t count);
long double draw_one(const DrawCase& draw);

/// The draw at any place in any stream.
detail::Expression node_for(const DrawCase& draw, const detail::Cursor& cursor, std::size_t count);
Values values_of(const detail::Expression& node, detail::Backend& backend);

/// Skips the test if cuRAND does not serve the current backend.
void require_curand();

/// The index of the first difference, or -1. It keeps the message of a failure short.
std::ptrdiff_t first_difference(const Values& a, const Values& b);

}  // namespace tatu::test
