// Launches the kernels of the float product on tensor cores. nvcc compiles it into the cuBLAS module.

#include <algorithm>

#include "multiply.cuh"
#include "split.cuh"

namespace tatu::detail::cuda {

uint32_t tensor_multiprocessors() {
  int device = 0;
  check(cudaGetDevice(&device));
  const auto attribute = [&](cudaDeviceAttr name) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, name, device));
    return static_cast<uint32_t>(value);
  };
  const bool is_hopper =
      attribute(cudaDevAttrComputeCapabilityMajor) == 9 && attribute(cudaDevAttrComputeCapabilityMinor) == 0;
  // The H20, with 78, has tensor cores too slow to gain.
  const uint32_t count = attribute(cudaDevAttrMultiProcessorCount);
  return is_hopper && count >= 100 ? count : 0;
}

void queue_split(const TensorJob& job, void* stream) {
  const auto queue = static_cast<cudaStream_t>(stream);
  const uint32_t lines = std::max(job.a.tiles, job.b.tiles) * tile_lines;
  const uint32_t panels = (job.a.tiles + (job.is_symmetric ? 0 : job.b.tiles)) * job.chunks;
  begin_split<<<sampling_blocks + (lines + split_threads - 1) / split_threads, split_threads, 0, queue>>>(
      job);
  find_peaks<<<panels, split_threads, 0, queue>>>(job);
  write_halves<<<panels, split_threads, 0, queue>>>(job);
  check(cudaGetLastError());
}

void queue_product(const TensorJob& job, uint32_t multiprocessors, void* stream) {
  const auto queue = static_cast<cudaStream_t>(stream);
  check(cudaFuncSetAttribute(multiply_tiles, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             product_shared_bytes));
  const uint32_t blocks = std::min(job.tiles * job.stretches, multiprocessors);
  multiply_tiles<<<blocks, product_threads, product_shared_bytes, queue>>>(job);
  if (job.stretches > 1) add_stretches<<<job.a.tiles * job.b.lines, tile_lines, 0, queue>>>(job);
  check(cudaGetLastError());
}

}  // namespace tatu::detail::cuda
