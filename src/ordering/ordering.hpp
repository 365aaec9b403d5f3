// Between expressions and a backend's `Algorithms`.

#pragma once

#include <span>

#include "backend/algorithms.hpp"
#include "linalg/array.hpp"
#include "tatu/detail/ordering.hpp"

namespace tatu::detail::ordering {

/// Integers in at least 32 bits, as the algorithms take them.
inline Expression widened(Expression a) {
  const ElementType type = a.type();
  return size_of(type) < 4 ? cast(std::move(a), integer_type(4, is_signed(type))) : a;
}

/// Makes the vectors along `dim` columns, and back again. A single row needs no copy for that.
inline Expression turned(Expression a, uword dim) {
  if (dim == 0) return a;
  const Shape shape = a.shape();
  return is_vector(shape) ? graph::reshaped(std::move(a), {shape.cols, shape.rows})
                          : graph::transpose(std::move(a), false);
}

inline Expression flat(Expression a) { return graph::vectorise(std::move(a), 0); }

// Side by side, these two are each element's neighbours.
inline Expression all_but_last(const Expression& a, uword dim = 0) {
  return graph::head(a, dim, a.shape()[dim] - 1, "");
}
inline Expression all_but_first(const Expression& a, uword dim = 0) {
  return graph::tail(a, dim, a.shape()[dim] - 1, "");
}

struct Sorted {
  Array values;  ///< With `places`, -0 may have become 0.
  Array places;
};

/// Of each column of reals or integers, in ascending order.
Sorted sorted_columns(const Contiguous& keys, bool with_places, const char* who);
/// Throws if an element of a small array is NaN.
void require_numbers(const Expression& a, const char* who);
inline void require_vector(const Expression& a, const char* who, std::string_view name) {
  if (!is_vector_or_empty(a.shape()))
    require(false, who, "parameter '" + std::string(name) + "' must be a vector");
}

/// Whether each vector does. They are real and on one device, for which the host waits once.
bool rises_strictly(std::span<const Contiguous> vectors);
/// The indices of the elements that are not zero, as a column.
Expression places_of(Backend& backend, const Expression& a);

}  // namespace tatu::detail::ordering
