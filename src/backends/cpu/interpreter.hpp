#pragma once

#include <cstdint>

#include "backend/program.hpp"
#include "backends/cpu/steps.hpp"

namespace tatu::detail::cpu {

/// Computes the elements from `first`, a multiple of `step_elements`, up to `end`. It takes one step of
/// elements through the whole program at a time, so that intermediate values stay in the first-level cache.
void interpret(const Program& program, const Steps& steps, std::uint64_t first, std::uint64_t end);

}  // namespace tatu::detail::cpu
