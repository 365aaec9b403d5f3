#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "backend/program.hpp"

/// XORWOW on the host, one lane at a time: seeding, and jumping ahead.
namespace tatu::detail::xorwow {

using tatu_u32 = std::uint32_t;
using tatu_uint = std::uint32_t;
#define TATU_FN inline
#define TATU_UNROLL
#define TATU_BROADCAST(type, x) (x)
#include "kernels/xorwow.h"
#include "kernels/xorwow_start.h"
#undef TATU_FN
#undef TATU_UNROLL
#undef TATU_BROADCAST

/// The first lane at the draw's first row, and the stride for `threads` threads.
tatu_xorwow_start start_of(const tatu_draw& draw, std::size_t threads = TATU_XORWOW_LANES);

/// For each thread, the jump from the first lane at a draw's first row to its own lane and tile.
std::vector<tatu_bits160> thread_jumps(std::size_t threads);

}  // namespace tatu::detail::xorwow
