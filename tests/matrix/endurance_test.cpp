// Matrices through changes of backend, threads that come and go, and a shortage of memory.

#include <algorithm>
#include <fstream>
#include <future>
#include <latch>
#include <new>
#include <thread>

#include "backend/registry.hpp"
#include "backend/trace.hpp"
#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

constexpr uword thread_count = 8;

/// Starts all at once, and throws what any of them throws.
template <class Work>
void on_eight_threads(const Work& work) {
  std::latch all_started(thread_count);
  std::vector<std::future<void>> threads;
  for (uword thread = 0; thread < thread_count; ++thread) {
    threads.push_back(std::async(std::launch::async, [&, thread] {
      all_started.arrive_and_wait();
      work(thread);
    }));
  }
  for (auto& thread : threads) thread.get();
}

std::size_t resident_pages() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident;
}

TEST_CASE("a matrix is used and destroyed after a change of backend", "[endurance]") {
  const Device home = current_device();
  detail::Pool& pool = detail::current_backend().pool();
  for (const Device& other : devices()) {
    const std::size_t in_use = pool.usage().in_use;
    auto A = std::make_unique<fmat>(2, 2, fill::ones);
    (*A)(0) = 2;
    const OnBackend switched(other);
    *A += ones<fmat>(2, 2);
    A->resize(2, 3);
    A->col(2).fill(7);
    CHECK(A->device() == home);
    CHECK(elements(*A) == std::vector<float>{3, 2, 2, 2, 7, 7});
    A.reset();
    CHECK(pool.usage().in_use == in_use);
  }
}

TEST_CASE("work goes on after the thread that queued it has ended", "[endurance]") {
  fvec total(1 << 20);
  for (int round = 0; round < 4; ++round) {
    std::jthread([&] {
      thread_local fvec step(size(total), fill::ones);
      for (int i = 0; i < 25; ++i) total += fvec(2 * step);
    }).join();
    const fvec would_reuse_the_memory(size(total), fill::zeros);
  }
  CHECK(total.min() == 200);
  CHECK(total.max() == 200);
}

TEST_CASE("eight threads work on their own matrices, and read one together", "[endurance]") {
  constexpr uword length = 3000;
  // The threads race to compute one, and to send the changed element of the other.
  const auto pending = ones<fvec>(length);
  fvec changed(length, fill::ones);
  changed(5) = 2;
  const fvec& shared = changed;
  std::array<float, thread_count> found{};
  on_eight_threads([&](uword thread) {
    fvec own(length, fill::value(thread));
    for (uword round = 0; round < 20; ++round) {
      own += conv_to<fvec>::from(shared) % pending;
      own(round) -= shared(5) * pending(round);
    }
    found[thread] = accu(own);
  });
  for (uword thread = 0; thread < thread_count; ++thread)
    CHECK(found[thread] == static_cast<float>(thread * length + 20 * (length + 1 - 2)));
}

TEST_CASE("eight threads are the first to use the libraries and the tables", "[endurance]") {
  constexpr uword n = 80;
  const fmat ones(n, n, fill::ones);
  std::array<std::vector<float>, thread_count> found;
  on_eight_threads([&](uword thread) {
    const fmat product = ones * fmat(n, n, fill::value(thread));
    const fvec counts = rand_poisson<fvec>(n, distr_param(thread), Rng("xorwow", thread));
    const fvec spectrum = real(fft(fvec(64, fill::value(thread))));
    found[thread] = {product.max(), fvec(sort(counts))(n - 1) - counts.max(), spectrum(0)};
  });
  for (uword thread = 0; thread < thread_count; ++thread) {
    const auto factor = static_cast<float>(thread);
    CHECK(found[thread] == std::vector{n * factor, 0.0F, 64 * factor});
  }
}

TEST_CASE("eight threads write their own slices and elements of a cube", "[endurance]") {
  fcube Q(5, 3, thread_count);
  on_eight_threads([&](uword thread) {
    for (int round = 0; round < 50; ++round) {
      Q.slice(thread) += static_cast<float>(thread);
      Q(1, 2, thread) += 1;
      Q.slice(thread).set(0, Q.slice(thread).get(0) + 2);
    }
  });
  for (uword thread = 0; thread < thread_count; ++thread)
    CHECK(accu(Q.slice(thread)) == static_cast<float>(50 * (15 * thread + 3)));
}

