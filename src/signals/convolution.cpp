// Convolution by direct sums. Through Fourier transforms every result would err as much as the largest, and
// one NaN would reach them all.

#include <algorithm>

#include "linalg/input.hpp"
#include "signals/loops.hpp"
#include "tatu/detail/signals.hpp"

namespace tatu::detail::signals {
namespace {

// Kernels run down the columns. Shorter ones are turned into rows, if those are longer.
constexpr uword shortest_column = 8;

// With `is_row`, the operands are columns and the result is to be a row.
Expression convolved(Backend& backend, const Expression& a, const Expression& b, bool is_full, bool is_row) {
  const ElementType type = a.type();
  if (a.shape().count() == 0 || b.shape().count() == 0) return Array(backend, type, 0, 0).values();
  if (size_of(type) < 4) {
    return cast(convolved(backend, cast(a, ElementType::u32), cast(b, ElementType::u32), is_full, is_row),
                type);
  }
  const Shape size =
      is_full ? Shape{a.shape().rows + b.shape().rows - 1, a.shape().cols + b.shape().cols - 1} : a.shape();
  if (size.rows < std::min(shortest_column, size.cols)) {
    const auto turned = [](const Expression& x) { return graph::transpose(x, false); };
    return turned(convolved(backend, turned(a), turned(b), is_full, false));
  }
  const bool is_a_longer = a.shape().count() > b.shape().count();
  const Contiguous signal(backend, is_a_longer ? a : b);
  const Contiguous filter(backend, is_a_longer ? b : a);
  const Array result(backend, type, is_row ? 1 : size.rows, is_row ? size.rows : size.cols);
  const Block columns = Block::packed(backend, type, result.handle, size.rows, size.cols);
  run(Convolution{signal, filter, columns,
                  is_full ? Shape{0, 0} : Shape{b.shape().rows / 2, b.shape().cols / 2}});
  return result.values();
}

// With nothing to sum, "same" still has the size of `a`.
bool is_all_zeros(const Expression& a, const Expression& b, bool is_full) {
  return !is_full && (a.shape().count() == 0 || b.shape().count() == 0);
}

}  // namespace

Expression conv(const Expression& a, const Expression& b, std::string_view shape, bool is_row) {
  const bool is_full = linalg::is_option(shape, "full", "same", "conv()");
  for (const Shape& size : {a.shape(), b.shape()})
    require(is_vector_or_empty(size), "conv()", "given object must be a vector");
  Backend& backend = device_of({a, b});
  if (is_all_zeros(a, b, is_full)) return Array(backend, filled(a.type(), a.shape())).values();
  return convolved(backend, graph::vectorise(a, 0), graph::vectorise(b, 0), is_full,
                   is_row || a.shape().cols != 1);
}

Expression conv2(const Expression& a, const Expression& b, std::string_view shape) {
  const bool is_full = linalg::is_option(shape, "full", "same", "conv2()");
  Backend& backend = device_of({a, b});
  if (is_all_zeros(a, b, is_full)) return Array(backend, filled(a.type(), a.shape())).values();
  return convolved(backend, a, b, is_full, false);
}

}  // namespace tatu::detail::signals
