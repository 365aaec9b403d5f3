// Every kernel loop and every hand-written kernel, on floats and on little data. CTest takes this tour on
// limited devices, and under the tools that check kernels.

#include <new>

#include "backend/jit/kernel_algorithms.hpp"
#include "backend/registry.hpp"
#include "limits/oracle.hpp"
#include "linalg/array.hpp"

namespace tatu::test {
namespace {

detail::JitBackend& device() { return static_cast<detail::JitBackend&>(detail::current_backend()); }

TEST_CASE("maps, transposes and reductions", "[tour]") {
  const Twins a(70, 45, 1);
  const Twins b(70, 45, 2);
  const Twins wide(3, 1500, 3);
  AGREES(a, b, A % B + exp(A / 8));
  AGREES(a, b, A.t() - B.t());
  AGREES(a, b, C = A, C.rows(3, 40) += B.rows(5, 42), C);
  AGREES(a, b, C = A, C.elem(find(B > 6)) -= 1, C);
  AGREES(a, b, accu(A));
  AGREES(a, b, A.index_max());
  AGREES(a, b, norm(A, "fro"));
  AGREES(a, b, sum(A));
  AGREES(a, b, max(A, 1));
  AGREES(a, b, var(A));
  AGREES(a, b, A.each_row() - mean(A));
  AGREES(a, b, A.each_col() / sum(abs(A), 1));
  AGREES(wide, wide, sum(A, 1));
}

TEST_CASE("sorts, scans and searches", "[tour]") {
  const Twins a(70, 45, 1);
  const Twins tall(50 * device().block_threads() + 13, 1, 2);
  const Twins some(1100, 2, 3);
  const Twins few(20, 1, 4);
  AGREES(a, a, sort(A));
  AGREES(tall, a, stable_sort_index(A));
  AGREES(some, a, median(A));
  AGREES(a, a, cumsum(A, 1));
  AGREES(a, a, cumsum(A + 1, 1));
  AGREES(a, a, cumprod(A.head_rows(5)));
  AGREES(tall, a, cumsum(A));
  AGREES(tall, a, find(A > 0));
  AGREES(some, few, histc(A, unique(B)));
  AGREES(some, a, hist(A.col(0), 5));
  AGREES(a, few, histc(A.head_rows(3), unique(B)));
}

// `sort` takes this way only for columns that a simulator would spend minutes on.
TEST_CASE("the sort by digits", "[tour]") {
  detail::KernelAlgorithms algorithms(device());
  if (!algorithms.has_room_for_digits()) {
    CHECK((device().target().shared_bytes < 16 << 10 || device().block_threads() < 256));
    return;
  }
  const Twins a(16 * device().block_threads() + 7, 1, 1);
  const detail::Array source(device(), a.ours.expression());
  const detail::Array sorted(device(), source.type, source.rows, 1);
  const detail::Array places(device(), detail::place_type(source.rows), source.rows, 1);
  algorithms.sort_by_digits(source, sorted, places);
  std::vector<float> keys(source.rows);
  device().download(keys.data(), sorted.address(), keys.size() * sizeof(float));
  CHECK(std::ranges::equal(keys, arma::vec(arma::sort(a.theirs))));
}

TEST_CASE("products of tatu's own, and signals", "[tour]") {
  const Twins a(200, 60, 1);
  const Twins b(60, 4, 2);
  const Twins signal(2 * device().block_threads() + 61, 1, 3);
  AGREES(a, b, A * B.col(0));
  AGREES(a, b, A * B);
  AGREES(signal, b, conv(A, B.col(0)));
  AGREES(b, b, conv2(A, B.head_rows(3)));
  AGREES(b, b, polyval(B.col(0).head(4), A));
  AGREES(signal, b, interp1(unique(B), square(unique(B)), A / 2, C), C);
}

TEST_CASE("k-means", "[tour]") {
  const fmat centres = {{0, 8, 16}, {0, -8, 8}};
  const fmat data = repmat(join_rows(centres - 1, centres + 1), 1, 50);
  fmat means = centres + 2;
  REQUIRE(kmeans(means, data, 3, keep_existing, 2, false));
  CHECK(elements(means) == elements(centres));
}

TEST_CASE("random numbers are the CPU's", "[tour]") {
  const auto same = [](const char* engine, const auto& draw) {
    CAPTURE(engine);
    const auto ours = elements(draw(Rng(engine, 5)).eval());
    const OnBackend host("cpu");
    CHECK(ours == elements(draw(Rng(engine, 5)).eval()));
  };
  for (const char* engine : {"philox", "xorwow", "cmrg"})
    same(engine, [](Rng rng) { return fvec(randn<fvec>(1001, rng)); });
  same("philox", [](Rng rng) { return fvec(randg<fvec>(301, distr_param(0.5, 2.0), rng)); });
  same("philox", [](Rng rng) { return fvec(rande<fvec>(301, rng) + rand_logn<fvec>(301, rng)); });
  same("philox", [](Rng rng) { return fvec(rand_poisson<fvec>(301, distr_param(7.5), rng)); });
  same("philox", [](Rng rng) { return ivec(randi<ivec>(301, distr_param(-5, 1000), rng)); });
  same("philox", [](Rng rng) { return uvec(randperm(301, rng)); });
}

// A library may find the device too small, and then the error must say so.
template <class Work>
void works_or_is_refused(const Work& work) {
  if (device().block_threads() >= 256) return work();
  try {
    work();
  } catch (const std::runtime_error& error) {
    CAPTURE(error.what());
    CHECK(std::string_view(error.what()).find("work-groups") != std::string_view::npos);
  }
}

TEST_CASE("solvers", "[solvers]") {
  const Twins a(70, 70, 1);
  const Twins b(70, 2, 2);
  const Twins tall(300, 8, 3);
  works_or_is_refused([&] { AGREES(a, b, C = A, C.diag() += 200, solve(trimatl(C), B)); });
  works_or_is_refused([&] { AGREES(tall, b, polyfit(A.col(0) / 8, A.col(1), 2)); });
  works_or_is_refused([&] {
    fmat Q;
    fmat R;
    qr_econ(Q, R, tall.ours);
    compare(result_of(Q * R), result_of(tall.theirs));
  });
}

TEST_CASE("the device's libraries", "[libraries]") {
  const Twins a(70, 70, 1);
  const Twins b(70, 40, 2);
  works_or_is_refused([&] { AGREES(a, b, A * B); });
  works_or_is_refused([&] { AGREES(a, b, C = A, C.diag() += 200, solve(C, B)); });
  works_or_is_refused([&] { AGREES(a, b, real(fft(A))); });
}

TEST_CASE("a matrix larger than a buffer is refused, unless it need not be stored", "[small-buffers]") {
  if (current_device().is_gpu) skip("only PoCL can be given a limit");
  constexpr uword too_many = 80'000'000;
  fvec v = {1, 2};
  REQUIRE(throws<std::bad_alloc>("the largest buffer of opencl:0 has 268435456",
                                 [&] { v = ones<fvec>(too_many); }));
  CHECK(elements<float>(v + 1) == std::vector<float>{2, 3});
  CHECK(accu(repmat(v, too_many / 2, 1)) == 1.2e8F);
}

TEST_CASE("what needs doubles is refused where there are none, and changes nothing", "[no-doubles]") {
  REQUIRE_FALSE(device().has_doubles());
  const std::vector<void (*)(fmat&)> statements = {
      [](fmat& A) { A = conv_to<fmat>::from(randn<mat>(3, 3)); },
      [](fmat& A) { A = conv_to<fmat>::from(exp(conv_to<mat>::from(A))); },
      [](fmat& A) {
        A(0) = static_cast<float>(accu(vec{1, 2}));
      },
      [](fmat& A) {
        A = conv_to<fmat>::from(sort(vec{2, 1}));
      },
      [](fmat& A) {
        A = conv_to<fmat>::from(cumsum(vec{2, 1}));
      },
      [](fmat& A) {
        A = conv_to<fmat>::from(conv(vec{2, 1}, vec{1, 1}));
      },
      [](fmat& A) {
        A = conv_to<fmat>::from(real(fft(vec{2, 1})));
      },
      [](fmat& A) {
        A = conv_to<fmat>::from(histc(vec{2, 1}, vec{0, 3}));
      },
      [](fmat& A) { A = conv_to<fmat>::from(mat(40, 40) * mat(40, 40)); },
      [](fmat& A) { A = rand_poisson<fmat>(A); },
  };
  for (std::size_t i = 0; i < statements.size(); ++i) {
    CAPTURE(i);
    fmat A = {{1, 2}, {3, 4}};
    const Rng stream = rng::state();
    CHECK(throws<std::runtime_error>("has no double precision", [&] { statements[i](A); }));
    CHECK(elements(A) == std::vector<float>{1, 3, 2, 4});
    CHECK(rng::state() == stream);
  }
}

}  // namespace
}  // namespace tatu::test
