#include "backend/pool.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <new>

#include "backend/no_room.hpp"
#include "backend/trace.hpp"
#include "core/environment.hpp"

namespace tatu::detail {
namespace {

constexpr std::size_t smallest_step = 256;
constexpr std::size_t largest_step = std::size_t{2} << 20;
constexpr std::size_t idle_allowance = std::size_t{64} << 20;

// Spare bytes and reused blocks would hide stray accesses from a memory checker.
const bool is_off = environment("TATU_POOL") == "0";

// Wastes at most an eighth, and never more than a large page.
std::size_t rounded(std::size_t bytes) {
  const std::size_t step = std::clamp(std::bit_floor(bytes) / 8, smallest_step, largest_step);
  if (bytes > std::numeric_limits<std::size_t>::max() / 2) throw std::bad_alloc();
  return is_off ? bytes : (bytes + step - 1) & -step;
}

}  // namespace

Pool::Block Pool::acquire(std::size_t bytes) {
  ++trace::count(trace::Event::allocation);
  Block block{nullptr, rounded(bytes)};
  const std::scoped_lock lock(mutex_);
  auto fit = idle_.lower_bound(block.bytes);
  const auto is_near = [&] { return fit != idle_.end() && fit->first - block.bytes <= block.bytes / 4; };
  while (is_near() && fit->second.empty()) ++fit;
  if (is_near()) {
    block = {fit->second.back(), fit->first};
    usage_.idle -= block.bytes;
    fit->second.pop_back();
  } else {
    // Sizes that keep changing must not pile up blocks that nothing fits.
    trim_to(std::max(idle_allowance, usage_.peak_in_use / 2));
    block.handle = allocator_.allocate_block(block.bytes);
    if (block.handle == nullptr) {
      trim_to(0);
      block.handle = allocator_.allocate_block(block.bytes);
    }
    if (block.handle == nullptr)
      throw NoRoom(bytes, " beside the " + std::to_string(usage_.in_use) + " that matrices take");
  }
  usage_.in_use += block.bytes;
  usage_.peak_in_use = std::max(usage_.peak_in_use, usage_.in_use);
  return block;
}

void Pool::release(Block block) noexcept {
  const std::scoped_lock lock(mutex_);
  usage_.in_use -= block.bytes;
  if (is_off) return allocator_.free_block(block.handle);
  try {
    idle_[block.bytes].push_back(block.handle);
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
  for (auto largest = idle_.rbegin(); usage_.idle > idle_bytes; ++largest) {
    for (auto& [bytes, handles] = *largest; !handles.empty() && usage_.idle > idle_bytes;
         handles.pop_back()) {
      usage_.idle -= bytes;
      allocator_.free_block(handles.back());
    }
  }
}

}  // namespace tatu::detail
