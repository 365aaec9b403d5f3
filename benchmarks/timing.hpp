#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

namespace benchmark {

/// The seconds that each of `trials` calls takes. Untimed calls come first: one to compile kernels and
/// touch memory, and then 20 ms of them to raise the clocks.
inline std::vector<double> time_trials(std::size_t trials, const std::function<void()>& work) {
  const auto once = [&] {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  once();
  for (double warm = 0; warm < 0.02;) warm += once();
  std::vector<double> seconds;
  while (seconds.size() < trials) seconds.push_back(once());
  return seconds;
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace benchmark
