// The float product on tensor cores, against a product of doubles and beside cuBLAS's SGEMM.

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include "backend/registry.hpp"
#include "linalg/array.hpp"
#include "linalg/samples.hpp"

namespace tatu::test {
namespace {

struct Sizes {
  uword rows;
  uword cols;
  uword terms;
};

// Neither is made of whole tiles or chunks. The sums of the second are cut into stretches.
constexpr Sizes wide{2305, 1931, 1029};
constexpr Sizes deep{767, 639, 20'011};

void require_tensor_cores() {
  int device = 0;
  cudaDeviceProp card{};
  detail::current_backend().with_queue([&](void*) { REQUIRE(cudaGetDevice(&device) == cudaSuccess); });
  REQUIRE(cudaGetDeviceProperties(&card, device) == cudaSuccess);
  if (card.major != 9 || card.multiProcessorCount < 100) skip("the card is not an H100 or an H200");
  rng::set_seed(7);
}

// They show in the trace as a second call within that of BLAS.
template <class Work>
bool uses_tensor_cores(const Work& work) {
  return count_of(detail::trace::Event::library, work) == 2;
}

fmat sgemm(const fmat& a, const fmat& b) {
  detail::Backend& backend = detail::current_backend();
  const detail::Contiguous left(backend, a.expression());
  const detail::Contiguous right(backend, b.expression());
  fmat product(a.n_rows, b.n_cols, fill::zeros);
  const detail::Contiguous result(backend, product.expression());
  const auto m = static_cast<int>(a.n_rows);
  const auto n = static_cast<int>(b.n_cols);
  const auto k = static_cast<int>(a.n_cols);
  const float one = 1;
  const float zero = 0;
  backend.with_queue([&](void* stream) {
    static cublasHandle_t handle = nullptr;
    if (handle == nullptr) REQUIRE(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS);
    REQUIRE(cublasSetStream(handle, static_cast<cudaStream_t>(stream)) == CUBLAS_STATUS_SUCCESS);
    REQUIRE(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, left.pointer<float>(), m,
                        right.pointer<float>(), k, &zero, result.pointer<float>(),
                        m) == CUBLAS_STATUS_SUCCESS);
  });
  return product;
}

mat widened(const fmat& a) { return conv_to<mat>::from(a); }
fmat normal(uword rows, uword cols) { return randn<fmat>(rows, cols); }
fmat uniform(uword rows, uword cols) { return randu<fmat>(rows, cols); }
fmat whole(uword rows, uword cols, int most) { return randi<fmat>(rows, cols, distr_param(-most, most)); }

// NaN counts as equal to NaN.
uword differences(const fmat& a, const fmat& b) { return accu(a != b && (abs(a) >= 0 || abs(b) >= 0)); }

enum class Path : std::uint8_t { tensor_cores, cublas, either };

// Both the largest error and the root mean square, each element's relative to |A| |B|.
void check_accuracy(const char* name, Path path, const fmat& a, const fmat& b) {
  INFO(name << ", " << a.n_rows << " x " << a.n_cols << " x " << b.n_cols);
  const mat expected = widened(a) * widened(b);
  const mat scale = abs(widened(a)) * abs(widened(b)) + 0x1p-1000;
  const auto errors_of = [&](const fmat& product) {
    return vec(vectorise(abs(widened(product) - expected) / scale));
  };
  fmat product;
  const bool is_on_tensor_cores = uses_tensor_cores([&] { product = a * b; });
  if (path != Path::either) CHECK(is_on_tensor_cores == (path == Path::tensor_cores));
  const vec ours = errors_of(product);
  const vec theirs = errors_of(sgemm(a, b));
  CHECK(ours.max() <= 2 * theirs.max());
  CHECK(norm(ours) <= 2 * norm(theirs));
}

TEST_CASE("the error is within twice SGEMM's", "[tensor-cores]") {
  require_tensor_cores();
  for (const auto& [m, n, k] : {wide, deep, Sizes{2560, 2560, 512}, Sizes{512, 512, 1'000'000}}) {
    check_accuracy("uniform", Path::tensor_cores, uniform(m, k), uniform(k, n));
    check_accuracy("normal", Path::tensor_cores, normal(m, k), normal(k, n));
  }
  for (const auto& [m, n, odd] : {wide, deep}) {
    const uword k = odd + 1;
    const fmat x = normal(m, k / 2);
    const fmat y = normal(k / 2, n);
    check_accuracy("halves cancel", Path::tensor_cores, join_rows(x, x),
                   join_cols(y, 1e-4F * normal(k / 2, n) - y));
    check_accuracy("a large mean cancels", Path::tensor_cores, uniform(m, k) + 100, normal(k, n));
    const fmat opposites = repelem(y, 2, 1) % repmat(fvec{1, -1}, k / 2, n);
    check_accuracy("neighbours cancel", Path::cublas, repelem(x, 1, 2), opposites + 1e-3F * normal(k, n));
    for (const float noise : {0.3F, 0.7F, 1.0F})
      check_accuracy("neighbours partly cancel", Path::either, repelem(x, 1, 2),
                     opposites + noise * normal(k, n));

    const auto magnitudes = [](uword rows, uword cols) { return fmat(exp10(60 * uniform(rows, cols) - 30)); };
    check_accuracy("1e-30 to 1e30 in a row", Path::cublas, magnitudes(m, k), normal(k, n));
    check_accuracy("1e-30 to 1e30 in a column", Path::cublas, normal(m, k), magnitudes(k, n));
    check_accuracy("rows of 1e-30 to 1e30", Path::tensor_cores, diagmat(magnitudes(m, 1)) * normal(m, k),
                   normal(k, n));
    check_accuracy("huge times tiny", Path::tensor_cores, 1e37F * normal(m, k), 1e-32F * normal(k, n));
    check_accuracy("subnormal", Path::cublas, 1e-40F * normal(m, k), 1e30F * normal(k, n));

    fmat a = clamp(normal(m, k), 0, 9);
    fmat b = normal(k, n);
    a.row(5).zeros();
    check_accuracy("half zeros", Path::tensor_cores, a, b);
    a.row(6) = magnitudes(1, k);
    check_accuracy("one badly scaled row", Path::cublas, a, b);

    a = normal(m, k);
    a.head_cols(k / 4) *= 1e-7F;
    b.rows(k / 4, k / 2) *= 1e-7F;
    a.tail_cols(k / 2) *= 0.1F;
    b.tail_rows(k / 2) *= 0.1F;
    check_accuracy("the largest meet the smallest", Path::tensor_cores, a, b);

    for (const float size : {8.0F, 14.0F, 28.0F, 64.0F, 128.0F}) {
      for (const uword term : {uword{0}, k - 17, k - 1}) {
        INFO("term " << term << " is " << size * size << " times the others");
        a = uniform(m, k) + 1;
        b = uniform(k, n) + 1;
        a.col(term) *= size;
        b.row(term) *= size;
        check_accuracy("one large term", Path::either, a, b);
        check_accuracy("one large term, and signs", Path::either, a % sign(normal(m, k)), b);
      }
    }
  }
}

// SGEMM's sums stay small here, so its error shrinks with their length, while the truncations of the tensor
// cores all lean one way.
TEST_CASE("the error is within twice SGEMM's where terms cancel over each period", "[tensor-cores]") {
  require_tensor_cores();
  for (const auto& [m, n, k] : {wide, Sizes{1500, 1500, 5000}, deep, Sizes{512, 512, 1'000'000}}) {
    for (const uword period : {32U, 48U, 64U, 100U, 128U, 200U, 256U, 400U, 1000U}) {
      CAPTURE(period);
      frowvec pulse(period, fill::value(-0.25F));
      pulse.head(period / 4).fill(0.75F);
      const frowvec wave =
          sin(fdatum::tau / static_cast<float>(period) * regspace<frowvec>(1, static_cast<float>(period)));
      for (const frowvec& cycle : {pulse, wave}) {
        const fmat cycles = repmat(cycle, m, k / period);
        check_accuracy("periodic", Path::either, cycles % (1 + 0.01F * normal(m, cycles.n_cols)),
                       1 + 0.01F * normal(cycles.n_cols, n));
      }
    }
  }
}

TEST_CASE("a row that grows does not hide others that cancel", "[tensor-cores]") {
  require_tensor_cores();
  const auto [m, n, k] = deep;
  fmat a = repmat(join_rows(0.75F * ones<frowvec>(8), -0.25F * ones<frowvec>(24)), m, k / 32);
  a.row(0).ones();
  check_accuracy("periodic but for one row", Path::cublas, a, 1 + 0.01F * normal(a.n_cols, n));
}

TEST_CASE("whole numbers are exact for all transposes, views and scalars", "[tensor-cores][memory-check]") {
  require_tensor_cores();
  for (const auto& [m, n, k] : {wide, deep}) {
    const fmat a = whole(m + 4, k + 3, 9);
    const fmat b = whole(k + 2, n + 5, 9);
    const fmat a_turned = a.t();
    const fmat b_turned = b.t();
    const span rows(1, m);
    const span cols(3, n + 2);
    const span terms(1, k);
    const fmat expected = conv_to<fmat>::from(widened(a(rows, terms)) * widened(b(terms, cols)));
    const auto check = [&](const auto& left, const auto& right) {
      fmat c(expected.n_rows + 3, expected.n_cols + 4, fill::value(fdatum::nan));
      fmat framed = c;
      CHECK(uses_tensor_cores([&] { c(rows, cols) = left * right; }));
      framed(rows, cols) = expected;
      CHECK(differences(c, framed) == 0);
      CHECK(uses_tensor_cores([&] { c(rows, cols) = 0.5F * left * right - 3 * c(rows, cols); }));
      CHECK(differences(c, -2.5F * framed) == 0);
    };
    check(a(rows, terms), b(terms, cols));
    check(a_turned(terms, rows).t(), b(terms, cols));
    check(a(rows, terms), b_turned(cols, terms).t());
    check(a_turned(terms, rows).t(), b_turned(cols, terms).t());
  }
}

TEST_CASE("what SGEMM gets exactly stays exact", "[tensor-cores]") {
  require_tensor_cores();
  constexpr uword n = 2000;
  const fmat a = normal(n, n);
  const fmat identity = eye<fmat>(n, n);
  const uvec order = randperm(n);
  CHECK(differences(a * identity, a) == 0);
  CHECK(differences(identity * a, a) == 0);
  CHECK(differences(a * fmat(identity.cols(order)), a.cols(order)) == 0);
  CHECK(differences(fmat(identity.rows(order)) * a, a.rows(order)) == 0);

  fmat b = normal(n, n);
  b.col(5) = identity.col(9);
  CHECK(differences(fmat(a * b).col(5), a.col(9)) == 0);

  for (const float large : {2047.0F, 2049.0F, 3001.0F}) {
    fmat counts = whole(n, n, 40);
    counts.col(17).fill(large);
    const fmat turned = counts.t();
    CHECK(uses_tensor_cores([&] { b = counts * turned; }) == (large < 2048));
    CHECK(differences(b, conv_to<fmat>::from(widened(counts) * widened(turned))) == 0);
  }
}

TEST_CASE("NaN and infinities go where SGEMM puts them", "[tensor-cores]") {
  require_tensor_cores();
  const auto [m, n, k] = wide;
  for (const float special : {fdatum::nan, fdatum::inf, -fdatum::inf}) {
    for (const bool is_left : {true, false}) {
      fmat a = whole(m, k, 9);
      fmat b = whole(k, n, 9);
      is_left ? a.set(m - 2, k - 1, special) : b.set(k - 1, n - 2, special);
      const fmat product = a * b;
      CHECK(accu(abs(product) < fdatum::inf) == m * n - (is_left ? n : m));
      CHECK(differences(product, sgemm(a, b)) == 0);
    }
  }
  fmat product;
  const fmat a = 1e30F * uniform(m, k);
  const fmat b = -1e30F * uniform(k, n);
  CHECK(uses_tensor_cores([&] { product = a * b; }));
  CHECK(accu(product == -fdatum::inf) == m * n);
}

TEST_CASE("a product repeats exactly, and one with the transpose is symmetric",
          "[tensor-cores][memory-check]") {
  require_tensor_cores();
  for (const Sizes& sizes : {wide, deep}) {
    const fmat a = normal(sizes.terms, sizes.rows);
    const fmat turned = a.t();
    const mat expected = widened(turned) * widened(a);
    const double allowed = 2 * abs(widened(sgemm(turned, a)) - expected).max();
    const auto check = [&](const auto& product) {
      fmat first(sizes.rows, sizes.rows, fill::value(fdatum::nan));
      CHECK(uses_tensor_cores([&] { first = product; }));
      CHECK(accu(abs(widened(first) - expected) <= allowed) == first.n_elem);
      CHECK(differences(first, product) == 0);
      return first;
    };
    check(turned * a);
    CHECK(check(a.t() * a).is_symmetric());
    CHECK(check(turned * turned.t()).is_symmetric());
  }
}

TEST_CASE("without room to work in, cuBLAS takes the product", "[tensor-cores]") {
  require_tensor_cores();
  const fmat a = whole(wide.rows, wide.terms, 9);
  const fmat b = whole(wide.terms, wide.cols, 9);
  const fmat expected = sgemm(a, b);
  fmat product(wide.rows, wide.cols, fill::zeros);
  product.head_cols(9) = a * b.head_cols(9);  // Starts cuBLAS.
  {
    std::vector<detail::Buffer> hoard;
    for (std::size_t bytes = std::size_t{1} << 36; bytes >= std::size_t{8} << 20;) {
      try {
        hoard.emplace_back(detail::current_backend(), bytes);
      } catch (const std::bad_alloc&) {
        bytes /= 2;
      }
    }
    CHECK_FALSE(uses_tensor_cores([&] { product = a * b; }));
  }
  CHECK(differences(product, expected) == 0);
}

}  // namespace
}  // namespace tatu::test
