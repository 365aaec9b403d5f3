// The pieces from which the functions of graph.hpp are built.
#pragma once

#include <string>
#include <string_view>

#include "expr/node.hpp"
#include "tatu/device.hpp"

namespace tatu::detail {

/// "2x3", or "2x3x4" if there is not exactly one slice.
std::string text_of(const Shape& shape);
[[noreturn]] void throw_incompatible(std::string_view who, const Shape& a, const Shape& b);
/// Throws `std::logic_error` unless the condition holds.
void require(bool condition, std::string_view who, std::string_view reason);
void require_dim(uword dim, uword dims, std::string_view who);
void require_square(const Expression& a, std::string_view who);
/// Throws `std::length_error` if the elements' bytes cannot be counted.
void require_countable(const Shape& shape, ElementType type);
inline uword magnitude(sword k) { return k < 0 ? uword{0} - static_cast<uword>(k) : static_cast<uword>(k); }
/// Of sizes, which throw if they overflow.
uword checked_sum(uword a, uword b);
uword checked_product(uword a, uword b);

inline bool is_scalar(const Expression& a) {
  const auto* constant = node_of(a).as<Constant>();
  return constant != nullptr && constant->is_scalar;
}
inline bool is_vector(const Shape& shape) {
  return shape.slices == 1 && (shape.rows == 1 || shape.cols == 1);
}
inline bool is_vector_or_empty(const Shape& shape) { return is_vector(shape) || shape.count() == 0; }

inline Structure structure_of(const Expression& a) {
  const auto* map = node_of(a).as<Map>();
  return map != nullptr ? map->structure : Structure::general;
}

/// The operand that a node negates, or multiplies by a scalar that may as well come after a product. Null
/// for any other node.
const Expression* scaled_operand(const Node& node);
cx_double scalar_factor(const Node& scaling);

template <class T>
Expression number(ElementType type, T value) {
  return graph::scalar(type, scalar_of(type, value));
}
inline Expression index_number(uword value) { return graph::scalar(ElementType::u64, {value}); }
Expression filled(ElementType type, const Shape& shape, Scalar value = {});
/// A scalar as a matrix, since only a bare one fits any shape.
inline Expression spread_scalar(Expression a, const Shape& shape) {
  return is_scalar(a) ? filled(a.type(), shape, node_of(a).as<Constant>()->value) : std::move(a);
}
Expression iota(const Shape& shape, std::uint8_t axis);
inline Expression is_on_diagonal(const Shape& shape) {
  return graph::map(Function::equal, iota(shape, 0), iota(shape, 1));
}
/// 1 on diagonal `k` and on one side of it, and 0 elsewhere.
Expression is_in_triangle(const Shape& shape, bool is_upper, sword k);

Expression cast(Expression a, ElementType type);
Expression window(Expression a, const Shape& shape, const Window& selection);
/// The selection that `outer` makes from what `inner` selects.
Window composed(const Window& inner, const Window& outer);
/// Repeats each axis of extent 1 to that of `shape`.
Expression stretched(Expression a, const Shape& shape);
/// The elements at column-major indices, which must be in range.
Expression gather(Expression a, Expression indices);
Expression reduce_axes(Reducer reducer, Expression a, std::uint8_t axes);
/// What a reducer that gives places would, for values whose places are given. It takes two passes.
Expression place_among(Reducer reducer, const Expression& values, const Expression& places,
                       std::uint8_t axes);
/// Whether no element is zero. It runs at once.
bool all_of(const Expression& flags);
/// Of a column. Unlike `is_sorted`, it is false beside NaN. It runs at once.
bool rises_strictly(const Expression& column);
/// Each a(i, k) times b(k, j), with i along axis 0, k along `axis`, which is 1 or 2, and j along the other.
Expression product_terms(Expression a, Expression b, std::uint8_t axis);
/// The diagonal of a product, as the terms of one sum to a row. Null for anything else.
Expression diagonal_terms(const Expression& a);
/// The matrix behind a view.
const Expression& leaf_of(const Expression& view);
/// Where they would run. Throws if they are on two devices.
Backend& device_of(std::initializer_list<Expression> operands);

// Element-wise, so that formulas read as such.
inline Expression operator+(Expression a, Expression b) {
  return graph::map(Function::add, std::move(a), std::move(b));
}
inline Expression operator-(Expression a, Expression b) {
  return graph::map(Function::subtract, std::move(a), std::move(b));
}
inline Expression operator*(Expression a, Expression b) {
  return graph::map(Function::multiply, std::move(a), std::move(b));
}
inline Expression operator/(Expression a, Expression b) {
  return graph::map(Function::divide, std::move(a), std::move(b));
}

}  // namespace tatu::detail
