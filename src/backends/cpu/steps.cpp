// The shared engines and samplers on vectors. Compiled once for each instruction set, as TATU_STEPS.

#ifndef __clang__
// GCC otherwise leaves independent chains one after another, too far apart for the processor to overlap.
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "backends/cpu/steps.hpp"

#include "backends/cpu/prelude.hpp"
#include "core/element_type.hpp"
#include "kernels/width.h"

namespace tatu::detail::cpu {
namespace {

#include "kernels/philox.h"
#include "kernels/xorwow.h"

template <class Operand, class Function>
TATU_FN void map(void* result, const void* operand, std::size_t count, Function function) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i * lanes_of<Operand> < count; ++i)
    store(result, i, function(load<Operand>(operand, i)));
}

void philox_without_carry(void* words, std::size_t blocks, const tatu_draw& draw) {
  constexpr std::size_t lanes = lanes_of<tatu_u64>;
  const tatu_size key = draw.seed;
  const tatu_size stream = draw.stream;
  const auto position_high = static_cast<tatu_uint>(draw.position >> 32);
  tatu_u64 position{};
  // The order that the zip below undoes.
  for (std::size_t lane = 0; lane < lanes; ++lane) position[lane] = lane / 2 + lane % 2 * lanes / 2;
  position += draw.position;
  for (std::size_t done = 0; done * lanes < blocks; done += philox_vectors) {
    const tatu_block block = tatu_philox_at(
        key, stream, each_vector([&](std::size_t i) { return position + i * lanes; }), position_high);
    TATU_UNROLL
    for (std::size_t i = 0; i < philox_vectors; ++i) {
      store(words, done + i,
            zip<16>(join_halves(block.word[0].vector[i], block.word[1].vector[i]),
                    join_halves(block.word[2].vector[i], block.word[3].vector[i])));
    }
    position += philox_vectors * lanes;
  }
}

void philox(void* words, std::size_t blocks, const tatu_draw& draw) {
  philox_without_carry(words, blocks, draw);
  const std::size_t before_carry = (std::uint64_t{1} << 32) - (draw.position & UINT32_MAX);
  if (before_carry >= blocks) return;
  tatu_draw carried = draw;
  carried.position += before_carry;
  char rest[step_elements * sizeof(Bits)];
  philox_without_carry(rest, blocks - before_carry, carried);
  __builtin_memcpy(static_cast<char*>(words) + before_carry * block_bytes, rest,
                   (blocks - before_carry) * block_bytes);
}

constexpr std::size_t xorwow_vectors = TATU_XORWOW_LANES / lanes_of<tatu_u32>;

TATU_FN tatu_bits160 load_lanes(const XorwowLanes& lanes, std::size_t vector) {
  tatu_bits160 state;
  TATU_UNROLL
  for (std::size_t i = 0; i < 5; ++i) state.word[i] = load<tatu_u32>(lanes.word[i], vector);
  return state;
}

TATU_FN void store_lanes(XorwowLanes& lanes, std::size_t vector, const tatu_bits160& state) {
  TATU_UNROLL
  for (std::size_t i = 0; i < 5; ++i) store(lanes.word[i], vector, state.word[i]);
}

void xorwow_jump(XorwowLanes& lanes, const XorwowLanes& jumps) {
  for (std::size_t vector = 0; vector < xorwow_vectors; ++vector) {
    store_lanes(lanes, vector, tatu_xorshift_jump(load_lanes(lanes, vector), load_lanes(jumps, vector)));
  }
}

void xorwow(void* words, std::size_t rows, XorwowLanes& lanes) {
  for (std::size_t vector = 0; vector < xorwow_vectors; ++vector) {
    tatu_bits160 state = load_lanes(lanes, vector);
    tatu_uint weyl = lanes.weyl;
    for (std::size_t row = 0; row < rows; ++row) {
      tatu_u32 word[4];
      TATU_UNROLL
      for (tatu_u32& next : word) next = tatu_xorwow(&state, &weyl);
      // Two rounds of zips put each lane's four words together.
      const auto even = zip(word[0], word[2]);
      const auto odd = zip(word[1], word[3]);
      store(words, 2 * (row * xorwow_vectors + vector), zip(even.first, odd.first));
      store(words, 2 * (row * xorwow_vectors + vector) + 1, zip(even.second, odd.second));
    }
    store_lanes(lanes, vector, state);
  }
  lanes.weyl += static_cast<tatu_uint>(rows) * 4 * TATU_WEYL_STEP;
}

template <class V>
void clamp(void* result, const void* operand, std::size_t count, Bits lowest_bits, Bits highest_bits) {
  const V lowest = broadcast<V>(static_cast<LaneOf<V>>(lowest_bits));
  const V highest = broadcast<V>(static_cast<LaneOf<V>>(highest_bits));
  map<V>(result, operand, count, [&](V x) { return x < lowest ? lowest : (x < highest ? x : highest); });
}

#define TATU_BITS 32
#include "backends/cpu/sized_steps.inc"
#undef TATU_BITS
#define TATU_BITS 64
#include "backends/cpu/sized_steps.inc"
#undef TATU_BITS

void cast(ElementType to, void* result, ElementType from, const void* operand, std::size_t count) {
  with_type(to, [&]<class To>(To) {
    with_type(from, [&]<class From>(From) {
      To* __restrict results = static_cast<To*>(result);
      const From* __restrict operands = static_cast<const From*>(operand);
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): s8 is a number.
      for (std::size_t i = 0; i < count; ++i) results[i] = static_cast<To>(operands[i]);
    });
  });
}

void stream(void* aligned_target, const void* source, std::size_t bytes) {
#ifdef TATU_INTRINSIC
  using Register = decltype(TATU_INTEGER_INTRINSIC(setzero)());
  for (std::size_t i = 0; i < bytes / vector_bytes; ++i) {
    TATU_INTEGER_INTRINSIC(stream)
    (static_cast<Register*>(aligned_target) + i, load<IntegerRegister>(source, i));
  }
#else
  __builtin_memcpy(aligned_target, source, bytes);
#endif
}

void fence() {
#ifdef TATU_INTRINSIC
  _mm_sfence();
#endif
}

}  // namespace

const Steps TATU_STEPS = {philox, xorwow_jump, xorwow, {bits32::steps, bits64::steps}, cast, stream, fence};

}  // namespace tatu::detail::cpu
