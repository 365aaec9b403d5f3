#include "matrix/mirror.hpp"

#include <algorithm>
#include <cstring>

#include "backend/registry.hpp"

// ThreadSanitizer's, if it is in the process.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] void AnnotateIgnoreReadsBegin(const char* file, int line);
extern "C" [[gnu::weak]] void AnnotateIgnoreReadsEnd(const char* file, int line);
// NOLINTEND(readability-identifier-naming)

namespace tatu::detail {
namespace {

constexpr std::size_t piece_bytes = 4096;
constexpr std::size_t widest_gap = 65536;  // Sending this much costs no more than a second transfer.
constexpr std::size_t most_closed_regions = 8;

// Only the device knows which elements an indexed statement touches, so its region takes in some that other
// threads may be writing. A stale or torn read of those only reaches the shadow and the device. It then
// differs from the final value, so the next flush sends that. ThreadSanitizer is told to let such a read
// pass.
template <class Read>
auto read_users_bytes(const Region& region, const Read& read) {
  if (region.is_exact || AnnotateIgnoreReadsBegin == nullptr) return read();
  AnnotateIgnoreReadsBegin(__FILE__, __LINE__);
  const auto result = read();
  AnnotateIgnoreReadsEnd(__FILE__, __LINE__);
  return result;
}

}  // namespace

void Mirror::refresh(const Buffer& device) {
  if (stale_first_ >= stale_end_) return;
  const std::size_t count = stale_end_ - stale_first_;
  if (shadow_.bytes() == 0) {
    device.backend()->download(bytes() + stale_first_, {device.handle(), stale_first_}, count);
  } else {
    const Buffer staging(host_backend(), count);
    device.backend()->download(staging.handle(), {device.handle(), stale_first_}, count);
    const std::byte* fresh = Address{staging.handle()}.pointer();
    std::byte* known = shadow() + stale_first_;
    std::byte* users = bytes() + stale_first_;
    for (std::size_t first = 0; first < count; first += piece_bytes) {
      const std::size_t end = std::min(count, first + piece_bytes);
      if (std::memcmp(fresh + first, known + first, end - first) == 0) continue;
      for (std::size_t i = first; i < end; ++i) {
        if (fresh[i] != known[i]) users[i] = known[i] = fresh[i];
      }
    }
  }
  stale_first_ = stale_end_ = 0;
}

void Mirror::open_for_writing() {
  closed_.clear();
  if (shadow_.bytes() != 0) return;
  shadow_ = Buffer(host_backend(), memory_.bytes());
  std::memcpy(shadow(), bytes(), memory_.bytes());
}

void Mirror::flush(const Buffer& device, const Region& region) {
  if (shadow_.bytes() == 0) return;
  if (std::ranges::any_of(closed_, [&](const Region& closed) { return closed.contains(region); })) return;
  std::size_t low = 0;
  std::size_t high = 0;
  // What goes up comes from the shadow, gaps included, so there it must be the device's twin.
  const auto is_stale = [&](std::size_t from, std::size_t to) {
    return from < stale_end_ && stale_first_ < to;
  };
  const auto send = [&] {
    if (low < high) device.backend()->upload({device.handle(), low}, shadow() + low, high - low);
  };
  region.for_each_run([&](std::size_t start) {
    for (std::size_t first = start; first < start + region.run; first += piece_bytes) {
      const std::size_t count = std::min(piece_bytes, start + region.run - first);
      if (read_users_bytes(region, [&] { return std::memcmp(bytes() + first, shadow() + first, count); }) ==
          0)
        continue;
      if (is_stale(first, first + count)) refresh(device);
      read_users_bytes(region, [&] { return std::memcpy(shadow() + first, bytes() + first, count); });
      if (low == high || first > high + widest_gap || first < low || is_stale(high, first)) {
        send();
        low = high = first;
      }
      high = std::max(high, first + count);
    }
  });
  send();
  if (!region.is_exact) return;
  if (closed_.size() == most_closed_regions) closed_.erase(closed_.begin());
  closed_.push_back(region);
}

void Mirror::note_device_write(const Region& region) {
  if (region.is_exact && region.run == memory_.bytes())
    shadow_ = Buffer();  // The user's changes are overwritten.
  stale_first_ = stale_first_ < stale_end_ ? std::min(stale_first_, region.first) : region.first;
  stale_end_ = std::max(stale_end_, region.end());
}

}  // namespace tatu::detail
