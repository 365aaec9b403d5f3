// The default engine on CUDA and OpenCL, beside cudaMemset and the fastest of cuRAND's generators and
// orderings. Each time includes the call and the wait for the device.

#include <cuda_runtime.h>
#include <curand.h>

#include <cmath>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>

#include "task.hpp"
#include "timing.hpp"

namespace {

using namespace benchmark;

constexpr std::size_t trials = 201;

void check(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

double microseconds(const std::function<void()>& work) { return median(time_trials(trials, work)) * 1e6; }

template <class T>
curandStatus_t generate(curandGenerator_t generator, Task task, T* values, std::size_t count) {
  if constexpr (std::is_same_v<T, float>) {
    return task == Task::randu ? curandGenerateUniform(generator, values, count)
                               : curandGenerateNormal(generator, values, count, 0, 1);
  } else {
    return task == Task::randu ? curandGenerateUniformDouble(generator, values, count)
                               : curandGenerateNormalDouble(generator, values, count, 0, 1);
  }
}

template <class T>
void print_fastest_curand(Task task, T* values, std::size_t count) {
  using Type = std::pair<curandRngType_t, const char*>;
  using Ordering = std::pair<curandOrdering_t, const char*>;
  std::pair<double, std::string> best{INFINITY, ""};
  for (const auto& [type, type_name] :
       {Type{CURAND_RNG_PSEUDO_XORWOW, "XORWOW"}, Type{CURAND_RNG_PSEUDO_MRG32K3A, "MRG32k3a"},
        Type{CURAND_RNG_PSEUDO_MTGP32, "MTGP32"}, Type{CURAND_RNG_PSEUDO_MT19937, "MT19937"},
        Type{CURAND_RNG_PSEUDO_PHILOX4_32_10, "Philox"}}) {
    for (const auto& [ordering, ordering_name] :
         {Ordering{CURAND_ORDERING_PSEUDO_DEFAULT, "default"}, Ordering{CURAND_ORDERING_PSEUDO_BEST, "best"},
          Ordering{CURAND_ORDERING_PSEUDO_SEEDED, "seeded"},
          Ordering{CURAND_ORDERING_PSEUDO_LEGACY, "legacy"},
          Ordering{CURAND_ORDERING_PSEUDO_DYNAMIC, "dynamic"}}) {
      curandGenerator_t generator = nullptr;
      if (curandCreateGenerator(&generator, type) != CURAND_STATUS_SUCCESS)
        throw std::runtime_error("no cuRAND");
      const std::unique_ptr<curandGenerator_st, decltype(&curandDestroyGenerator)> owner(
          generator, curandDestroyGenerator);
      // Not every generator has every ordering.
      if (curandSetGeneratorOrdering(generator, ordering) != CURAND_STATUS_SUCCESS ||
          generate(generator, task, values, count) != CURAND_STATUS_SUCCESS) {
        continue;
      }
      const double time = microseconds([&] {
        generate(generator, task, values, count);
        check(cudaStreamSynchronize(nullptr));
      });
      best = std::min(best, {time, std::string(type_name) + ' ' + ordering_name});
    }
  }
  std::printf("  cuRAND %6.1f (%s)", best.first, best.second.c_str());
}

template <class T>
void compare(Task task, const char* type, std::size_t rows, std::size_t cols) {
  const std::size_t count = rows * cols;
  T* values = nullptr;
  check(cudaMalloc(&values, (count + 1) * sizeof(T)));
  const std::unique_ptr<T, decltype(&cudaFree)> owner(values, cudaFree);
  const double memset = microseconds([&] {
    check(cudaMemsetAsync(values, 0, count * sizeof(T)));
    check(cudaStreamSynchronize(nullptr));
  });
  std::printf("%s %-6s  memset %6.1f", name_of(task), type, memset);
  for (const tatu::Device& device : tatu::devices()) {
    if (!device.is_gpu || !device.name.ends_with(":0")) continue;
    tatu::set_backend(device);
    tatu::Mat<T> matrix(rows, cols);
    const double time = microseconds([&] { perform(task, matrix); });
    std::printf("  %s %6.1f (%.2fx)", device.backend.c_str(), time, time / memset);
  }
  if constexpr (std::is_floating_point_v<T>) {
    if (task != Task::randi) print_fastest_curand(task, values, count + count % 2);
  }
  std::printf("\n");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::size_t rows = argc > 1 ? std::stoul(argv[1]) : 5000;
  const std::size_t cols = argc > 2 ? std::stoul(argv[2]) : rows;
  for (const tatu::Device& device : tatu::devices())
    std::printf("%s is %s\n", device.name.c_str(), device.model.c_str());
  std::printf("%zux%zu, median microseconds of %zu\n", rows, cols, trials);
  for (const Task task : all_tasks) {
    for_default_types([&]<class T>(const char* type, T) { compare<T>(task, type, rows, cols); });
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\nUsage: versus_curand [ROWS [COLS]]\n", error.what());
  return 1;
}
