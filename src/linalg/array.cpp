#include "linalg/array.hpp"

#include <algorithm>
#include <cstring>

#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

Expression masked(const Expression& a, Triangle triangle) {
  const Function is_kept = triangle == Triangle::upper ? Function::less_equal : Function::greater_equal;
  return graph::where(graph::map(is_kept, iota(a.shape(), 0), iota(a.shape(), 1)), a, number(a.type(), 0));
}

template <class T>
Array column_of(Backend& backend, const std::vector<T>& elements) {
  Array column(backend, element_type_of<T>(), elements.size(), 1);
  if (!elements.empty()) backend.upload(column.address(), elements.data(), elements.size() * sizeof(T));
  return column;
}

}  // namespace

Expression values_of(const Block& block) {
  const auto borrowed = [&](const Shape& shape) {
    return leaf_for(Buffer(*block.backend, block.handle, shape.count() * size_of(block.type)), block.type,
                    shape);
  };
  const Shape shape{block.rows, block.cols};
  if (block.offset == 0 && block.is_contiguous()) return borrowed(shape);
  const Strides origin{static_cast<std::int64_t>(block.offset % block.pitch),
                       static_cast<std::int64_t>(block.offset / block.pitch), 0};
  return window(borrowed({block.pitch, (block.offset + block.span()) / block.pitch + 1}), shape,
                {.origin = origin});
}

Expression values_of(const Factor& factor) {
  Expression values = values_of(factor.block);
  if (!factor.is_transposed()) return values;
  return graph::transpose(std::move(values), factor.transpose == Transpose::conjugate);
}

void assign(const Block& target, Expression source) {
  if (!target.is_empty()) graph::update(values_of(target), Function::assign, std::move(source));
}

void fill(const Block& target, const Expression& source) {
  if (target.offset != 0 || !target.is_contiguous() || is_scalar(source)) return assign(target, source);
  evaluate(source, *target.backend, target.handle);
}

std::size_t bytes_for_lapack(const Block& a) {
  // OpenBLAS 0.3.21's complex gemv reads one element too many, down a column or along a row.
  const uword spare = is_complex(a.type) && !a.is_empty() ? (a.cols > 1 ? a.rows : 1) : 0;
  return (a.rows * a.cols + spare) * size_of(a.type);
}

Array::Array(Backend& place, ElementType element, uword row_count, uword col_count)
    : Block{&place, element, nullptr, 0, row_count, col_count, std::max<uword>(row_count, 1)} {
  place.require(type);
  require_countable({rows, cols}, type);
  Buffer buffer(place, place.is_host() ? bytes_for_lapack(*this) : rows * cols * size_of(type));
  buffer.grow(rows * cols * size_of(type));
  handle = buffer.handle();
  leaf_ = leaf_for(std::move(buffer), type, {rows, cols});
}

Array::Array(Backend& place, const Expression& source)
    : Array(place, source.type(), source.shape().rows, source.shape().cols) {
  if (!is_empty()) evaluate(source, place, handle);
}

Contiguous::Contiguous(Backend& place, const Expression& source) : values_(source) {
  const Shape& shape = source.shape();
  const Shape flat{shape.rows, shape.cols * shape.slices};
  const Node& whole = without_reshape(node_of(source));
  Planner planner(whole, &place);
  const bool is_here = shape.count() != 0 && &planner.backend() == &place;
  if (const auto block = is_here ? planner.contiguous_block(whole) : std::nullopt) {
    static_cast<Block&>(*this) =
        Block::packed(place, block->type, block->handle, flat.rows, flat.cols, block->offset);
    return;
  }
  copy_ = Array(place, graph::reshaped(source, flat));
  static_cast<Block&>(*this) = copy_;
  values_ = graph::reshaped(copy_.values(), shape);
}

Array identity(Backend& backend, ElementType type, uword rows, uword cols) {
  Array result(backend, filled(type, {rows, cols}));
  if (!result.is_empty()) graph::update(diagonal_of(result.values()), Function::assign, number(type, 1));
  return result;
}

Array triangle_of(Backend& backend, const Expression& source, Triangle triangle) {
  if (!backend.is_host()) return {backend, masked(source, triangle)};
  Array copy(backend, source);
  keep_triangle(copy, triangle);
  return copy;
}

void keep_triangle(const Block& a, Triangle triangle) {
  if (a.is_empty()) return;
  if (!a.backend->is_host()) return assign(a, masked(values_of(a), triangle));
  // A mask would cost a small factorisation a third of its time.
  for (uword col = 0; col < a.cols; ++col) {
    const uword first = triangle == Triangle::upper ? std::min(col + 1, a.rows) : 0;
    const uword end = triangle == Triangle::upper ? a.rows : std::min(col, a.rows);
    std::memset(a.from(first, col).pointer(), 0, (end - first) * size_of(a.type));
  }
}

Expression mirrored(const Expression& lower, bool is_hermitian) {
  Expression whole = graph::symmetric(lower, false, is_hermitian);
  if (!is_hermitian || !is_complex(lower.type())) return whole;
  return graph::where(is_on_diagonal(lower.shape()), graph::map(Function::real, lower), std::move(whole));
}

Array indices_on(Backend& backend, const std::vector<uword>& indices) { return column_of(backend, indices); }

Array column_on(Backend& backend, ElementType type, const std::vector<double>& numbers) {
  return type == ElementType::f64 ? column_of(backend, numbers)
                                  : column_of(backend, std::vector<float>(numbers.begin(), numbers.end()));
}

Expression reordered(Expression source, uword axis, const Expression& order) {
  Shape shape = source.shape();
  const Expression pitch = index_number(shape.rows);
  shape[axis] = order.shape().rows;
  const Expression chosen = stretched(axis == 0 ? order : adjoint(order), shape);
  return gather(std::move(source),
                axis == 0 ? chosen + iota(shape, 1) * pitch : iota(shape, 0) + chosen * pitch);
}

std::vector<cx_double> numbers_of(const Expression& source) {
  return with_field(source.type(), [&]<class T>(T) {
    std::vector<T> elements(source.shape().count());
    graph::read(source, elements.data());
    return std::vector<cx_double>(elements.begin(), elements.end());
  });
}

std::vector<uword> indices_of(const Expression& source) {
  std::vector<uword> indices(source.shape().count());
  graph::read(source, indices.data());
  return indices;
}

Readback::Readback(Backend& backend, const Expression& source) {
  Buffer buffer(backend, backend.result_pool(), source.shape().count() * size_of(source.type()));
  evaluate(source, backend, buffer.handle());
  copy_ = leaf_for(std::move(buffer), source.type(), source.shape());
}

Expression scaled(const Expression& a, cx_double scale) {
  if (scale == 1.0) return a;
  return graph::scalar(a.type(),
                       {scalar_of(a.type(), scale.real()).real, scalar_of(a.type(), scale.imag()).real}) *
         a;
}

}  // namespace tatu::detail
