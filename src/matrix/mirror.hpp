#pragma once

#include <cstddef>
#include <vector>

#include "backend/backend.hpp"
#include "matrix/region.hpp"

namespace tatu::detail {

/// The host's copy of a buffer on a GPU.
///
/// The user writes to it through plain references, so changes are found by comparing it with a shadow of
/// what the device has. No call changes bytes of the mirror besides those that the device operation in
/// hand concerns, so other threads may go on using theirs.
class Mirror {
 public:
  /// Starts out of date.
  explicit Mirror(Buffer memory) : memory_(std::move(memory)), stale_end_(memory_.bytes()) {}

  [[nodiscard]] void* elements() const { return memory_.handle(); }
  Buffer release() && { return std::move(memory_); }

  /// Fetches what the device has written since the last time.
  void refresh(const Buffer& device);
  /// From here on the user may change any element. It must be up to date.
  void open_for_writing();
  /// Sends the device what the user has changed in `region`, which if exact stays closed until
  /// `open_for_writing`.
  void flush(const Buffer& device, const Region& region);
  void note_device_write(const Region& region);

 private:
  [[nodiscard]] std::byte* shadow() const { return Address{shadow_.handle()}.pointer(); }
  [[nodiscard]] std::byte* bytes() const { return Address{memory_.handle()}.pointer(); }

  Buffer memory_;
  Buffer shadow_;  // Empty while the user has had no way to write.
  std::vector<Region> closed_;
  std::size_t stale_first_ = 0;
  std::size_t stale_end_;
};

}  // namespace tatu::detail
