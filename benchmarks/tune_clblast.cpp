// Times a product on the first OpenCL GPU with each set of CLBlast's parameters that standard input names.
// CLBlast's own tuner suggests sets, but times its kernel alone, without the padding round it.
//
//   echo 'Xgemm MWG=128 NWG=128' | tune_clblast float 5000

#include <clblast.h>

#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "opencl_device.hpp"
#include "timing.hpp"

namespace {

using Parameters = std::unordered_map<std::string, std::size_t>;

template <class T>
void tune(clblast::Precision precision, std::size_t n) {
  cl_device_id device = benchmark::first_device(CL_DEVICE_TYPE_GPU);
  if (device == nullptr) throw std::runtime_error("there is no OpenCL GPU");
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  const auto ones = [&](std::size_t count) {
    const T one = 1;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, count * sizeof(T), nullptr, nullptr);
    clEnqueueFillBuffer(queue, buffer, &one, sizeof(T), 0, count * sizeof(T), 0, nullptr, nullptr);
    return buffer;
  };
  cl_mem a = ones(n * n);
  cl_mem c = ones(n * n);
  cl_mem padded = ones(3 * (n + 256) * (n + 256));

  // A line changes the parameters that it names, and those stay for the later lines.
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string kernel;
    Parameters parameters;
    words >> kernel;
    bool works =
        clblast::RetrieveParameters(device, kernel, precision, parameters) == clblast::StatusCode::kSuccess;
    for (std::string name; std::getline(words >> std::ws, name, '=');) words >> parameters[name];
    works = works && clblast::OverrideParameters(device, kernel, precision, parameters) ==
                         clblast::StatusCode::kSuccess;
    const auto multiply = [&] {
      using enum clblast::Transpose;
      works = works && clblast::Gemm<T>(clblast::Layout::kColMajor, kNo, kNo, n, n, n, 1, a, 0, n, a, 0, n, 0,
                                        c, 0, n, &queue, nullptr, padded) == clblast::StatusCode::kSuccess;
      clFinish(queue);
    };
    multiply();
    T last = 0;
    clEnqueueReadBuffer(queue, c, CL_TRUE, (n * n - 1) * sizeof(T), sizeof(T), &last, 0, nullptr, nullptr);
    if (works && last == static_cast<T>(n)) {
      std::cout << 1e6 * benchmark::median(benchmark::time_trials(3, multiply)) << " us: " << line
                << std::endl;
    } else {
      std::cerr << "failed: " << line << '\n';
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("Usage: tune_clblast float|double SIZE < PARAMETERS");
  const std::size_t n = std::stoull(argv[2]);
  std::string(argv[1]) == "double" ? tune<double>(clblast::Precision::kDouble, n)
                                   : tune<float>(clblast::Precision::kSingle, n);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
