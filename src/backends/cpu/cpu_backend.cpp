#include "backends/cpu/cpu_backend.hpp"

#include <omp.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

#include "backends/cpu/interpreter.hpp"

namespace tatu::detail::cpu {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

// Waking a thread costs about as much as this much work.
constexpr std::uint64_t elements_per_thread = 16384;
constexpr std::uint64_t bytes_per_thread = std::uint64_t{1} << 20;

// Gives each thread one range, cut at whole steps.
template <class Work>
void in_parallel(std::uint64_t count, std::uint64_t per_thread, const Work& work) {
  if (count < 2 * per_thread) return work(0, count);
  const auto threads = std::min(count / per_thread, static_cast<std::uint64_t>(omp_get_max_threads()));
  const std::uint64_t share = (count / step_elements / threads + 1) * step_elements;
#pragma omp parallel for schedule(static)
  for (std::uint64_t first = 0; first < count; first += share) work(first, std::min(count, first + share));
}

void copy_bytes(std::byte* target, const std::byte* source, std::size_t bytes) {
  // A user may assign part of a matrix's own memory to it.
  if (target < source + bytes && source < target + bytes) return void(std::memmove(target, source, bytes));
  in_parallel(bytes, bytes_per_thread, [&](std::size_t first, std::size_t end) {
    std::memcpy(target + first, source + first, end - first);
  });
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(std::min(line.size(), line.find(':') + 2));
  }
  return "cpu";
}

}  // namespace

std::vector<InstructionSet> instruction_sets() {
#ifdef __x86_64__
  __builtin_cpu_init();  // The constructor of a user's global may get here first.
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  return {{"avx512", has_avx512 ? &avx512_steps : nullptr},
          {"avx2", has_avx2 ? &avx2_steps : nullptr},
          {"baseline", &baseline_steps}};
#else
  return {{"baseline", &baseline_steps}};
#endif
}

Handle CpuBackend::allocate_block(std::size_t bytes) {
  // Huge pages make the first touch of a large matrix several times cheaper.
  const bool is_large = bytes >= 2 * huge_page;
  void* memory = nullptr;
  if (posix_memalign(&memory, is_large ? huge_page : cache_line, bytes) != 0) return nullptr;
  if (is_large) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void CpuBackend::free_block(Handle handle) noexcept { std::free(handle); }

void CpuBackend::upload(Address target, const void* source, std::size_t bytes) {
  copy_bytes(target.pointer(), static_cast<const std::byte*>(source), bytes);
}

void CpuBackend::download(void* target, Address source, std::size_t bytes) {
  copy_bytes(static_cast<std::byte*>(target), source.pointer(), bytes);
}

void CpuBackend::copy(Address target, Address source, std::size_t bytes) {
  copy_bytes(target.pointer(), source.pointer(), bytes);
}

void CpuBackend::clear(Handle target, std::size_t bytes) {
  in_parallel(bytes, bytes_per_thread, [&](std::size_t first, std::size_t end) {
    std::memset(Address{target, first}.pointer(), 0, end - first);
  });
}

void CpuBackend::run(const Program& program) {
  in_parallel(program.count, elements_per_thread,
              [&](std::uint64_t first, std::uint64_t end) { interpret(program, steps_, first, end); });
}

std::vector<Device> CpuModule::devices() const {
  return {{.name = {}, .backend = {}, .model = processor_name()}};
}

std::unique_ptr<Backend> CpuModule::open(std::size_t /*index*/, const Device& device) const {
  const auto sets = instruction_sets();
  const auto best =
      std::ranges::find_if(sets, [](const InstructionSet& set) { return set.steps != nullptr; });
  return std::make_unique<CpuBackend>(device, *best->steps);
}

}  // namespace tatu::detail::cpu