TEST_CASE("a statement that runs out of memory changes nothing", "[endurance]") {
  static constexpr uword huge = uword{1} << 23;  // Its square is more than an address can reach.
  const std::vector<void (*)(fmat&)> statements = {
      [](fmat& A) { A.set_size(huge, huge); },
      [](fmat& A) { A.randn(huge, huge); },
      [](fmat& A) { A.resize(huge, huge); },
      [](fmat& A) { A = zeros<fmat>(huge, huge); },
      [](fmat& A) { A = repmat(A, huge, huge) + 1; },
      [](fmat& A) { A.insert_cols(1, huge * huge); },
      [](fmat& A) { A = sort(repmat(A, huge, huge)); },
      [](fmat& A) { A(0) = ones<fmat>(huge, huge)(0); },
  };
  fmat A(2, 2);
  float* const lasting = A.memptr();
  const std::size_t in_use = detail::current_backend().pool().usage().in_use;
  const Rng stream = rng::state();
  for (std::size_t i = 0; i < statements.size(); ++i) {
    CAPTURE(i);
    A.ones();
    lasting[3] = 5;
    CHECK_THROWS_AS(statements[i](A), std::bad_alloc);
    CHECK(detail::current_backend().pool().usage().in_use == in_use);
    CHECK(rng::state() == stream);
    A += A.t();
    CHECK(std::vector(lasting, lasting + 4) == std::vector<float>{2, 2, 2, 10});
  }
}

TEST_CASE("a full GPU refuses a statement, and runs it once there is room", "[full-device]") {
  if (!current_device().is_gpu) skip("filling this device would fill the machine");
  fmat A(2000, 2000, fill::ones);
  const auto double_it = [&] { A = A + A.t(); };  // It needs a second buffer.
  double_it();
  CHECK(accu(A) == 8e6F);
  {
    std::vector<fvec> hoard;
    for (uword count = uword{1} << 32; count >= uword{1} << 19;) {
      try {
        hoard.emplace_back(count, fill::none);
      } catch (const std::bad_alloc&) {
        count /= 2;
      }
    }
    CHECK_THROWS_AS(double_it(), std::bad_alloc);
  }
  CHECK(accu(A) == 8e6F);
  double_it();
  CHECK(accu(A) == 16e6F);
}

// The rounds are of eight statements. They go on to new sizes and parameters, which no cache may keep for
// ever.
TEST_CASE("memory stays flat over a million statements", "[flat-memory]") {
  const bool is_slow_to_launch = current_device().backend == "opencl" && !current_device().is_gpu;
  const uword rounds = is_slow_to_launch ? 2'000 : 125'000;
  const fvec source(4096, fill::ones);
  fvec v;
  fmat A;
  uword round = 0;
  const auto work = [&](uword count) {
    for (const uword end = round + count; round < end; ++round) {
      v = source.head(1 + round * 7919 % source.n_elem);
      v += conv_to<fvec>::from(source.head(v.n_elem));
      v = join_cols(v, v);
      A = rand_poisson<fmat>(2 + round % 31, 2 + round % 29,
                             distr_param(1 + 1e-5 * static_cast<double>(round)));
      A = sort(A);
      A(0) = static_cast<float>(round);
      A = A.t();
      v *= 2;
    }
    synchronize();
  };
  const auto held = [] {
    const detail::Pool::Usage usage = detail::current_backend().pool().usage();
    return usage.in_use + usage.idle;
  };
  work(source.n_elem);
  const std::size_t pages_before = resident_pages();
  const std::size_t held_before = held();
  const std::uint64_t compiled_before = detail::trace::count(detail::trace::Event::compile);
  work(rounds);
  CHECK(resident_pages() < pages_before + 1000);
  CHECK(held() < 2 * held_before);
  CHECK(detail::trace::count(detail::trace::Event::compile) == compiled_before);
  CHECK(all(v == 4));  // Last, since compiling its kernel takes memory.
}

}  // namespace
}  // namespace tatu::test
