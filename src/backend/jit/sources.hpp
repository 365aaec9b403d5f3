#pragma once

#include <string_view>

namespace tatu::detail {

/// The text of a file in src/kernels, cuda_kernels or opencl_kernels, by its name. The build embeds them.
std::string_view kernel_file(std::string_view name);

}  // namespace tatu::detail
