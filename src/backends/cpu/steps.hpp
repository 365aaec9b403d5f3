#pragma once

#include <cstddef>
#include <cstdint>

#include "backend/program.hpp"

namespace tatu::detail::cpu {

/// The interpreter takes this many elements through a program at a time.
inline constexpr std::size_t step_elements = 256;

/// The 32 lanes of XORWOW at the start of a row.
struct XorwowLanes {
  alignas(64) std::uint32_t word[5][32];
  std::uint32_t weyl;
};

/// The vector routines for elements of one width. They need no alignment, and may round `count` up to a
/// whole step. `result` must not overlap the operand.
struct SizedSteps {
  using Sample = void(void* result, const void* operand, std::size_t count, const tatu_draw& draw);
  using Map = void(void* result, const void* operand, std::size_t count);
  using Clamp = void(void* result, const void* operand, std::size_t count, Bits lowest, Bits highest);

  Sample* uniform;
  Sample* rescale;
  Sample* normal;
  /// Here the draw's position is that of the step's first block.
  Sample* integer;
  Map* truncate[2];  ///< To unsigned, and to signed.
  Clamp* clamp[2];
};

/// The routines for one instruction set.
struct Steps {
  void (*philox)(void* words, std::size_t blocks, const tatu_draw& draw);
  /// Jumps each lane of `lanes` by the polynomial in the same lane of `jumps`.
  void (*xorwow_jump)(XorwowLanes& lanes, const XorwowLanes& jumps);
  void (*xorwow)(void* words, std::size_t rows, XorwowLanes& lanes);
  SizedSteps sized[2];  ///< For 4 and 8 bytes.
  void (*cast)(ElementType to, void* result, ElementType from, const void* operand, std::size_t count);
  /// Copies whole cache lines past the caches, and `fence` orders those copies before later stores.
  void (*stream)(void* aligned_target, const void* source, std::size_t bytes);
  void (*fence)();
};

extern const Steps baseline_steps;
extern const Steps avx2_steps;
extern const Steps avx512_steps;

}  // namespace tatu::detail::cpu
