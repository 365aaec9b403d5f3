#pragma once

#include <cstddef>
#include <memory>

namespace tatu::detail::cpu {

/// Uninitialised memory at a cache line: on the stack if that will do.
class Scratch {
 public:
  Scratch() {}  // NOLINT(modernize-use-equals-default): that would zero the bytes.

  /// Once.
  std::byte* take(std::size_t bytes) {
    if (bytes <= sizeof(near_)) return near_[0].bytes;
    far_ = std::make_unique_for_overwrite<Line[]>(bytes / sizeof(Line) + 1);
    return far_[0].bytes;
  }

 private:
  struct alignas(64) Line {
    std::byte bytes[64];
  };

  Line near_[512];
  std::unique_ptr<Line[]> far_;
};

}  // namespace tatu::detail::cpu
