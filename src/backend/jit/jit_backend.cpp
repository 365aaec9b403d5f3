#include "backend/jit/jit_backend.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "random/xorwow_jump.hpp"

namespace tatu::detail {
namespace {

// Enough to fill a large GPU, for a table of 2.6 MB.
constexpr std::size_t most_xorwow_threads = std::size_t{1} << 17;

std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }
std::size_t round_up(std::size_t a, std::size_t b) { return divide_up(a, b) * b; }

}  // namespace

void JitBackend::run(const Program& program) {
  const std::scoped_lock lock(mutex_);
  const Entry& entry = entry_for(program);
  buffers_.assign(1, program.output);
  buffers_.insert(buffers_.end(), program.inputs.begin(), program.inputs.end());
  scalars_.assign(1, program.count);
  scalars_.insert(scalars_.end(), program.scalars.begin(), program.scalars.end());

  const std::size_t groups = divide_up(program.count, entry.group);
  const std::size_t block_threads = entry.kernel->block_threads();
  const std::size_t threads = uses_xorwow(program)
                                  ? add_xorwow_arguments(program, groups, block_threads)
                                  : round_up(std::min(groups, target_.most_threads), block_threads);
  entry.kernel->launch(threads, buffers_, scalars_);
}

JitBackend::Entry& JitBackend::entry_for(const Program& program) {
  static_assert(std::has_unique_object_representations_v<Instruction>);
  key_.assign(reinterpret_cast<const char*>(program.code.data()), program.code.size() * sizeof(Instruction));
  key_ += has_short_indices(program) ? 's' : 'l';
  if (const auto found = entries_.find(key_); found != entries_.end()) return found->second;
  const KernelSource source = generate_kernel(program, target_.dialect);
  return entries_.emplace(key_, Entry{build(source), source.group}).first->second;
}

std::unique_ptr<JitBackend::Kernel> JitBackend::build(const KernelSource& source) {
  const std::string key = target_.fingerprint + '\n' + source.text;
  if (const auto binary = disk_cache_.find(key)) {
    try {
      return load(*binary, source.name);
    } catch (const std::runtime_error&) {
      // The driver changed in a way that the fingerprint does not show, so compile afresh.
    }
  }
  const std::string binary = compile(source);
  disk_cache_.store(key, binary);
  return load(binary, source.name);
}

// Returns the number of threads.
std::size_t JitBackend::add_xorwow_arguments(const Program& program, std::size_t groups,
                                             std::size_t block_threads) {
  const std::size_t tiles = divide_up(groups, std::size_t{TATU_XORWOW_LANES} * TATU_XORWOW_TILE_ROWS);
  const std::size_t threads =
      round_up(std::min(tiles * TATU_XORWOW_LANES, most_xorwow_threads), block_threads);
  if (xorwow_jumps_.bytes() < threads * sizeof(xorwow::tatu_bits160)) {
    const auto jumps = xorwow::thread_jumps(std::bit_ceil(threads));
    Buffer table(*this, std::span(jumps).size_bytes());
    upload({table.handle()}, jumps.data(), table.bytes());
    xorwow_jumps_ = std::move(table);
  }
  buffers_.push_back(xorwow_jumps_.handle());
  const auto start = std::bit_cast<std::array<Bits, sizeof(xorwow::tatu_xorwow_start) / sizeof(Bits)>>(
      xorwow::start_of(program.draw_of(program.code.front()), threads));
  scalars_.insert(scalars_.end(), start.begin(), start.end());
  return threads;
}

}  // namespace tatu::detail
