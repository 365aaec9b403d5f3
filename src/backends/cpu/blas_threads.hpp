#pragma once

#include <optional>

#include "backend/block.hpp"
#include "backends/cpu/parallel.hpp"

namespace tatu::detail::cpu {

/// Manages OpenBLAS's POSIX threads for the length of one call. With any other BLAS it does nothing.
class BlasThreads {
 public:
  /// `largest` is the call's largest argument. `is_single` keeps the call to its caller's thread.
  BlasThreads(const Block& largest, bool is_single);
  BlasThreads(const BlasThreads&) = delete;
  BlasThreads& operator=(const BlasThreads&) = delete;
  ~BlasThreads();

 private:
  bool is_single_ = false;
  std::optional<ForeignThreads> foreign_;
};

}  // namespace tatu::detail::cpu
