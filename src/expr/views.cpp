#include <algorithm>
#include <stdexcept>

#include "core/rounding.hpp"
#include "expr/build.hpp"

namespace tatu::detail {
namespace {

[[noreturn]] void throw_bad_range(const char* who) {
  throw std::out_of_range(std::string(who) + ": indices out of bounds or incorrectly used");
}

// The indices as a column, checked when they are used.
Expression checked_indices(Expression indices, uword limit) {
  const Shape shape = indices.shape();
  require(is_vector_or_empty(shape), "Mat::elem()", "given object must be a vector");
  return wrap(graph::vectorise(std::move(indices), 0), {shape.count(), 1}, Checked{limit, "Mat::elem()"});
}

}  // namespace

Window composed(const Window& inner, const Window& outer) {
  Window both = inner;
  for (std::size_t k = 0; k < 3; ++k) {
    const std::size_t middle = inner.axis[k];
    both.origin[k] += inner.step[k] * outer.origin[middle];
    both.step[k] *= outer.step[middle];
    both.axis[k] = outer.axis[middle];
  }
  return both;
}

Expression window(Expression a, const Shape& shape, const Window& selection) {
  const auto* inner = node_of(a).as<Window>();
  // What is repeated stays a node of its own: if it overlaps a target, that much is all there is to copy.
  if (inner == nullptr || shape.count() > a.shape().count()) return wrap(std::move(a), shape, selection);
  return wrap(node_of(a).operands[0], shape, composed(*inner, selection));
}

Expression stretched(Expression a, const Shape& shape) {
  if (a.shape() == shape) return a;
  Window selection;
  for (std::size_t axis = 0; axis < 3; ++axis) selection.step[axis] = a.shape()[axis] == 1 ? 0 : 1;
  return window(std::move(a), shape, selection);
}

const Expression& leaf_of(const Expression& view) {
  const Node& node = node_of(view);
  return node.as<Window>() || node.as<Gather>() ? leaf_of(node.operands[0]) : view;
}

Expression gather(Expression a, Expression indices) {
  const Shape shape = indices.shape();
  const ElementType type = a.type();
  const auto* selection = node_of(a).as<Window>();
  if (selection != nullptr && node_of(a).operand(0).as<Leaf>()) {
    // Index the matrix itself, so that an assignment has plain addresses to work with.
    const Expression& leaf = node_of(a).operands[0];
    Expression addresses = wrap(iota(leaf.shape(), Iota::index), a.shape(), *selection);
    return gather(leaf, gather(std::move(addresses), std::move(indices)));
  }
  return make(type, shape, Gather{}, std::move(a), std::move(indices));
}

Expression graph::box(Expression a, const span& rows, const span& cols, const span& slices, const char* who) {
  Shape origin{0, 0, 0};
  Shape size = a.shape();
  for (uword axis = 0; axis < 3; ++axis) {
    const span& along = axis == 0 ? rows : (axis == 1 ? cols : slices);
    if (along.whole) continue;
    if (!along.fits(size[axis])) throw_bad_range(who);
    origin[axis] = along.a;
    size[axis] = along.b - along.a + 1;
  }
  return box(std::move(a), origin, size, who);
}

Expression graph::box(Expression a, const Shape& origin, const Shape& size, const char* who) {
  for (uword axis = 0; axis < 3; ++axis) {
    if (origin[axis] > a.shape()[axis] || size[axis] > a.shape()[axis] - origin[axis]) throw_bad_range(who);
  }
  return window(std::move(a), size,
                {.origin = {signed_of(origin.rows), signed_of(origin.cols), signed_of(origin.slices)}});
}

Expression graph::head(Expression a, uword axis, uword count, const char* who) {
  Shape size = a.shape();
  size[axis] = count;
  return box(std::move(a), {0, 0, 0}, size, who);
}

Expression graph::tail(Expression a, uword axis, uword count, const char* who) {
  Shape origin{0, 0, 0};
  Shape size = a.shape();
  origin[axis] = size[axis] - count;
  size[axis] = count;
  return box(std::move(a), origin, size, who);
}

Expression graph::diagonal(Expression a, sword k, const char* who) {
  const uword row = k < 0 ? magnitude(k) : 0;
  const uword col = k > 0 ? static_cast<uword>(k) : 0;
  if (Expression terms = k == 0 ? diagonal_terms(a) : Expression())
    return reduce(Statistic::sum, std::move(terms), 1, 2);
  const Shape shape = a.shape();
  if ((row > 0 && row >= shape.rows) || (col > 0 && col >= shape.cols)) {
    throw std::out_of_range(std::string(who) + ": requested diagonal out of bounds");
  }
  return window(std::move(a), {std::min(shape.rows - row, shape.cols - col), 1},
                {.origin = {signed_of(row), signed_of(col), 0}, .axis = {0, 0, 2}});
}

Expression graph::elements(Expression a, Expression indices) {
  Expression checked = checked_indices(std::move(indices), a.shape().count());
  return gather(std::move(a), std::move(checked));
}

Expression graph::indexed(Expression a, Expression rows, Expression cols, Expression slices) {
  std::array chosen = {std::move(rows), std::move(cols), std::move(slices)};
  const Shape source = a.shape();
  Shape shape = source;
  for (uword axis = 0; axis < 3; ++axis) {
    if (chosen[axis]) shape[axis] = chosen[axis].shape().count();
  }
  require_countable(shape, a.type());
  const auto coordinate = [&](std::uint8_t axis) {
    if (!chosen[axis]) return iota(shape, axis);
    return window(checked_indices(chosen[axis], source[axis]), shape,
                  {.step = {1, 0, 0}, .axis = {axis, 0, 0}});
  };
  Expression column = source.slices == 1 && !chosen[2]
                          ? coordinate(1)
                          : coordinate(1) + coordinate(2) * index_number(source.cols);
  return gather(std::move(a), coordinate(0) + std::move(column) * index_number(source.rows));
}

Expression graph::broadcast(Expression part, const Shape& shape, uword axis) {
  Shape expected = shape;
  expected[axis] = 1;
  if (part.shape() != expected) {
    throw std::logic_error(std::string(std::array{"each_row()", "each_col()", "each_slice()"}[axis]) +
                           ": incompatible size; expected " + text_of(expected) + ", got " +
                           text_of(part.shape()));
  }
  return stretched(std::move(part), shape);
}

Expression graph::reshaped(Expression a, const Shape& shape) {
  if (a.shape() == shape) return a;
  if (node_of(a).as<Reshape>()) return reshaped(node_of(a).operands[0], shape);
  return wrap(std::move(a), shape, Reshape{});
}

}  // namespace tatu::detail
