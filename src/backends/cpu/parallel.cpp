#include "backends/cpu/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "core/rounding.hpp"

namespace tatu::detail::cpu {
namespace {

// OpenMP's threads do not survive a fork, and a child that called on them would wait for ever.
bool is_forked = false;
[[maybe_unused]] const int fork_handler = pthread_atfork(nullptr, nullptr, [] { is_forked = true; });

constexpr auto foreign_spin = std::chrono::milliseconds(50);
// In threads' worths. A job below this is over before it could win the cores back.
constexpr std::uint64_t worth_a_contest = 128;
thread_local Clock::time_point contested_until;
thread_local bool has_team = false;

}  // namespace

Clock::time_point& last_shareable_work() {
  thread_local Clock::time_point time;
  return time;
}

ForeignThreads::ForeignThreads() {
  if (std::exchange(has_team, false) && !is_forked) omp_pause_resource_all(omp_pause_soft);
}

ForeignThreads::~ForeignThreads() {
  contested_until = std::max(contested_until, Clock::now() + foreign_spin);
}

void on_threads(std::uint64_t count, std::uint64_t per_thread, std::uint64_t unit,
                const std::function<void(std::uint64_t, std::uint64_t)>& work) {
  const auto threads = std::min(count / per_thread, static_cast<std::uint64_t>(omp_get_max_threads()));
  const auto start = Clock::now();
  if (threads == 1 || is_forked || (count / per_thread < worth_a_contest && start < contested_until)) {
    work(0, count);
    last_shareable_work() = Clock::now();
    return;
  }
  has_team = true;
  const std::uint64_t share = divide_up(divide_up(count, unit), threads) * unit;
  std::exception_ptr failure;
  Clock::duration first_share{};
#pragma omp parallel for schedule(static)
  for (std::uint64_t first = 0; first < count; first += share) {
    try {
      const auto begun = Clock::now();
      work(first, std::min(count, first + share));
      if (first == 0) first_share = Clock::now() - begun;
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  // On a busy machine a thread waits milliseconds for a core, and all the others wait for it.
  const auto end = last_shareable_work() = Clock::now();
  const auto lost = end - start - first_share * static_cast<Clock::rep>(2 * threads);
  if (lost > std::chrono::milliseconds(1))
    contested_until = end + std::min<Clock::duration>(30 * lost, std::chrono::seconds(1));
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tatu::detail::cpu
