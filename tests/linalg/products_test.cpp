#include <thread>

#include "linalg/samples.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using detail::trace::Event;

// The elements are small whole numbers, so the result is exact. The statement is the same in both libraries.
#define CHECK_PRODUCT(...)                                                                                   \
  do {                                                                                                       \
    const auto statement = [&]([[maybe_unused]] const auto& A, [[maybe_unused]] const auto& B, auto C,       \
                               [[maybe_unused]] auto two) { return decltype(C)((__VA_ARGS__)); };            \
    INFO(#__VA_ARGS__);                                                                                      \
    CHECK(is_same(reference_of(statement(ours_a, ours_b, ours_c, T(2))), statement(a, b, c, cx_double(2)))); \
  } while (false)

TEST_CASE("products are exact on whole numbers", "[products]") {
  for_each_field([]<class T>(T, const Field& field) {
    const uword n = std::is_same_v<T, float> ? 48 : 12;  // Small real products do not reach BLAS.
    const Reference a = field.whole(n, n, 1);
    const Reference b = field.whole(n, n, 2);
    const Reference c = field.whole(n, n, 3);
    const Mat<T> ours_a = as<T>(a);
    const Mat<T> ours_b = as<T>(b);
    const Mat<T> ours_c = as<T>(c);
    CHECK_PRODUCT(A * B);
    CHECK_PRODUCT(A.t() * B.st());
    CHECK_PRODUCT(conj(A) * B.t());
    CHECK_PRODUCT(-A.rows(1, 5) * (two * B.rows(2, 8)).t() / two);
    CHECK_PRODUCT((A + B) * (A - C).t() + C);
    CHECK_PRODUCT(A * B.col(3));
    CHECK_PRODUCT(A.t() * B.row(3).st());
    CHECK_PRODUCT(A * B.row(3).t());
    CHECK_PRODUCT(A * B.diag());
    CHECK_PRODUCT(A.row(3) * B);
    CHECK_PRODUCT(A.col(3).t() * B.t());
    CHECK_PRODUCT(A.col(1) * B.row(2));
    CHECK_PRODUCT(A.col(1).t() * B * C.col(2));
    CHECK_PRODUCT(flipud(A) * repmat(B.col(0), 1, 3));
    CHECK_PRODUCT(reshape(A, 6, 24).t() * reshape(B, 6, 24));
    CHECK_PRODUCT(A.head_cols(0) * B.head_rows(0));
    CHECK_PRODUCT(A.head_rows(0) * B);
    CHECK_PRODUCT(diagmat(A.col(0)) * B * diagmat(C) * A.col(1));
    CHECK(is_same(reference_of(diagmat(ours_a) * diagmat(ours_b.row(0))),
                  arma::diagmat(a.diag() % b.row(0).st())));
    CHECK_PRODUCT(diagmat(A.head_rows(5)) * B);
    CHECK_PRODUCT(diagmat(A * B));
    CHECK_PRODUCT(diagvec(A.head_rows(5) * B));
    CHECK_PRODUCT(C * trace(two * A.head_rows(5) * B * C.head_cols(7)));
    CHECK_PRODUCT(C += A * B, C);
    CHECK_PRODUCT(C -= two * A.t() * B, C);
    CHECK_PRODUCT(C += A.t() * A, C);
    CHECK_PRODUCT(C = A * B - two * C, C);
    CHECK_PRODUCT(C = C.t() + A * B, C);
    CHECK_PRODUCT(C.submat(1, 2, 5, 8) += A.rows(0, 4) * B.cols(0, 6), C);
    CHECK_PRODUCT(C.row(2) = A.row(1) * B, C);
    CHECK_PRODUCT(C.diag() = A * B.col(0), C);
    CHECK_PRODUCT(C = C * C, C);
    CHECK_PRODUCT(C += C * A, C);
    CHECK_PRODUCT(C *= A.cols(0, 3), C);
    CHECK_PRODUCT(C.cols(0, 5) = C.cols(3, 8) * A.submat(0, 0, 5, 5), C);
    CHECK_PRODUCT(C(3, 4) = two, C(0, 0) = two, C += A * B, C(1, 1) += two, C * C);
  });
}

TEST_CASE("long sums and large products are exact too", "[products]") {
  for_each_field([]<class T>(T, const Field& field) {
    for (const auto& [rows, inner, cols] : {std::array<uword, 3>{5, 3001, 7}, {130, 70, 90}, {1, 3001, 7}}) {
      const Reference a = field.whole(inner, rows);
      const Reference b = field.whole(inner, cols);
      Mat<T> product(rows, cols, fill::value(T(Datum<detail::Pod<T>>::nan)));
      product = as<T>(a).t() * as<T>(b);
      CHECK(is_same(reference_of(product), times(adjoint(a), b)));
    }
  });
  // Past the sizes at which the GPU libraries change their kernels.
  const Reference a = Field{}.whole(2100, current_device().is_gpu ? 1500 : 8);
  const fmat ours = as<float>(a);
  fmat product(2100, 2100, fill::value(fdatum::nan));
  product = ours * ours.t();
  const arma::mat real = arma::real(a);
  CHECK(is_same(reference_of(product), arma::conv_to<Reference>::from(real * real.t())));
}

TEST_CASE("transposes, scalars, sums and submatrices go into one call", "[products]") {
  const mat A(40, 40, fill::randu);
  const mat B(40, 40, fill::randu);
  mat C(40, 40);
  const auto is_one_call = [](const auto& work) {
    std::uint64_t kernels = 0;
    std::uint64_t allocations = 0;
    const std::uint64_t calls = count_of(Event::library, [&] {
      kernels = count_of(Event::kernel, [&] { allocations = count_of(Event::allocation, work); });
    });
    return calls == 1 && kernels == 0 && allocations == 0;
  };
  CHECK(is_one_call([&] { C = A * B; }));
  CHECK(is_one_call([&] { C = -A.t() * (B * 2).t() * 4; }));
  CHECK(is_one_call([&] { C += 2 * A * B.t(); }));
  CHECK(is_one_call([&] { C = A * B - 3 * C; }));
  CHECK(is_one_call([&] { C.submat(1, 2, 30, 36) -= A.rows(5, 34) * B.rows(0, 34).t(); }));
  const cube P(8, 6, 5, fill::randu);
  const cube Q(6, 7, 5, fill::randu);
  cube R(8, 7, 5);
  CHECK(is_one_call([&] { R = P * Q; }));
  CHECK(is_one_call([&] { R += P.each_slice() * A.submat(0, 0, 5, 6); }));
}

// What is not needed here would take 8 TB.
TEST_CASE("a product forms nothing that it does not need", "[products]") {
  constexpr uword n = 1'000'000;
  const vec x = ones(n);
  const mat X(n, 2, fill::ones);
  CHECK(accu(x * x.t() * X) == 2.0 * n * n);
  CHECK(accu(X.t() * -(2 * x * x.t())) == -4.0 * n * n);
  CHECK(accu(diagmat(2 * x) * X) == 4.0 * n);
  CHECK(accu(X.t() * diagmat(x) * diagmat(x) * X) == 4.0 * n);
  CHECK(accu(inv(diagmat(2 * x)) * X) == n);
  CHECK(accu(X.t() * diagmat(2 * x).i()) == n);
  CHECK(trace(X * X.t()) == 2.0 * n);
  CHECK(accu(diagvec(X * X.t())) == 2.0 * n);

  const mat A = randu(40, 40) + 40 * eye(40, 40);
  const vec b = randu(40);
  vec y;
  const auto calls = [](const auto& work) { return count_of(Event::library, work); };
  const auto square = A * A;
  const auto fourth = square * square;
  CHECK(calls([&] { return mat(fourth * fourth); }) == 3);
  CHECK(calls([&] { y = -inv(A) * b; }) == calls([&] { y = solve(A, b, solve_opts::fast); }));
  CHECK(calls([&] { y = inv(A) * A * b; }) == calls([&] { y = solve(A, A * b, solve_opts::fast); }));
}

TEST_CASE("a matrix times its transpose is exactly symmetric", "[products]") {
  for_each_field([]<class T>(T, const Field& field) {
    const Mat<T> A = as<T>(field.random(150, 37));
    const Reference a = reference_of(A);
    const auto check = [&](const Mat<T>& product, const Reference& expected, bool is_hermitian = true) {
      const Reference actual = reference_of(product);
      CHECK(is_same(actual, is_hermitian ? adjoint(actual) : Reference(actual.st())));
      CHECK(field.error(actual, expected) < 1);
    };
    check(A.t() * A, times(adjoint(a), a));
    check(T(0.3F) * A * A.t(), double{0.3F} * times(a, adjoint(a)));
    check(A.st() * A, times(a.st(), a), false);
    check(A.col(1) * A.col(1).t(), times(a.col(1), adjoint(a.col(1))));
    check(A.row(1).t() * A.row(1), times(adjoint(a.row(1)), a.row(1)));
    const auto part = A * A.head_rows(37);
    CHECK(Mat<T>(part.t() * part).is_hermitian());
    const auto twice = A + A;
    check(twice.t() * twice, 4 * times(adjoint(a), a));
  });
}

TEST_CASE("integer and mixed products", "[products]") {
  const Mat<s64> big = {{s64{1} << 40, 1}, {-3, 5}};
  CHECK(elements<s64>(big * Mat<s64>{{1 << 20, 0}, {1, -1}}) ==
        std::vector<s64>{(s64{1} << 60) + 1, 5 - (3 << 20), -1, -5});
  const Mat<u8> bytes = {{200, 100}, {1, 2}};
  CHECK(elements<u8>(bytes * bytes.t()) == std::vector<u8>{50000 % 256, 400 % 256, 400 % 256, 5});
  const Reference a = Field{}.whole(9, 30);
  const Reference b = Field{}.whole(30, 5);
  Mat<s32> sum(9, 5, fill::ones);
  sum += 2 * as<s32>(a) * as<s32>(b);
  CHECK(is_same(reference_of(sum), 2 * times(a, b) + 1));
  const Reference c = Field{true, 0}.whole(30, 5);
  CHECK(is_same(reference_of(as<double>(a) * as<cx_double>(c)), times(a, c)));
  CHECK(is_same(reference_of(as<s32>(a) * as<float>(b)), times(a, b)));
}

TEST_CASE("cubes multiply slice by slice", "[products]") {
  const auto check = []<class T>(T, const Field& field) {
    const Reference a = field.whole(4, 6 * 3);
    const Reference b = field.whole(6, 5 * 3);
    const Reference m = field.whole(6, 6);
    const Cube<T> P = reshape(as<T>(a), 4, 6, 3);
    const Cube<T> Q = reshape(as<T>(b), 6, 5, 3);
    const Cube<T> pairs = P * Q;
    const Cube<T> left = as<T>(m).t() * Q.each_slice();
    const Cube<T> inner = P.slices(1, 2) * Q.cols(1, 3).slices(0, 1);
    Cube<T> right = P;
    right.each_slice() *= as<T>(m);
    for (uword k = 0; k < 3; ++k) {
      const Reference p = a.cols(6 * k, 6 * k + 5);
      const Reference q = b.cols(5 * k, 5 * k + 4);
      CHECK(is_same(reference_of(pairs.slice(k)), times(p, q)));
      CHECK(is_same(reference_of(left.slice(k)), times(adjoint(m), q)));
      CHECK(is_same(reference_of(right.slice(k)), times(p, m)));
      if (k > 0) CHECK(is_same(reference_of(inner.slice(k - 1)), times(p, b.cols(5 * k - 4, 5 * k - 2))));
    }
    CHECK(throws<std::logic_error>("4x6x3 and 6x5x2", [&] { return P * Q.slices(0, 1); }));
  };
  for_each_field(check);
  check(s32{}, Field{});
}

TEST_CASE("a product keeps NaN, and its scalars keep their range", "[products]") {
  fmat A(4, 4, fill::ones);
  const fmat huge = A * 0x1p100F;
  const fmat tiny = A * 0x1p-100F;
  CHECK(accu((huge * 0x1p-100F) * (huge / 0x1p100F).t()) == 64);
  CHECK(trace((0x1p100F * tiny) * (tiny / 0x1p-100F)) == 16);
  CHECK(accu(huge * (huge * tiny)) == 0x1p108F);
  CHECK(accu(A * 0x1p29F * 0x1p29F * 0x1p29F * (0x1p29F * tiny * 0x1p29F)) == 0x1p51F);
  CHECK(accu(mat(ones(2, 49) * ones(49, 2) / 49)) == 4);
  A(1, 2) = fdatum::nan;
  CHECK(fmat(0 * A * A).has_nan());
  CHECK(fvec(A * fvec(4)).has_nan());
  CHECK(throws<std::logic_error>("matrix multiplication: incompatible matrix dimensions: 4x4 and 3x4",
                                 [&] { return A * A.head_rows(3); }));
}

// On the CPU it then runs in strips, on that statement's threads. A new thread has made no other call of
// BLAS.
TEST_CASE("a matrix times a vector is exact after a large statement", "[products]") {
  arma::arma_rng::set_seed(1);
  const auto a = arma::randi<arma::fmat>(701, 403, arma::distr_param(-9, 9));
  const auto statements = [](const auto& A) {
    auto C = A;
    C.col(0) = abs(A) * A.row(1).t();
    C.row(1) = A.col(2).t() * abs(A);
    C.col(3) += 2 * abs(A) * A.row(4).t();
    return std::vector<float>(std::as_const(C).begin(), std::as_const(C).end());
  };
  std::vector<float> ours;
  std::jthread([&] { ours = statements(fmat(a.memptr(), a.n_rows, a.n_cols)); }).join();
  CHECK((ours == statements(a)));
}

TEST_CASE("threads multiply and solve at once", "[products]") {
  const mat A = as<double>(Field{}.positive_definite(20));
  std::array<double, 4> errors{};
  std::vector<std::jthread> threads;
  threads.reserve(errors.size());
  for (double& error : errors) {
    threads.emplace_back([&] {
      for (int k = 0; k < 5; ++k) error += norm(solve(A, A * A) - A, "fro");
    });
  }
  threads.clear();
  for (const double error : errors) CHECK(error < 1e-9);
}

}  // namespace
}  // namespace tatu::test
