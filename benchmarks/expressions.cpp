// Fused statements on the current backend, beside a copy on the same device.

#include <cstdio>
#include <exception>
#include <tatu/tatu.hpp>

#include "backend/registry.hpp"
#include "plan/planner.hpp"
#include "statements.hpp"
#include "timing.hpp"

namespace {

using namespace benchmark;
using namespace tatu;

// Microseconds for one call among `queued`, which hides the launches unless the call itself waits.
double microseconds(int queued, const std::function<void()>& work) {
  const auto batch = [&] {
    for (int i = 0; i < queued; ++i) work();
    synchronize();
  };
  return median(time_trials(queued == 1 ? 101 : 7, batch)) * 1e6 / queued;
}

void compare_with_copy(std::size_t rows, std::size_t cols, double round_trip) {
  const double copy = [&] {
    // The driver's own copy, or a kernel's if that is faster.
    detail::Backend& backend = detail::current_backend();
    const fmat source(rows, cols, fill::randu);
    fmat target(rows, cols);
    const detail::Buffer from(backend, source.n_elem * sizeof(float));
    const detail::Buffer to(backend, from.bytes());
    detail::evaluate(source.expression(), backend, from.handle());
    return std::min(microseconds(20, [&] { backend.copy({to.handle()}, {from.handle()}, from.bytes()); }),
                    microseconds(20, [&] { target = source; }));
  }();
  std::printf("\n%zux%zu floats: a copy takes %.1f us\n", rows, cols, copy);
  for_each_statement<fmat>(rows, cols, [&](std::string_view name, double matrices, const auto& statement) {
    const double time = microseconds(20, statement) - (name.starts_with("accu") ? round_trip : 0);
    std::printf("  %-20s %9.1f us %4.0f%% of the copy's bandwidth\n", name.data(), time,
                100 * matrices / 2 * copy / time);
  });
}

void time_monte_carlo() {
  [[maybe_unused]] volatile float sink = 0;
  frowvec sums;
  std::printf("\nMonte Carlo call, 25M floats: %.1f us\n", microseconds(1, [&] {
                sink = mean(fmax(100 * exp(0.03F + 0.2F * randn<fvec>(25'000'000)) - 100, 0));
              }));
  std::printf("sum(randn, 0): %.1f us at 5000x5000, and %.1f us at 4999x5003\n",
              microseconds(20, [&] { sums = sum(randn<fmat>(5000, 5000), 0); }),
              microseconds(20, [&] { sums = sum(randn<fmat>(4999, 5003), 0); }));
}

void time_small_work() {
  const fmat A(4, 4, fill::randu);
  const fmat B(4, 4, fill::randu);
  fmat C(4, 4);
  // The least that a kernel can be, planned once.
  const detail::Buffer word(detail::current_backend(), sizeof(u32));
  detail::Program bare;
  bare.accesses.add({word.handle(), 0, {}, 1});
  detail::emit({.op = detail::Op::store, .type = detail::ElementType::u32},
               {detail::constant(bare, detail::ElementType::u32, 0)});
  std::printf("2*A + B%%A - exp(A) on 16 elements: %.3f us, and a bare launch: %.3f us\n",
              microseconds(1000, [&] { C = 2 * A + B % A - exp(A); }),
              microseconds(1000, [&] { detail::current_backend().run(bare); }));
  fmat big(1000, 1000);
  std::printf("A(i,j) += 1 on a million elements, then a device operation: %.2f ns each\n",
              1e-3 * microseconds(1, [&] {
                for (uword j = 0; j < big.n_cols; ++j) {
                  for (uword i = 0; i < big.n_rows; ++i) big(i, j) += 1;
                }
                big *= 0.5F;
              }));
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): one instruction cannot overfill a program.
int main() try {
  const fvec one(1);
  [[maybe_unused]] volatile float sink = 0;
  const double round_trip = microseconds(20, [&] { sink = accu(one); });
  std::printf("%s (%s). A launch and the wait for its result take %.1f us, which accu's time leaves out.\n",
              current_device().name.c_str(), current_device().model.c_str(), round_trip);
  for (const auto& [rows, cols] :
       {std::pair{5000U, 5000U}, {4999U, 5003U}, {3U, 8'000'000U}, {8'000'000U, 3U}}) {
    compare_with_copy(rows, cols, round_trip);
  }
  time_monte_carlo();
  time_small_work();
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
