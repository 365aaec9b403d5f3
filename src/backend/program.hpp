#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "tatu/types.hpp"

namespace tatu::detail {

using tatu_size = std::uint64_t;
#include "kernels/draw.h"

/// Engines hand out bits in blocks of this many bytes, and a stream's position counts blocks.
inline constexpr std::size_t block_bytes = 16;

/// A backend's own name for an allocation: a pointer or a `cl_mem`.
using Handle = void*;

/// Each yields one value per element. In brackets is what its `argument` indexes.
enum class Op : std::uint8_t {
  load,      ///< [inputs]
  constant,  ///< [the value]
  identity,  ///< [rows] 1 on the diagonal and 0 elsewhere.
  philox,    ///< [a tatu_draw] Random words.
  xorwow,    ///< [a tatu_draw] Random words. Only as the first instruction.
  uniform,   ///< [a tatu_draw] From words. Parameters: lowest, width, highest.
  rescale,   ///< [a tatu_draw] As `uniform`, from reals in (0, 1].
  normal,    ///< [a tatu_draw] From pairs of words. Parameters: mean, deviation.
  integer,   ///< [a tatu_draw] From words. Parameters: lowest, range, threshold.
  truncate,  ///< A real to an integer of its width, saturating.
  clamp,     ///< [lowest, highest] Of a 4- or 8-byte integer.
  cast,      ///< As in C++. A real must be in the range of the new type.
};

struct Instruction {
  Op op;
  ElementType type;
  std::uint16_t operand;   ///< The index of an earlier instruction.
  std::uint16_t argument;  ///< An index into `scalars`, or into `inputs`.
};

/// One kernel and its arguments. `code` alone decides what is compiled. The last value is stored.
struct Program {
  std::vector<Instruction> code;
  std::vector<Bits> scalars;
  std::vector<Handle> inputs;  ///< Each holds `count` elements, and may be the output.
  Handle output = nullptr;
  std::uint64_t count = 0;

  [[nodiscard]] tatu_draw draw_of(const Instruction& instruction) const {
    tatu_draw draw;
    std::memcpy(&draw, &scalars[instruction.argument], sizeof(draw));
    return draw;
  }
};

}  // namespace tatu::detail
