#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/fixed_vector.hpp"
#include "tatu/detail/functions.hpp"
#include "tatu/types.hpp"

namespace tatu::detail {

using tatu_size = std::uint64_t;
#include "kernels/draw.h"

/// Engines hand out bits in blocks of this many bytes, and a stream's position counts blocks.
inline constexpr std::size_t block_bytes = 16;

/// A backend's own name for an allocation: a pointer or a `cl_mem`.
using Handle = void*;

/// How random words become values. In brackets are the draw's parameters.
enum class Distribution : std::uint8_t {
  words,    ///< Unchanged.
  uniform,  ///< [lowest, width, highest]
  rescale,  ///< As `uniform`, from reals in (0, 1].
  normal,   ///< [mean, deviation]
  integer,  ///< [lowest, range, threshold]
  // The rest are transforms, which take the operands in parentheses and no words of their own.
  exp,          ///< (real)
  reciprocal,   ///< (real)
  exponential,  ///< (word, mean)
  bernoulli,    ///< (word, probability)
  alias,        ///< (word) [a Poisson mean, the bits of its table, its first count]
  permute,      ///< (index) [length, bits, rows]. The seed and the stream are the key.
  // These two also take the element's index. The seed is the key of their spare blocks.
  gamma,    ///< (normal, word, shape)
  poisson,  ///< (word, word, mean)
};

/// Whether a transform reads its draw.
constexpr bool has_draw(Distribution transform) { return transform >= Distribution::alias; }
constexpr bool retries(Distribution transform) { return transform >= Distribution::gamma; }
std::string_view name_of(Distribution distribution);

/// The engines that share their code.
enum class EngineFamily : std::uint8_t { philox, philox2x32, xorwow, cmrg, ranlux, curand };

/// `mean` is a sum over a divisor that does not overflow on the way, and `norm` the root of a sum of squares.
enum class Reducer : std::uint8_t {
  sum,
  mean,
  norm,
  product,
  min,
  max,
  // These take 32- or 64-bit values, and give an unsigned number of the same width: the first place of the
  // extreme along its line, or 0 if no value betters the start. A part in slots counts only its own values.
  place_of_min,
  place_of_max,
};

constexpr bool gives_places(Reducer reducer) { return reducer >= Reducer::place_of_min; }
/// The one that finds the value whose place this one gives, or else itself.
constexpr Reducer for_values(Reducer reducer) {
  if (!gives_places(reducer)) return reducer;
  return reducer == Reducer::place_of_min ? Reducer::min : Reducer::max;
}
/// The value that changes no result.
Bits start_of(Reducer reducer, ElementType type);

/// An instruction yields one value for each point of the program's domain. `a`, `b` and `c` are its operands.
enum class Op : std::uint8_t {
  constant,  ///< `scalars[argument]`.
  literal,   ///< `literal`, which is part of the code.
  index,     ///< The index that its access gives.
  load,      ///< The element at that index.
  gather,    ///< The element of its access's buffer at index `a`.
  /// The element of `draws[argument]` at its access's index. `variant` is a `Distribution`, and `literal` a
  /// `EngineFamily` that is counter-based.
  draw,
  draw_at,   ///< The same, at index `a`.
  sequence,  ///< As `draw`, for a family with state. The program must fill a whole buffer with the draw.
  sample,    ///< Likewise, from the words `a`.
  apply,  ///< `variant` is a `Function` that backends have. A comparison gives an unsigned 0 or 1 of the same
          ///< width.
  truncate,   ///< A real to an integer of its width, saturating. `variant` is 1 if it is known to be finite.
  cast,       ///< As in C++. Never from a real to an integer.
  part,       ///< Of a complex number: real for `variant` 0, and imaginary for 1.
  complex,    ///< From its parts.
  transform,  ///< `variant` is a `Distribution`, which may have `draws[argument]`.
  running_sum,  ///< Of `a` along the program's lines, which are slots. For a GPU's backend only.
  // One of these ends a program.
  store,    ///< Puts `a` at its access's index.
  scatter,  ///< Puts `a` at index `b`.
  reduce,   ///< `variant` is a `Reducer`, and `scalars[argument]` and the next are its start and its divisor.
};

struct Instruction {
  Op op;
  ElementType type;
  std::uint8_t variant = 0;
  std::uint8_t operand_count = 0;
  std::array<std::uint16_t, 4> operands{};  ///< Indices of earlier instructions.
  std::uint16_t access = 0;
  std::uint16_t argument = 0;
  Bits literal = 0;
};

using Strides = std::array<std::int64_t, 3>;
using Extents = std::array<std::uint64_t, 3>;

/// Maps a point of the domain to an index: the offset, plus each coordinate times its stride.
struct Access {
  Handle handle;  ///< Null for an index or a draw.
  std::int64_t offset;
  Strides stride;
  std::uint64_t reach;  ///< Every index is below this.
};

/// How a domain's points, in order, make up `outputs` results of `length` points each. Each result is left
/// as `parts` partial ones.
struct Reduction {
  std::uint64_t outputs = 0;
  std::uint64_t length = 0;
  /// The points of one result follow each other, and so do its parts. Otherwise results alternate, in both.
  bool in_segments = false;
  std::uint64_t parts = 1;
};

/// One kernel and its arguments. No size, stride or scalar is part of `code`.
struct Program {
  static constexpr std::size_t most_instructions = 768;
  static constexpr std::size_t most_accesses = 96;

