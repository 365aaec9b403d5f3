#pragma once

#include "backend/blas.hpp"

namespace tatu::detail::cpu {

/// For blocks on the host. Returns false, having done nothing, unless they are real and so small that BLAS
/// would take longer to call, and far longer to load.
bool try_multiply_small(const Multiplication& work);

}  // namespace tatu::detail::cpu
