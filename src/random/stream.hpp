#pragma once

#include <cstdint>

#include "random/engine.hpp"

namespace tatu::detail {

/// Where in which sequence a draw starts.
struct Cursor {
  Engine engine = Engine::philox;
  std::uint64_t seed = 0;
  std::uint64_t stream = 0;
  std::uint64_t position = 0;
};

/// The default stream's engine. Throws `std::invalid_argument` if `TATU_ENGINE` decides and is unknown.
Engine default_engine();

/// Takes blocks from the default stream. No other draw gets them.
Cursor take_blocks(Engine engine, std::uint64_t blocks);

/// Undoes `take_blocks` for a draw that failed, unless another has come since.
void return_blocks(const Cursor& cursor, std::uint64_t blocks);

}  // namespace tatu::detail