  FixedVector<Instruction, most_instructions> code;
  FixedVector<Access, most_accesses> accesses;
  FixedVector<Bits, 192> scalars;
  FixedVector<tatu_draw, 32> draws;
  Extents extent{1, 1, 1};  ///< The first coordinate varies fastest. Those of extent 1 come last.
  Reduction
      reduction;  ///< A store has one too if it follows a reduction in its kernel, or is of running sums.
  bool is_serial = false;  ///< Points must run one after another. For the host's backend only.

  [[nodiscard]] std::uint64_t count() const { return extent[0] * extent[1] * extent[2]; }
  [[nodiscard]] std::size_t rank() const { return extent[2] > 1 ? 3 : (extent[1] > 1 ? 2 : 1); }

  /// Whether the index goes up by one from each point to the next.
  [[nodiscard]] bool is_linear(const Access& access) const {
    std::uint64_t expected = 1;
    for (std::size_t axis = 0; axis < 3 && extent[axis] > 1; expected *= extent[axis++]) {
      if (static_cast<std::uint64_t>(access.stride[axis]) != expected) return false;
    }
    return true;
  }

  /// Whether it reads across the grain of the first axis, and along that of the second.
  [[nodiscard]] bool is_transposed(const Access& access) const {
    return extent[1] > 1 && (access.stride[1] == 1 || access.stride[1] == -1) &&
           (access.stride[0] > 1 || access.stride[0] < -1);
  }

  /// Whether any access moves by one step along a line of the reduction, and by another between lines.
  [[nodiscard]] bool has_lines_along_an_axis() const {
    return rank() == 1 ||
           (rank() == 2 && extent[0] == (reduction.in_segments ? reduction.length : reduction.outputs));
  }

  /// Says in a trace or a profiler what it does: philox_normal_store_f32, say.
  [[nodiscard]] std::string name() const;
};

/// Whether `Instruction::access` means anything.
constexpr bool has_access(Op op) { return (op >= Op::index && op <= Op::sample) || op >= Op::store; }
constexpr bool is_draw(Op op) { return op >= Op::draw && op <= Op::sample; }
constexpr EngineFamily family_of(const Instruction& draw) { return static_cast<EngineFamily>(draw.literal); }
constexpr Distribution distribution_of(const Instruction& instruction) {
  return static_cast<Distribution>(instruction.variant);
}
constexpr bool has_table(const Instruction& instruction) {
  return instruction.op == Op::transform && distribution_of(instruction) == Distribution::alias;
}

/// Of those that backends have.
constexpr bool is_comparison(Function function) {
  return function >= Function::less && function <= Function::not_equal;
}
constexpr bool gives_flags(Function function) {
  using enum Function;
  return is_comparison(function) || (function >= greater && function <= logical_or) ||
         (function >= is_nan && function <= is_finite);
}

/// A function that backends have.
struct Primitive {
  std::string_view name;
  std::string_view text;  ///< In terms of a, b and c.
};
const Primitive& primitive_of(Function function);

}  // namespace tatu::detail
