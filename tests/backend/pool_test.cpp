#include "backend/pool.hpp"

#include <algorithm>
#include <deque>
#include <new>
#include <random>

#include "support/catch.hpp"

namespace tatu::test {
namespace {

using detail::Handle;
using detail::Pool;

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// A device that only counts.
struct Counting : detail::Allocator {
  explicit Counting(std::size_t bytes) : capacity(bytes) {}

  Handle allocate_block(std::size_t bytes) override {
    if (held + bytes > capacity) return nullptr;
    held += bytes;
    return &blocks.emplace_back(bytes);
  }
  void free_block(Handle handle) noexcept override { held -= *static_cast<std::size_t*>(handle); }

  std::size_t capacity;
  std::size_t held = 0;
  std::deque<std::size_t> blocks;
};

TEST_CASE("the pool reuses a block that fits, and no other", "[pool]") {
  Counting device(SIZE_MAX);
  Pool pool(device);
  const Pool::Block first = pool.acquire(1'000'000);
  pool.release(first);
  CHECK(pool.acquire(1000).handle != first.handle);
  CHECK(pool.acquire(2'000'000).handle != first.handle);
  CHECK(pool.acquire(950'000).handle == first.handle);
  CHECK(device.blocks.size() == 3);
}

TEST_CASE("the pool gives memory back before it reports that there is none", "[pool]") {
  Counting device(10 * mebibyte);
  Pool pool(device);
  pool.release(pool.acquire(6 * mebibyte));
  const Pool::Block large = pool.acquire(8 * mebibyte);
  CHECK(device.held == 8 * mebibyte);
  CHECK_THROWS_AS(pool.acquire(4 * mebibyte), std::bad_alloc);
  CHECK_THROWS_AS(pool.acquire(SIZE_MAX), std::bad_alloc);
  pool.release(large);
  CHECK(pool.acquire(4 * mebibyte).bytes == 4 * mebibyte);
}

TEST_CASE("changing sizes do not pile up", "[pool]") {
  Counting device(SIZE_MAX);
  Pool pool(device);
  std::mt19937 random(1);
  std::size_t most = 0;
  for (std::size_t i = 1; i <= 10000; ++i) {
    const std::size_t bytes = 1 + random() % (i * 100'000);
    const Pool::Block block = pool.acquire(bytes);
    REQUIRE(block.bytes >= bytes);
    pool.release(block);
    most = std::max(most, device.held);
  }
  CHECK(most <= pool.usage().peak_in_use * 3 / 2);
}

}  // namespace
}  // namespace tatu::test
