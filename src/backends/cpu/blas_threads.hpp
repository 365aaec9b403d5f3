#pragma once

#include <optional>

#include "backend/block.hpp"
#include "backends/cpu/parallel.hpp"

namespace tatu::detail::cpu {

/// Manages OpenBLAS's POSIX threads for the length of one call. With any other BLAS it does nothing.
class BlasThreads {
 public:
  enum class Use : std::uint8_t {
    shared,
    single,  ///< The call keeps to its caller's thread.
    /// Single if statements have just used OpenMP's threads and BLAS has no other use for its own. The
    /// caller then divides the work, so that the two sets do not contend for the cores.
    either,
  };

  /// `largest` is the call's largest argument.
  BlasThreads(const Block& largest, Use use);
  BlasThreads(const BlasThreads&) = delete;
  BlasThreads& operator=(const BlasThreads&) = delete;
  ~BlasThreads();

  [[nodiscard]] bool is_single() const { return is_single_; }

 private:
  Use use_;
  bool is_single_ = false;
  Clock::time_point statements_ended_ = last_shareable_work();
  std::optional<ForeignThreads> foreign_;
};

}  // namespace tatu::detail::cpu
