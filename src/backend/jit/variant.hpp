#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/program.hpp"

namespace tatu::detail {

inline constexpr std::size_t warp = 32;
/// Neighbouring points up to this many are reduced in slots, and more as segments.
inline constexpr std::size_t longest_slot = 4;

/// How a kernel covers its domain. Each has a file in src/kernels.
enum class Loop : std::uint8_t { map, tile, segment, slot, xorwow, run };

/// How a kernel reaches the elements of an access.
enum class Route : std::uint8_t {
  single,    ///< One at a time, at any strides.
  packed,    ///< A group at a time: they are in order, and aligned.
  by_line,   ///< One serves all the points behind a result.
  by_group,  ///< One serves a group.
  in_runs,   ///< A group at a time, though they are in order only along the first axis.
  staged,    ///< Through a tile in shared memory.
};

/// All that a kernel's text depends on besides the program's code. Each field has few values, so a
/// statement has few kernels, whatever its sizes.
struct Variant {
  Loop loop = Loop::map;
  std::uint8_t rank = 1;
  /// 32 bits hold every index, and the part of every stream position that varies. That is a tenth faster.
  bool is_short = true;
  /// Its points find their coordinates from their line, without dividing.
  bool follows_lines = false;
  std::uint8_t group = 1;       ///< The points that a thread computes at a time,
  std::uint8_t step = 1;        ///< and how far apart they lie.
  std::uint8_t batch = 1;       ///< The groups that a reduction loads before it adds any.
  std::uint8_t tile_shift = 0;  ///< The logarithm of the points in a tile.
  std::array<Route, Program::most_accesses> routes{};
};

/// A later stage takes from the `first` what makes a block's lines the same in both.
Variant choose_variant(const Program& program, std::size_t block_threads, const Variant* first = nullptr);

/// One of the programs that a kernel runs in turn. Most have only one.
struct Stage {
  const Program* program;
  Variant variant;
};

/// A tile has at least this many columns, as a power of two.
inline constexpr std::size_t narrowest_tile_shift = 2;

}  // namespace tatu::detail
