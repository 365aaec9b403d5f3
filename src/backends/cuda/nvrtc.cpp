#include "backends/cuda/nvrtc.hpp"

#include <cuda.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <vector>

#include "core/shared_library.hpp"

namespace tatu::detail::cuda {
namespace {

// Results must not depend on what the compiler chooses to fuse.
constexpr std::array options = {"--std=c++17", "--fmad=false"};

// Loaded on first use, which a warm cache never reaches.
struct Api {
  SharedLibrary library{"libnvrtc.so." + std::to_string(CUDA_VERSION / 1000)};
  TATU_IMPORT(library, nvrtcGetErrorString);
  TATU_IMPORT(library, nvrtcGetNumSupportedArchs);
  TATU_IMPORT(library, nvrtcGetSupportedArchs);
  TATU_IMPORT(library, nvrtcCreateProgram);
  TATU_IMPORT(library, nvrtcDestroyProgram);
  TATU_IMPORT(library, nvrtcCompileProgram);
  TATU_IMPORT(library, nvrtcGetProgramLogSize);
  TATU_IMPORT(library, nvrtcGetProgramLog);
  TATU_IMPORT(library, nvrtcGetCUBINSize);
  TATU_IMPORT(library, nvrtcGetCUBIN);
  TATU_IMPORT(library, nvrtcGetPTXSize);
  TATU_IMPORT(library, nvrtcGetPTX);
};

const Api& api() {
  static const Api loaded;
  return loaded;
}

void check(nvrtcResult result) {
  if (result != NVRTC_SUCCESS)
    throw std::runtime_error(std::string("NVRTC: ") + api().nvrtcGetErrorString(result));
}

int newest_architecture_up_to(int architecture) {
  int count = 0;
  check(api().nvrtcGetNumSupportedArchs(&count));
  std::vector<int> ascending(static_cast<std::size_t>(count));
  check(api().nvrtcGetSupportedArchs(ascending.data()));
  const auto newer = std::ranges::upper_bound(ascending, architecture);
  if (newer == ascending.begin()) {
    throw std::runtime_error("this CUDA toolkit is too new for a card of architecture sm_" +
                             std::to_string(architecture));
  }
  return *std::prev(newer);
}

template <class GetSize, class Get>
std::string output_of(nvrtcProgram program, GetSize get_size, Get get) {
  std::size_t size = 0;
  check(get_size(program, &size));
  std::string text(size, '\0');
  check(get(program, text.data()));
  return text;
}

}  // namespace

std::string compiler_fingerprint() {
  std::string fingerprint = "NVRTC " + std::to_string(CUDA_VERSION);
  for (const char* option : options) fingerprint.append(" ").append(option);
  return fingerprint;
}

std::string compile_kernel(const KernelSource& source, int architecture) {
  const int known = newest_architecture_up_to(architecture);
  const std::string target = (known == architecture ? "-arch=sm_" : "-arch=compute_") + std::to_string(known);
  std::vector<const char*> arguments(options.begin(), options.end());
  arguments.push_back(target.c_str());

  nvrtcProgram program = nullptr;
  check(api().nvrtcCreateProgram(&program, source.text.c_str(), source.name.c_str(), 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, decltype(api().nvrtcDestroyProgram)> owner(&program,
                                                                                 api().nvrtcDestroyProgram);
  if (api().nvrtcCompileProgram(program, static_cast<int>(arguments.size()), arguments.data()) !=
      NVRTC_SUCCESS) {
    throw std::runtime_error("NVRTC could not compile " + source.name + ":\n" +
                             output_of(program, api().nvrtcGetProgramLogSize, api().nvrtcGetProgramLog));
  }
  return known == architecture ? output_of(program, api().nvrtcGetCUBINSize, api().nvrtcGetCUBIN)
                               : output_of(program, api().nvrtcGetPTXSize, api().nvrtcGetPTX);
}

}  // namespace tatu::detail::cuda
