// Scalar draws. They take the same path as matrices, and a run of like calls is computed in batches.

#include <array>

#include "backend/registry.hpp"
#include "core/element_type.hpp"
#include "expr/generators.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

constexpr std::uint64_t longest_batch = 256;

/// The scalars that one thread would get at a run of positions, for one distribution.
class Batch {
 public:
  Bits next(ElementType type, Generator::Kind kind, const distr_param& parameters, Engine engine) {
    if (!prepared_ || type != type_ || engine != start_.engine || parameters.given != parameters_.given ||
        !parameters.a.is(parameters_.a) || !parameters.b.is(parameters_.b)) {
      sampler_ = make_sampler(kind, parameters, type, engine);
      prepared_ = true;
      type_ = type;
      parameters_ = parameters;
      start_.engine = engine;
      blocks_ = 0;
      stride_ = block_bytes / size_of(sampler_.type) * size_of(type);
    }
    const Cursor cursor = take_blocks(engine, traits_of(engine).row_blocks);
    if (cursor.seed != start_.seed || cursor.position - start_.position >= blocks_) refill(cursor);
    // The bytes above a narrow element are its neighbours, which `from_bits` ignores.
    Bits bits = 0;
    std::memcpy(&bits, &values_[(cursor.position - start_.position) * stride_], sizeof(bits));
    return bits;
  }

 private:
  // Doubling keeps the waste small when the parameters change often.
  [[gnu::noinline]] void refill(const Cursor& cursor) {
    const std::uint64_t blocks = blocks_ == 0 ? 1 : std::min(2 * blocks_, longest_batch);
    blocks_ = 0;
    evaluate(drawn(sampler_, cursor, type_, {blocks * stride_ / size_of(type_), 1}), host_backend(),
             values_.data());
    start_ = cursor;
    blocks_ = blocks;
  }

  bool prepared_ = false;
  ElementType type_{};
  distr_param parameters_;
  Sampler sampler_{};
  std::size_t stride_ = 0;  // The bytes of the elements that one block gives.
  Cursor start_;
  std::uint64_t blocks_ = 0;
  alignas(64) std::array<std::byte, longest_batch * 4 * sizeof(Bits)> values_{};
};

// cuRAND cannot go back, so it draws exactly one element, on the current device.
[[gnu::noinline]] Bits draw_with_curand(ElementType type, const Generator& generator) {
  Bits bits = 0;
  with_generated(generator, type, {1, 1}, current_backend(),
                 [&](const Expression& draw) { graph::read(draw, &bits); });
  return bits;
}

}  // namespace

Bits draw_scalar(ElementType type, Generator::Kind kind, const distr_param& parameters) {
  const Engine engine = default_engine();
  if (traits_of(engine).is_curand) return draw_with_curand(type, {kind, parameters});
  thread_local std::array<Batch, 3> batches;
  const auto slot = static_cast<std::size_t>(kind) - static_cast<std::size_t>(Generator::Kind::randu);
  return batches[slot].next(type, kind, parameters, engine);
}

}  // namespace tatu::detail
