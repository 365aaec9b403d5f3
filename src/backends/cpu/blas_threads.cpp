#include "backends/cpu/blas_threads.hpp"

#include <mutex>

// Null with any other BLAS.
extern "C" {
[[gnu::weak]] int openblas_get_parallel();
[[gnu::weak]] int openblas_get_num_threads();
[[gnu::weak]] void openblas_set_num_threads(int);
}

namespace tatu::detail::cpu {
namespace {

constexpr int posix_threads = 1;
constexpr uword least_shared = 4096;  // OpenBLAS gives fewer elements one thread.

// The setting is the process's, so the first call to arrive changes it and the last to leave restores it.
std::mutex mutex;
int single_calls = 0;
int threads_before = 0;

constexpr auto just_now = std::chrono::milliseconds(5);
constexpr auto in_a_loop = std::chrono::milliseconds(50);
thread_local Clock::time_point last_shared_call;

}  // namespace

BlasThreads::BlasThreads(const Block& largest, Use use) : use_(use) {
  if (largest.rows * largest.cols < least_shared || openblas_get_parallel == nullptr ||
      openblas_get_parallel() != posix_threads)
    return;
  const auto now = Clock::now();
  is_single_ = use == Use::single || (use == Use::either && now - statements_ended_ < just_now &&
                                      now - last_shared_call > in_a_loop);
  if (!is_single_) {
    if (openblas_get_num_threads() > 1) foreign_.emplace();
  } else if (const std::scoped_lock lock(mutex); single_calls++ == 0) {
    threads_before = openblas_get_num_threads();
    openblas_set_num_threads(1);
  }
}

BlasThreads::~BlasThreads() {
  if (foreign_ && use_ == Use::shared) last_shared_call = Clock::now();
  if (!is_single_) return;
  last_shareable_work() = statements_ended_;  // Or one statement would decide for a whole loop of products.
  const std::scoped_lock lock(mutex);
  if (--single_calls == 0) openblas_set_num_threads(threads_before);
}

}  // namespace tatu::detail::cpu
