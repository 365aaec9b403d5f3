#include <algorithm>
#include <stdexcept>

#include "expr/build.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

using enum Function;

constexpr std::array axis_names = {"rows", "cols", "slices"};

Expression range_of(Expression a, uword axis, uword first, uword count) {
  return graph::head(graph::tail(a, axis, a.shape()[axis] - first, ""), axis, count, "");
}

// The coordinates along an axis, which start again after each copy of `source`.
Expression cycling(const Shape& shape, const Shape& source, std::uint8_t axis) {
  const Expression place = iota(shape, axis);
  const Expression period = index_number(source[axis]);
  return shape[axis] == source[axis] ? place : place - place / period * period;
}

// `source` at the given row and column, for each element.
Expression at(Expression source, Expression row, Expression col) {
  const uword rows = source.shape().rows;
  return gather(std::move(source), std::move(row) + std::move(col) * index_number(rows));
}

Shape scaled(const Expression& a, uword row_copies, uword col_copies) {
  const Shape shape{checked_product(a.shape().rows, row_copies), checked_product(a.shape().cols, col_copies)};
  require_countable(shape, a.type());
  return shape;
}

// The parts must agree in their other extents.
Expression concatenate(uword axis, Shape shape, const std::vector<Expression>& parts) {
  Assemble whole;
  shape[axis] = 0;
  for (const Expression& part : parts) {
    Shape origin{0, 0, 0};
    origin[axis] = std::exchange(shape[axis], checked_sum(shape[axis], part.shape()[axis]));
    if (part.shape().count() != 0) whole.pieces.push_back({part, origin});
  }
  const ElementType type = parts.front().type();
  require_countable(shape, type);
  if (whole.pieces.empty()) return filled(type, shape);
  return whole.pieces.size() == 1 ? whole.pieces.front().source : make(type, shape, std::move(whole));
}

// Column minus row, plus the number of rows so that it is never negative.
Expression diagonal_number(const Shape& shape) {
  return iota(shape, 1) + index_number(shape.rows) - iota(shape, 0);
}

// Zeros but where `is_kept`.
Expression structured(Structure structure, Expression is_kept, Expression a) {
  Expression zero = graph::scalar(a.type(), {});
  const Shape shape = a.shape();
  return make(zero.type(), shape, Map{select, structure}, std::move(is_kept), std::move(a), std::move(zero));
}

Expression column_of(Expression a, std::string_view who) {
  require(is_vector_or_empty(a.shape()), who, "given object must be a vector");
  return graph::vectorise(std::move(a), 0);
}

// The indices as a column on the device of `beside`. An `Array` would slow a small statement.
Expression uploaded(std::span<const uword> indices, const Expression& beside) {
  Buffer buffer(Planner(node_of(beside)).backend(), indices.size_bytes());
  if (!indices.empty()) buffer.backend()->upload({buffer.handle()}, indices.data(), buffer.bytes());
  return leaf_for(std::move(buffer), ElementType::u64, {indices.size(), 1});
}

}  // namespace

Expression is_in_triangle(const Shape& shape, bool is_upper, sword k) {
  return graph::map(is_upper ? greater_equal : less_equal, diagonal_number(shape),
                    index_number(shape.rows + static_cast<uword>(k)));
}

Expression graph::transpose(Expression a, bool conjugate) {
  const Shape shape{a.shape().cols, a.shape().rows, a.shape().slices};
  if (conjugate && is_complex(a.type())) a = map(conj, std::move(a));
  return window(std::move(a), shape, {.axis = {1, 0, 2}});
}

Expression graph::permute(Expression a, const Shape& order) {
  require(
      std::ranges::is_permutation(std::array{order[0], order[1], order[2]}, std::array<uword, 3>{0, 1, 2}),
      "permute()", "the dimensions must be 0, 1 and 2 in some order");
  Shape shape;
  Window selection;
  for (std::uint8_t axis = 0; axis < 3; ++axis) {
    shape[axis] = a.shape()[order[axis]];
    selection.axis[order[axis]] = axis;
  }
  return window(std::move(a), shape, selection);
}

Expression graph::reshape(Expression a, const Shape& shape) {
  require_countable(shape, a.type());
  if (a.shape().count() != shape.count()) a = resize(vectorise(std::move(a), 0), {shape.count(), 1});
  return reshaped(std::move(a), shape);
}

