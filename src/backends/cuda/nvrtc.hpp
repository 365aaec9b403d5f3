#pragma once

#include <string>

#include "backend/jit/codegen.hpp"

namespace tatu::detail::cuda {

/// Names the compiler and its options, without loading it.
std::string compiler_fingerprint();

/// Machine code for a compute capability such as 90, or PTX if the card is newer than the compiler.
/// Needs no GPU. Throws `std::runtime_error` with the compiler's log.
std::string compile_kernel(const KernelSource& source, int architecture);

}  // namespace tatu::detail::cuda
