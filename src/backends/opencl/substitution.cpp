#include "backends/opencl/substitution.hpp"

#include <string>

#include "backend/jit/sources.hpp"
#include "core/rounding.hpp"

namespace tatu::detail::opencl {
namespace {

constexpr uword sides_per_group = 8;

KernelSource source_for(ElementType type) {
  const std::string real = part_type(type) == ElementType::f32 ? "float" : "double";
  return {"triangular",
          "#define tatu_real " + real + "\n#define tatu_element " + real + (is_complex(type) ? "2" : "") +
              "\n#define TATU_IS_COMPLEX " + (is_complex(type) ? "1" : "0") + "\n#define TATU_SIDES " +
              std::to_string(sides_per_group) + '\n' + std::string(kernel_file("triangular.cl"))};
}

}  // namespace

void Substitution::solve(Side side, const Triangular& t, const Block& b) {
  // A solve on the right is that of the transposes on the left, and an upper triangle is a lower one
  // backwards.
  const bool is_left = side == Side::left;
  const Block& matrix = t.matrix.block;
  std::array<Bits, 10> arguments = {matrix.offset,
                                    1,
                                    matrix.pitch,
                                    b.offset,
                                    1,
                                    b.pitch,
                                    matrix.rows,
                                    is_left ? b.cols : b.rows,
                                    t.has_unit_diagonal,
                                    t.matrix.transpose == Transpose::conjugate};
  auto& [t_first, t_down, t_across, x_first, x_down, x_across, rows, sides, is_unit, is_conjugated] =
      arguments;
  if (t.matrix.is_transposed() == is_left) std::swap(t_down, t_across);
  if (!is_left) std::swap(x_down, x_across);
  if (t.acts_as_lower() != is_left) {
    t_first += (rows - 1) * (t_down + t_across);
    x_first += (rows - 1) * x_down;
    for (Bits* stride : {&t_down, &t_across, &x_down}) *stride = Bits{0} - *stride;
  }
  std::array buffers = {matrix.handle, b.handle};
  const std::size_t threads = divide_up(sides, sides_per_group) * most_rows();

  const std::scoped_lock lock(mutex_);
  auto& kernel = kernels_[static_cast<std::size_t>(b.type)];
  if (!kernel) kernel = backend_.build(source_for(b.type));
  backend_.with_queue([&](void*) { kernel->launch(threads, buffers, arguments, unknown_points); });
}

}  // namespace tatu::detail::opencl