Expression graph::resize(Expression a, const Shape& shape) {
  require_countable(shape, a.type());
  Shape kept;
  for (uword axis = 0; axis < 3; ++axis) kept[axis] = std::min(shape[axis], a.shape()[axis]);
  if (kept.count() == 0) return filled(a.type(), shape);
  if (kept != a.shape()) a = box(std::move(a), {0, 0, 0}, kept, "");
  if (kept == shape) return a;
  // Each axis that grows adds one box of zeros.
  Assemble whole{{{a, {0, 0, 0}}}};
  for (uword axis = 0; axis < 3; ++axis) {
    Shape origin{0, 0, 0};
    origin[axis] = kept[axis];
    kept[axis] = shape[axis] - origin[axis];
    if (kept.count() != 0) whole.pieces.push_back({filled(a.type(), kept), origin});
    kept[axis] = shape[axis];
  }
  return make(a.type(), shape, std::move(whole));
}

Expression graph::vectorise(Expression a, uword dim) {
  require_dim(dim, 2, "vectorise()");
  const uword count = a.shape().count();
  return dim == 0 ? reshaped(std::move(a), {count, 1}) : reshaped(transpose(std::move(a), false), {1, count});
}

Expression graph::flattened(Expression a) {
  const auto [rows, cols, slices] = a.shape();
  if (slices == 1) return a;
  require(rows == 1 || cols == 1 || a.shape() == Shape{0, 0, 0}, "copy into matrix",
          "can't interpret cube with dimensions " + text_of(a.shape()) +
              " as a matrix; one of the dimensions must be 1");
  return reshaped(std::move(a), {cols == 1 ? rows : cols, slices});
}

Expression graph::as_vector(Expression a, bool is_row) {
  const Shape shape = a.shape();
  require(shape.count() == 0 || shape.count() == std::max({shape.rows, shape.cols, shape.slices}),
          "conv_to()", "given object can't be interpreted as a vector");
  return reshaped(std::move(a), is_row ? Shape{1, shape.count()} : Shape{shape.count(), 1});
}

Expression graph::repmat(Expression a, uword row_copies, uword col_copies) {
  const Shape shape = scaled(a, row_copies, col_copies);
  const Shape source = a.shape();
  if ((source.rows == 1 || row_copies == 1) && (source.cols == 1 || col_copies == 1))
    return stretched(std::move(a), shape);
  // Copies along one axis are a further axis, which needs no indices.
  if (row_copies == 1 || col_copies == 1) {
    const Shape one = row_copies == 1 ? Shape{source.count(), 1} : Shape{source.rows, 1, source.cols};
    const Shape all{one.rows, row_copies * col_copies, one.slices};
    return reshaped(stretched(reshaped(std::move(a), one), all), shape);
  }
  return at(std::move(a), cycling(shape, source, 0), cycling(shape, source, 1));
}

Expression graph::repcube(Expression a, const Shape& copies) {
  const Shape source = a.shape();
  Shape shape;
  for (uword axis = 0; axis < 3; ++axis) shape[axis] = checked_product(source[axis], copies[axis]);
  require_countable(shape, a.type());
  if (source.slices == 1) return stretched(repmat(std::move(a), copies.rows, copies.cols), shape);
  return at(std::move(a), cycling(shape, source, 0),
            cycling(shape, source, 1) + cycling(shape, source, 2) * index_number(source.cols));
}

Expression graph::repelem(Expression a, uword row_copies, uword col_copies) {
  const Shape shape = scaled(a, row_copies, col_copies);
  return at(std::move(a), iota(shape, 0) / index_number(row_copies),
            iota(shape, 1) / index_number(col_copies));
}

Expression graph::join(uword axis, std::initializer_list<Expression> parts) {
  // A matrix of 0x0, or a cube without elements, fits anything.
  std::vector<Expression> joined;
  for (const Expression& part : parts) {
    if (axis == 2 ? part.shape().count() != 0 : part.shape() != Shape{}) joined.push_back(part);
  }
  if (joined.empty()) return filled(parts.begin()->type(), {0, 0, axis == 2 ? 0U : 1U});
  for (const Expression& part : joined) {
    Shape expected = joined.front().shape();
    expected[axis] = part.shape()[axis];
    if (part.shape() != expected)
      throw_incompatible(std::array{"join_cols()", "join_rows()", "join_slices()"}[axis],
                         joined.front().shape(), part.shape());
  }
  return concatenate(axis, joined.front().shape(), joined);
}

