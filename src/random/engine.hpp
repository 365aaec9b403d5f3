#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/rounding.hpp"

namespace tatu::detail {

/// The numbers are part of the streams' definition.
enum class Engine : std::uint8_t { philox = 0, xorwow = 1, curand = 2, curand_philox = 3 };

struct EngineTraits {
  std::string_view name;
  /// A draw takes whole rows of this many blocks, which moves all of the engine's subsequences alike.
  std::uint64_t row_blocks;
  bool is_curand;
};

inline constexpr std::array<EngineTraits, 4> engines = {{
    {"philox", 1, false},
    {"xorwow", 32, false},
    {"curand", 4096, true},
    {"curand_philox", 1, true},
}};

constexpr const EngineTraits& traits_of(Engine engine) { return engines[static_cast<std::size_t>(engine)]; }

/// The blocks that a draw of `count` words takes.
constexpr std::uint64_t blocks_taken(Engine engine, std::uint64_t count, std::size_t word_bytes) {
  const std::uint64_t row_blocks = traits_of(engine).row_blocks;
  const std::uint64_t row_words = row_blocks * (word_bytes == 4 ? 4 : 2);
  return divide_up(count, row_words) * row_blocks;
}

}  // namespace tatu::detail
