#include "random/xorwow_jump.hpp"

#include <array>
#include <bit>

#include "random/engine.hpp"

namespace tatu::detail::xorwow {
namespace {

using Polynomial = tatu_bits160;

static_assert(traits_of(Engine::xorwow).row_blocks == TATU_XORWOW_LANES);
constexpr Polynomial one = {{1, 0, 0, 0, 0}};
// The xorshift's characteristic polynomial, less its leading x^160.
constexpr Polynomial characteristic = {{0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e}};

// Base-2 logarithms of distances in steps. Lanes are cuRAND's subsequences.
constexpr std::size_t row_distance = 2;
constexpr std::size_t lane_distance = 67;
constexpr std::size_t stream_distance = lane_distance + std::countr_zero(unsigned{TATU_XORWOW_LANES});

Polynomial multiply(const Polynomial& a, const Polynomial& b) {
  Polynomial product = {};
  for (int bit = 159; bit >= 0; --bit) {
    const tatu_u32 overflow = 0U - (product.word[4] >> 31);
    const tatu_u32 term = 0U - ((b.word[bit / 32] >> (bit % 32)) & 1U);
    for (int i = 4; i >= 0; --i) {
      const tatu_u32 shifted = (product.word[i] << 1) | (i > 0 ? product.word[i - 1] >> 31 : 0);
      product.word[i] = shifted ^ (characteristic.word[i] & overflow) ^ (a.word[i] & term);
    }
  }
  return product;
}

// The jump by `count` times 2^distance steps.
Polynomial jump_by(std::uint64_t count, std::size_t distance) {
  static const auto squares = [] {
    std::array<Polynomial, stream_distance + 64> table{{{{2, 0, 0, 0, 0}}}};
    for (std::size_t i = 1; i < table.size(); ++i) table[i] = multiply(table[i - 1], table[i - 1]);
    return table;
  }();
  Polynomial jump = one;
  for (; count != 0; count &= count - 1) {
    jump = multiply(jump, squares[distance + static_cast<std::size_t>(std::countr_zero(count))]);
  }
  return jump;
}

}  // namespace

tatu_xorwow_start start_of(const tatu_draw& draw, std::size_t threads) {
  // Marsaglia's initial state, mixed with the seed by cuRAND's constants.
  const tatu_u32 low = (static_cast<tatu_u32>(draw.seed) ^ 0xaad26b49U) * 1099087573U;
  const tatu_u32 high = (static_cast<tatu_u32>(draw.seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
  const tatu_bits160 seeded = {
      {123456789U + low, 362436069U ^ low, 521288629U + high, 88675123U ^ high, 5783321U + low}};

  const std::uint64_t row = draw.position / TATU_XORWOW_LANES;
  const Polynomial jump = multiply(jump_by(draw.stream, stream_distance), jump_by(row, row_distance));
  const std::uint64_t other_tiles = threads / TATU_XORWOW_LANES - 1;
  return {.state = tatu_xorshift_jump(seeded, jump),
          .stride = jump_by(other_tiles * TATU_XORWOW_TILE_ROWS, row_distance),
          .weyl = 6615241U + low + high + static_cast<tatu_u32>(row) * 4 * TATU_WEYL_STEP,
          .padding = 0};
}

std::vector<tatu_bits160> thread_jumps(std::size_t threads) {
  const Polynomial next_lane = jump_by(1, lane_distance);
  const Polynomial next_tile = jump_by(TATU_XORWOW_TILE_ROWS, row_distance);
  std::vector<Polynomial> jumps(threads, one);
  for (std::size_t thread = 1; thread < threads; ++thread) {
    jumps[thread] = thread < TATU_XORWOW_LANES ? multiply(jumps[thread - 1], next_lane)
                                               : multiply(jumps[thread - TATU_XORWOW_LANES], next_tile);
  }
  return jumps;
}

}  // namespace tatu::detail::xorwow