Expression graph::insert(Expression a, uword axis, uword index, Expression part) {
  const std::string who = std::string("insert_") + axis_names[axis] + "()";
  const uword extent = a.shape()[axis];
  if (index > extent) out_of_bounds(who.c_str());
  const auto is_blank = [](const Shape& shape) { return shape.rows == 0 && shape.cols == 0; };
  if (is_blank(part.shape())) return a;
  if (is_blank(a.shape())) return part;
  Shape expected = a.shape();
  expected[axis] = part.shape()[axis];
  if (part.shape() != expected) throw std::out_of_range(who + ": given object has an incompatible size");
  return concatenate(
      axis, expected,
      {range_of(a, axis, 0, index), std::move(part), range_of(a, axis, index, extent - index)});
}

Expression graph::insert_zeros(Expression a, uword axis, uword index, uword count) {
  Shape shape = a.shape();
  shape[axis] = count;
  Expression zeros = filled(a.type(), shape);
  return insert(std::move(a), axis, index, std::move(zeros));
}

Expression graph::shed(Expression a, uword axis, uword first, uword last) {
  const uword extent = a.shape()[axis];
  if (first > last || last >= extent) out_of_bounds((std::string("shed_") + axis_names[axis] + "()").c_str());
  return concatenate(axis, a.shape(),
                     {range_of(a, axis, 0, first), range_of(a, axis, last + 1, extent - last - 1)});
}

Expression graph::shed(Expression a, uword axis, const Expression& indices) {
  // The result's size depends on the values, so the host needs them.
  const std::string who = std::string("shed_") + axis_names[axis] + "()";
  std::vector<uword> unwanted(indices.shape().count());
  read(column_of(indices, who), unwanted.data());
  std::vector<bool> goes(a.shape()[axis]);
  for (const uword index : unwanted) {
    if (index >= goes.size()) out_of_bounds(who.c_str());
    goes[index] = true;
  }
  std::vector<uword> kept;
  for (uword index = 0; index < goes.size(); ++index) {
    if (!goes[index]) kept.push_back(index);
  }
  std::array<Expression, 3> chosen;
  chosen[axis] = uploaded(kept, a);
  return indexed(std::move(a), chosen[0], chosen[1], chosen[2]);
}

Expression graph::reverse(Expression a, uword dim) {
  require_dim(dim, 2, "reverse()");
  const Shape shape = a.shape();
  Window selection;
  selection.origin[dim] = static_cast<std::int64_t>(shape[dim]) - 1;
  selection.step[dim] = -1;
  return window(std::move(a), shape, selection);
}

Expression graph::circshift(Expression a, sword amount, uword dim) {
  require_dim(dim, 2, "circshift()");
  const Shape shape = a.shape();
  if (shape.count() == 0) return a;
  if (magnitude(amount) >= shape[dim]) throw std::out_of_range("circshift(): shift amount out of bounds");
  // An index that has wrapped below 0 is the larger of the two.
  const Expression ahead = iota(shape, static_cast<std::uint8_t>(dim)) +
                           index_number(amount > 0 ? shape[dim] - magnitude(amount) : magnitude(amount));
  const Expression moved = map(min, ahead, ahead - index_number(shape[dim]));
  return dim == 0 ? at(std::move(a), moved, iota(shape, 1)) : at(std::move(a), iota(shape, 0), moved);
}

Expression graph::diagmat(Expression a, sword k) {
  Shape shape = a.shape();
  if (shape.count() == 0) return filled(a.type(), {});
  if (k == 0 && shape.rows == shape.cols && node_of(a).as<Product>()) {
    a = diagonal(std::move(a), 0, "");
    shape = a.shape();
  }
  if (is_vector(shape)) {
    // Each row repeats one element, once the vector is padded to where its diagonal starts.
    const uword side = checked_sum(shape.count(), magnitude(k));
    a = insert_zeros(vectorise(std::move(a), 0), 0, k < 0 ? 0 : shape.count(), magnitude(k));
    shape = {side, side};
    require_countable(shape, a.type());
    a = stretched(std::move(a), shape);
  }
  diagonal(a, k, "diagmat()");  // Checks that there is one.
  return structured(
      k == 0 && shape.rows == shape.cols ? Structure::diagonal : Structure::general,
      map(Function::equal, diagonal_number(shape), index_number(shape.rows + static_cast<uword>(k))),
      std::move(a));
}

