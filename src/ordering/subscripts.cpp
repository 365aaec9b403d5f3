// Between column-major indices and the subscripts of each.

#include "ordering/ordering.hpp"

namespace tatu::detail::ordering {
namespace {

// A value for each row of a matrix of subscripts.
Expression by_axis(const Shape& subscripts, uword first, uword second, uword third) {
  const Expression axis = iota(subscripts, 0);
  return graph::where(graph::map(Function::equal, axis, index_number(0)), index_number(first),
                      graph::where(graph::map(Function::equal, axis, index_number(1)), index_number(second),
                                   index_number(third)));
}

bool are_all_below(const Expression& a, const Expression& limits) {
  return all_of(graph::map(Function::less, a, limits));
}

}  // namespace

std::array<uword, 3> ind2sub(const Shape& shape, uword index) {
  require_countable(shape, ElementType::u8);
  require(index < shape.count(), "ind2sub()", "index out of range");
  return {index % shape.rows, index / shape.rows % shape.cols, index / shape.rows / shape.cols};
}

Expression ind2sub(const Shape& shape, uword dims, const Expression& indices) {
  require_countable(shape, ElementType::u8);
  require_vector(indices, "ind2sub()", "indices");
  const Contiguous given(device_of({indices}), turned(flat(indices), 1));
  require(are_all_below(given.values(), index_number(shape.count())), "ind2sub()", "index out of range");
  // What is left of the indices is stored, since a division is slow.
  const auto divide = [&](Expression& rest, uword extent) {
    const Expression whole = std::exchange(rest, Array(*given.backend, rest / index_number(extent)).values());
    return whole - rest * index_number(extent);
  };
  Expression rest = given.values();
  const Expression rows = divide(rest, shape.rows);
  if (dims == 2) return graph::join(0, {rows, rest});
  const Expression cols = divide(rest, shape.cols);
  return graph::join(0, {rows, cols, rest});
}

uword sub2ind(const Shape& shape, uword row, uword col, uword slice) {
  require_countable(shape, ElementType::u8);
  require(row < shape.rows && col < shape.cols && slice < shape.slices, "sub2ind()",
          "subscript out of range");
  return row + (col + slice * shape.cols) * shape.rows;
}

Expression sub2ind(const Shape& shape, uword dims, const Expression& subscripts) {
  require_countable(shape, ElementType::u8);
  const Shape& size = subscripts.shape();
  require(size.rows == dims, "sub2ind()", "matrix of subscripts must have " + std::to_string(dims) + " rows");
  const Contiguous given(device_of({subscripts}), subscripts);
  require(are_all_below(given.values(), by_axis(size, shape.rows, shape.cols, shape.slices)), "sub2ind()",
          "subscript out of range");
  return flat(reduce_axes(
      Reducer::sum, given.values() * by_axis(size, 1, shape.rows, shape.rows * shape.cols), down_columns));
}

}  // namespace tatu::detail::ordering
