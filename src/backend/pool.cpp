#include "backend/pool.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <new>

#include "backend/trace.hpp"
#include "core/rounding.hpp"

namespace tatu::detail {
namespace {

constexpr std::size_t smallest_step = 256;
constexpr std::size_t largest_step = std::size_t{2} << 20;
constexpr std::size_t idle_allowance = std::size_t{64} << 20;

// Wastes at most an eighth, and never more than a large page.
std::size_t rounded(std::size_t bytes) {
  const std::size_t step = std::clamp(std::bit_floor(bytes) / 8, smallest_step, largest_step);
  if (bytes > std::numeric_limits<std::size_t>::max() / 2) throw std::bad_alloc();
  return round_up(bytes, step);
}

}  // namespace

Pool::Block Pool::acquire(std::size_t bytes) {
  ++trace::count(trace::Event::allocation);
  Block block{nullptr, rounded(bytes)};
  const std::scoped_lock lock(mutex_);
  const auto fit = idle_.lower_bound(block.bytes);
  if (fit != idle_.end() && fit->first - block.bytes <= block.bytes / 4) {
    block = {fit->second, fit->first};
    usage_.idle -= block.bytes;
    idle_.erase(fit);
  } else {
    // Sizes that keep changing must not pile up blocks that nothing fits.
    trim_to(std::max(idle_allowance, usage_.peak_in_use / 2));
    block.handle = allocator_.allocate_block(block.bytes);
    if (block.handle == nullptr) {
      trim_to(0);
      block.handle = allocator_.allocate_block(block.bytes);
    }
    if (block.handle == nullptr) throw std::bad_alloc();
  }
  usage_.in_use += block.bytes;
  usage_.peak_in_use = std::max(usage_.peak_in_use, usage_.in_use);
  return block;
}

void Pool::release(Block block) noexcept {
  const std::scoped_lock lock(mutex_);
  usage_.in_use -= block.bytes;
  try {
    idle_.emplace_hint(idle_.lower_bound(block.bytes), block.bytes, block.handle);  // Newest first.
    usage_.idle += block.bytes;
  } catch (const std::bad_alloc&) {
    allocator_.free_block(block.handle);
  }
}

Pool::Usage Pool::usage() const {
  const std::scoped_lock lock(mutex_);
  return usage_;
}

void Pool::trim_to(std::size_t idle_bytes) noexcept {
  while (usage_.idle > idle_bytes) {
    const auto largest = std::prev(idle_.end());
    usage_.idle -= largest->first;
    allocator_.free_block(largest->second);
    idle_.erase(largest);
  }
}

}  // namespace tatu::detail
