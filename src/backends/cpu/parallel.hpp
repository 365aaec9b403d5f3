#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace tatu::detail::cpu {

using Clock = std::chrono::steady_clock;

/// When this thread last finished work that was worth several, whether or not it got them.
Clock::time_point& last_shareable_work();

void on_threads(std::uint64_t count, std::uint64_t per_thread, std::uint64_t unit,
                const std::function<void(std::uint64_t, std::uint64_t)>& work);

/// Lives while a library works with threads of its own. Its idle threads and OpenMP's both spin for
/// milliseconds, and if they meet on one core, each wait of the others' takes that long.
class ForeignThreads {
 public:
  ForeignThreads();
  ForeignThreads(const ForeignThreads&) = delete;
  ForeignThreads& operator=(const ForeignThreads&) = delete;
  ~ForeignThreads();
};

/// Calls `work(first, end)` on ranges that cover `count`: one for each thread, if that is worth at least
/// `per_thread`, and cut at multiples of `unit`.
template <class Work>
void in_parallel(std::uint64_t count, std::uint64_t per_thread, std::uint64_t unit, const Work& work) {
  count < 2 * per_thread ? work(0, count) : on_threads(count, per_thread, unit, std::cref(work));
}

}  // namespace tatu::detail::cpu
