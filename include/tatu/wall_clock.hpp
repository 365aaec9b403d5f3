#pragma once

#include <optional>

namespace tatu {

/// A stopwatch in seconds. Each call first waits for the devices, so queued work counts where it was asked
/// for.
class wall_clock {
 public:
  void tic();
  /// The time since `tic`, less the time frozen. It is 0 before the first `tic`.
  [[nodiscard]] double toc() const;
  void freeze();
  void unfreeze();

 private:
  std::optional<double> start_;
  std::optional<double> frozen_at_;
};

}  // namespace tatu
