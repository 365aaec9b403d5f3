#pragma once

#include <cstddef>
#include <cstdint>

namespace tatu::detail {

/// The bytes from `first` up to `end`, counted from a backend's handle.
struct Footprint {
  const void* handle;
  std::size_t first;
  std::size_t end;
};

/// Two handles that are pointers may lie in the same memory of the user's.
inline bool overlap(const Footprint& a, const Footprint& b, bool has_pointers) {
  const auto base = [](const Footprint& of) { return reinterpret_cast<std::uintptr_t>(of.handle); };
  return (has_pointers || a.handle == b.handle) && base(a) + a.first < base(b) + b.end &&
         base(b) + b.first < base(a) + a.end;
}

}  // namespace tatu::detail
