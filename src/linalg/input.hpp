// What the solvers and decompositions ask of their arguments, and how they complain.

#pragma once

#include <optional>
#include <string_view>

#include "core/warning.hpp"
#include "linalg/array.hpp"

namespace tatu::detail::linalg {

/// The same values, for reading more than once. A view stays one, and a triangle or a diagonal stays marked.
Expression settled(Backend& backend, const Expression& a);

bool is_finite(const Expression& a);
/// The largest sum of a column's magnitudes, or NaN.
double one_norm(const Expression& a);
/// A power of two that brings the elements to where their squares are safe. Nothing if they are not finite.
std::optional<double> safe_scale(const Expression& a);
/// The same, and the elements are multiplied by it.
std::optional<double> scale_to_safety(const Array& a);

/// Armadillo goes by an option's first letter. Returns whether it is that of `first`, and throws if it is
/// not that of `second` either.
bool is_option(std::string_view given, std::string_view first, std::string_view second, std::string_view who);
void require_not_both(unsigned flags, unsigned pair, std::string_view who, std::string_view names);

}  // namespace tatu::detail::linalg
