#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "backend/program.hpp"

namespace tatu::detail {

/// The two files that belong to a kernel language. All between them is shared.
struct Dialect {
  std::string_view prelude;
  std::string_view entry;
};

inline constexpr Dialect cuda_dialect{"prelude.cuh", "entry.cuh"};
inline constexpr Dialect opencl_dialect{"prelude.cl", "zeroway.cl"};

/// The kernel takes the output, the inputs, XORWOW's jumps if it uses them, and one structure: the count,
/// the program's scalars, and then XORWOW's start.
struct KernelSource {
  std::string name;
  std::string text;
  std::size_t group;  ///< The elements that a thread computes at a time.
};

/// Whether 32 bits hold every index, and the part of every stream position that varies. That is a tenth
/// faster. It is all that a kernel's text depends on, besides the program's code.
bool has_short_indices(const Program& program);

KernelSource generate_kernel(const Program& program, const Dialect& dialect);

inline bool uses_xorwow(const Program& program) { return program.code.front().op == Op::xorwow; }

}  // namespace tatu::detail
