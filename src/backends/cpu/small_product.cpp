#include "backends/cpu/small_product.hpp"

#include "backends/cpu/cpu_backend.hpp"

namespace tatu::detail::cpu {
namespace {

Grid grid_of(const Factor& factor) {
  const auto [down, across] = factor.strides();
  return {factor.block.pointer<std::byte>(), static_cast<std::int64_t>(down),
          static_cast<std::int64_t>(across)};
}

}  // namespace

bool try_multiply_small(const Multiplication& work) {
  const Block& c = work.c;
  if (!is_real(c.type) || !SmallProduct::suits(c.rows, c.cols, work.a.cols())) return false;
  const Steps& steps = static_cast<const CpuBackend*>(c.backend)->steps();
  for (uword slice = 0; slice < work.slices; ++slice) {
    const Multiplication one = work.slice(slice);
    steps.multiply[size_of(c.type) / 8]({grid_of({one.c}), grid_of(one.a), grid_of(one.b), c.rows, c.cols,
                                         work.a.cols(), work.alpha.real(), work.beta.real()});
  }
  return true;
}

}  // namespace tatu::detail::cpu
