// Between blocks, which libraries work on, and expressions, which do everything else.

#pragma once

#include <vector>

#include "backend/blas.hpp"
#include "expr/build.hpp"

namespace tatu::detail {

/// Reads the block's memory, and does not keep it alive.
Expression values_of(const Block& block);
Expression values_of(const Factor& factor);
/// The source may read the target.
void assign(const Block& target, Expression source);
/// Quicker, for a source that does not.
void fill(const Block& target, const Expression& source);

/// A matrix of the library's own to work in.
class Array : public Block {
 public:
  Array() = default;
  /// Leaves the elements unspecified.
  Array(Backend& place, ElementType element, uword row_count, uword col_count);
  Array(Backend& place, const Expression& source);

  /// Keeps the memory alive. A user's matrix takes it over if nothing else refers to it.
  [[nodiscard]] const Expression& values() const { return leaf_; }

 private:
  Expression leaf_;
};

/// An expression's elements one after another, for a kernel or a library to read. A whole matrix, or whole
/// columns of one, is read where it is. A cube's slices lie side by side.
class Contiguous : public Block {
 public:
  Contiguous(Backend& place, const Expression& source);

  [[nodiscard]] uword count() const { return rows * cols; }
  /// In the source's shape.
  [[nodiscard]] const Expression& values() const { return values_; }
  /// Where a result of this size may go as the elements are read: over them, unless they are a matrix's own.
  [[nodiscard]] Array room() const { return copy_.is_empty() ? Array(*backend, type, rows, cols) : copy_; }

 private:
  Expression values_;
  Array copy_;
};

Array identity(Backend& backend, ElementType type, uword rows, uword cols);
/// A copy of any rectangle with zeros outside a triangle.
Array triangle_of(Backend& backend, const Expression& source, Triangle triangle);
void keep_triangle(const Block& a, Triangle triangle);
/// The matrix that a lower triangle stands for. A Hermitian one has a real diagonal.
Expression mirrored(const Expression& lower, bool is_hermitian);
Array indices_on(Backend& backend, const std::vector<uword>& indices);
/// Rounded to a real type.
Array column_on(Backend& backend, ElementType type, const std::vector<double>& numbers);
/// Row or column i of the result is number `order[i]` of the source.
Expression reordered(Expression source, uword axis, const Expression& order);
inline Expression reordered(Expression source, uword axis, const Array& order) {
  return reordered(std::move(source), axis, order.values());
}

/// The memory that a contiguous copy needs on the host.
std::size_t bytes_for_lapack(const Block& a);

/// The elements on the host, exactly.
std::vector<cx_double> numbers_of(const Expression& source);
std::vector<uword> indices_of(const Expression& source);

/// As `numbers_of` for a few, later. Making one only queues work, so the device goes on while the host does.
class Readback {
 public:
  Readback() = default;
  Readback(Backend& backend, const Expression& source);

  [[nodiscard]] std::vector<cx_double> numbers() const { return numbers_of(copy_); }

 private:
  Expression copy_;
};

inline double real_of(const Expression& one_element) { return numbers_of(one_element).front().real(); }
Expression scaled(const Expression& a, cx_double scale);

inline Expression adjoint(Expression a) { return graph::transpose(std::move(a), true); }
inline Expression diagonal_of(Expression a) { return graph::diagonal(std::move(a), 0, ""); }
/// Each row, or each column, times an element of a column.
inline Expression scale_rows(const Expression& a, Expression by) {
  return stretched(std::move(by), a.shape()) * a;
}
inline Expression scale_columns(const Expression& a, Expression by) {
  return a * stretched(graph::transpose(std::move(by), false), a.shape());
}

constexpr ElementType complex_type(ElementType type) { return promoted(type, ElementType::c32); }
constexpr double epsilon_of(ElementType type) {
  return part_type(type) == ElementType::f32 ? 0x1p-23 : 0x1p-52;
}

}  // namespace tatu::detail
