#pragma once

#include <cstddef>

#include "backend/program.hpp"

namespace tatu::detail {

/// Evenly spaced runs of bytes in a buffer.
struct Region {
  std::size_t first = 0;
  std::size_t run = 0;  ///< The bytes in each.
  Extents extent{1, 1, 1};
  Extents stride{0, 0, 0};
  /// Otherwise the operation touches only some of it, and other threads may be at work on the rest.
  bool is_exact = true;

  /// All that an access can touch in a program. `is_indexed` says that the index is computed.
  static Region of(const Program& program, const Access& access, std::size_t element_bytes, bool is_indexed) {
    if (is_indexed) return {.run = access.reach * element_bytes, .is_exact = false};
    Region region{static_cast<std::size_t>(access.offset) * element_bytes, element_bytes};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::int64_t step = access.stride[axis];
      const std::size_t bytes = static_cast<std::size_t>(step < 0 ? -step : step) * element_bytes;
      if (step < 0) region.first -= (program.extent[axis] - 1) * bytes;
      if (bytes == region.run) {
        region.run *= program.extent[axis];
      } else if (bytes != 0 && program.extent[axis] > 1) {
        region.extent[axis] = program.extent[axis];
        region.stride[axis] = bytes;
      }
    }
    return region;
  }

  [[nodiscard]] std::size_t end() const {
    return first + run + (extent[0] - 1) * stride[0] + (extent[1] - 1) * stride[1] +
           (extent[2] - 1) * stride[2];
  }
  [[nodiscard]] bool is_one_run() const { return end() == first + run; }
  [[nodiscard]] bool contains(const Region& other) const {
    return *this == other || (is_one_run() && first <= other.first && other.end() <= end());
  }

  template <class Visit>
  void for_each_run(const Visit& visit) const {
    for (std::size_t k = 0; k < extent[2]; ++k) {
      for (std::size_t j = 0; j < extent[1]; ++j) {
        for (std::size_t i = 0; i < extent[0]; ++i)
          visit(first + i * stride[0] + j * stride[1] + k * stride[2]);
      }
    }
  }

  bool operator==(const Region&) const = default;
};

}  // namespace tatu::detail