Expression graph::diags(Expression values, const Expression& diagonals, const Shape& shape) {
  const uword count = values.shape().cols;
  std::vector<sword> numbers(diagonals.shape().count());
  read(column_of(diagonals, "diags()"), numbers.data());
  require(numbers.size() == count, "diags()", "there must be a column of values for each diagonal");
  require_countable(shape, values.type());
  Expression zeros = filled(values.type(), shape);
  for (const sword k : numbers) diagonal(zeros, k, "diags()");  // Checks that there is one.
  if (shape.count() == 0) return zeros;
  // The column of values for each `diagonal_number`. Those that were not named get a further one of zeros.
  std::vector<uword> columns(checked_sum(shape.rows, shape.cols), count);
  for (uword col = 0; col < count; ++col) columns[shape.rows + static_cast<uword>(numbers[col])] = col;
  Expression column = gather(uploaded(columns, values), diagonal_number(shape));
  return at(resize(std::move(values), {shape.cols, count + 1}), iota(shape, 1), std::move(column));
}

Expression graph::triangle(Expression a, bool is_upper, sword k) {
  const std::string_view who = is_upper ? "trimatu()" : "trimatl()";
  require_square(a, who);
  const Shape shape = a.shape();
  if (k != 0 && magnitude(k) >= shape.rows)
    throw std::out_of_range(std::string(who) + ": requested diagonal is out of bounds");
  const Structure side = is_upper ? Structure::upper : Structure::lower;
  return structured(k == 0 ? side : Structure::general, is_in_triangle(shape, is_upper, k), std::move(a));
}

Expression graph::symmetric(Expression a, bool from_upper, bool conjugate) {
  require_square(a, from_upper ? "symmatu()" : "symmatl()");
  return where(map(from_upper ? less_equal : greater_equal, iota(a.shape(), 0), iota(a.shape(), 1)), a,
               transpose(a, conjugate));
}

Expression graph::kron(Expression a, Expression b) {
  const Shape of_a = a.shape();
  const Shape of_b = b.shape();
  return repelem(std::move(a), of_b.rows, of_b.cols) * repmat(std::move(b), of_a.rows, of_a.cols);
}

Expression graph::toeplitz(Expression column, Expression row) {
  column = column_of(std::move(column), "toeplitz()");
  row = column_of(std::move(row), "toeplitz()");
  const Shape shape{column.shape().rows, row.shape().rows};
  require_countable(shape, column.type());
  const Expression i = iota(shape, 0);
  const Expression j = iota(shape, 1);
  const Expression nearer = map(min, i, j);
  return where(map(greater_equal, i, j), gather(std::move(column), i - nearer),
               gather(std::move(row), j - nearer));
}

Expression graph::circ_toeplitz(Expression column) {
  if (column.shape().rows == 1 && column.shape().cols > 1)
    return transpose(circ_toeplitz(vectorise(std::move(column), 0)), false);
  column = column_of(std::move(column), "circ_toeplitz()");
  const Shape shape{column.shape().rows, column.shape().rows};
  require_countable(shape, column.type());
  const Expression below = iota(shape, 0) - iota(shape, 1);
  return gather(std::move(column), map(min, below, below + index_number(shape.rows)));
}

Expression graph::cross(const Expression& a, const Expression& b) {
  require(a.shape().count() == 3 && b.shape().count() == 3, "cross()", "each vector must have 3 elements");
  const auto twice = [](const Expression& v) { return reshaped(stretched(vectorise(v, 0), {3, 2}), {6, 1}); };
  const auto from = [](const Expression& v, std::int64_t first) {
    return window(v, {3, 1}, {.origin = {first, 0, 0}});
  };
  const Expression u = twice(a);
  const Expression v = twice(b);
  return reshaped(from(u, 1) * from(v, 2) - from(u, 2) * from(v, 1), a.shape());
}

}  // namespace tatu::detail
