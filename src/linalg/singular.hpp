#pragma once

#include "linalg/input.hpp"

namespace tatu::detail::linalg {

/// The least-squares solution of least norm, without the singular values that are only the rounding of a
/// matrix of shape `original`. Null if there is none. `a` and `b` must be `settled`.
Expression approximate(Backend& backend, const Expression& a, const Expression& b, const Shape& original);

}  // namespace tatu::detail::linalg
