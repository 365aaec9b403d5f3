#pragma once

#include "backends/cpu/steps.hpp"

namespace tatu::detail::cpu {

/// Writes XORWOW's blocks from the draw's position on, in whole rows. It is fastest when a thread goes on
/// from where it last stopped.
void xorwow_words(const Steps& steps, void* words, std::size_t blocks, const tatu_draw& draw);

}  // namespace tatu::detail::cpu
