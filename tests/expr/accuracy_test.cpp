// Where tatu promises more than Armadillo. The oracle is long double or arithmetic.

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <stdexcept>

#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

constexpr long double epsilon = 0x1p-23L;

bool is_near(long double actual, long double expected, long double epsilons) {
  UNSCOPED_INFO(actual << " against " << expected);
  return std::abs(actual - expected) <= epsilons * epsilon * std::abs(expected);
}

TEST_CASE("sums are accurate at any length", "[accuracy]") {
  CHECK(accu(ones<fvec>(4e7)) == 4e7F);
  CHECK(mean(ones<fvec>(10'000'019)) == 1);
  CHECK(is_near(accu(0.1F * ones<fvec>(30'000'001)), 30'000'001 * static_cast<long double>(0.1F), 2));
}

TEST_CASE("sums along either dimension are accurate and repeat, at any shape", "[accuracy]") {
  for (const auto& [rows, cols] :
       {std::pair{3U, 400'001U}, {400'001U, 3U}, {999U, 1003U}, {1024U, 64U}, {17U, 33U}, {40U, 30'000U}}) {
    CAPTURE(rows, cols);
    const fmat A(rows, cols, fill::randu);
    std::vector<long double> down(cols);
    std::vector<long double> across(rows);
    for (uword i = 0; i < A.n_elem; ++i) {
      down[i / rows] += A[i];
      across[i % rows] += A[i];
    }
    const auto matches = [](const fmat& sums, const std::vector<long double>& exact) {
      return std::ranges::equal(elements(sums), exact,
                                [](float a, long double b) { return std::abs(a - b) <= 2 * epsilon * b; });
    };
    CHECK(matches(sum(A, 0), down));
    CHECK(matches(sum(A, 1), across));
    CHECK(matches(sum(A.t(), 0), across));
    CHECK(matches(sum(A.head_rows(rows - 1), 1), {across.begin(), across.end() - 1}));
    CHECK(matches(sum(A.tail_cols(cols - 1), 0), {down.begin() + 1, down.end()}));
    CHECK(elements<float>(sum(A, 1)) == elements<float>(sum(A, 1)));
    CHECK(A.index_max() == static_cast<uword>(std::max_element(A.begin(), A.end()) - A.begin()));
  }
}

template <class T>
void check_first_extremes(const SizeMat& shape) {
  CAPTURE(shape);
  // With ties, and a first row and column in which nothing betters the start.
  Mat<T> A = randi<Mat<T>>(shape, distr_param(0, 120));
  A.row(0).fill(std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::quiet_NaN() : 0);
  A.col(0).fill(std::numeric_limits<T>::has_infinity ? -std::numeric_limits<T>::infinity() : 0);
  const std::vector<T> values = elements(A);
  const auto expected = [&](uword lines, uword across, uword along, auto is_better, T start) {
    std::vector<uword> places(lines);
    for (uword line = 0; line < lines; ++line) {
      T best = start;
      for (uword k = 0; k < values.size() / lines; ++k) {
        if (const T x = values[line * across + k * along]; is_better(x, best))
          std::tie(best, places[line]) = std::pair(x, k);
      }
    }
    return places;
  };
  const T least = std::numeric_limits<T>::lowest();
  CHECK((elements<uword>(index_max(A, 0)) == expected(A.n_cols, A.n_rows, 1, std::greater(), least)));
  const std::vector<uword> of_rows = expected(A.n_rows, 1, A.n_rows, std::less(), 127);
  CHECK((elements<uword>(index_min(A, 1)) == of_rows));
  CHECK((elements<uword>(index_min(A.t(), 0)) == of_rows));
  CHECK(A.index_max() == expected(1, 0, 1, std::greater(), least)[0]);
  CHECK(A.t().index_max() == Mat<T>(A.t()).index_max());
}

TEST_CASE("an extreme's place is its first, however the work is divided", "[accuracy]") {
  rng::set_seed(3);
  for (const SizeMat shape : {size(3, 70001), size(70001, 3), size(501, 603), size(17, 5)})
    check_first_extremes<float>(shape);
  check_first_extremes<double>(size(40000, 6));
  check_first_extremes<u8>(size(6, 40000));
  const fcube Q = randi<fcube>(5, 9000, 3, distr_param(0, 2000));
  const ucube places = index_max(Q, 1);
  for (uword k = 0; k < 3; ++k)
    CHECK((elements(places.slice(k)) == elements<uword>(index_max(Q.slice(k), 1))));
}

TEST_CASE("statistics survive extreme values", "[accuracy]") {
  const fvec steps = 1e6F + 0.0625F * conv_to<fvec>::from(regspace<uvec>(0, 99'999) / 25'000);
  CHECK(is_near(var(steps, 1), 1.25L / 256, 4));
  CHECK(is_near(stddev(steps, 1), std::sqrt(1.25L) / 16, 4));
  CHECK(is_near(var(linspace<fvec>(-1e17F, 1e17F, 1'000'000), 1), 1e34L / 3 * (1 + 2e-6L), 4));
  CHECK(is_near(stddev(fvec{1e-25F, -1e-25F}, 1), 1e-25F, 4));
  for (const float size : {3e37F, 1e20F, 1e-20F, 1e-37F, 1e-43F}) {
    CAPTURE(size);
    const fvec v(100, fill::value(size));
    CHECK(is_near(norm(v), 10.0L * size, 2));
    CHECK(is_near(norm(v.head(8), 3), 2.0L * size, 4));
    CHECK(is_near(mean(v), size, 2));
  }
  CHECK(norm(vec{3e300, 4e300}) / 5e300 - 1 < 1e-15);
  CHECK(mean(vec(100'000, fill::value(0x1p1023))) == 0x1p1023);
  CHECK(std::isnan(norm(fvec{1, NAN}, "inf")));
  CHECK(accu(fvec{1, INFINITY, 1}) == INFINITY);
  CHECK(mean(Col<u8>{255, 255, 254}) == 254);
  CHECK(mean(ivec{INT64_MAX, INT64_MAX, INT64_MAX - 3}) == INT64_MAX - 1);
  CHECK(mean(ivec{4, -1}) == 1);
  CHECK(mean(ivec{-4, 1}) == -1);
}

TEST_CASE("integer arithmetic has one result everywhere", "[accuracy]") {
  using Ints = std::vector<int>;
  const Col<int> a = {7, INT32_MIN, -7, INT32_MAX};
  CHECK(elements<int>(a / Col<int>{0, -1, 2, -1}) == Ints{0, INT32_MIN, -3, -INT32_MAX});
  CHECK(elements<int>(a + 1) == Ints{8, INT32_MIN + 1, -6, INT32_MIN});
  CHECK(elements<u16>(Col<u16>{9, 65535} / Col<u16>{0, 1} * 65535) == std::vector<u16>{0, 1});
  CHECK(elements<s8>(conv_to<Col<s8>>::from(a)) == std::vector<s8>{7, -128, -7, 127});
  CHECK(elements<int>(conv_to<Col<int>>::from(uvec{5, UINT64_MAX})) == Ints{5, INT32_MAX});
  CHECK(elements<int>(conv_to<Col<int>>::from(vec{1e10, -1e10, NAN, -2.9})) ==
        Ints{INT32_MAX, INT32_MIN, 0, -2});
  CHECK(elements<sword>(regspace<ivec>(INT64_MAX - 2, 2, INT64_MAX)) ==
        std::vector<sword>{INT64_MAX - 2, INT64_MAX});
}

TEST_CASE("fused arithmetic neither contracts nor flushes", "[accuracy]") {
  const fvec a = {1 + 0x1p-12F, 0x1p-70F};
  CHECK(elements<float>(a % a - fvec{1 + 0x1p-11F, 0}) == std::vector<float>{0, 0x1p-140F});
}

TEST_CASE("errors name the operation and the sizes", "[accuracy]") {
  using std::logic_error;
  const mat A(2, 3);
  CHECK(throws<logic_error>("addition: incompatible matrix dimensions: 2x3 and 3x2", [&] { A + A.t(); }));
  CHECK(throws<logic_error>("each_col(): incompatible size; expected 2x1, got 3x1",
                            [&] { A.each_col() - vec(3); }));
  CHECK(throws<logic_error>("not defined for complex", [] { erf(cx_mat(1, 1)); }));
  CHECK(throws<std::length_error>("too large", [&] { repmat(A, 1ULL << 40, 1ULL << 40); }));
}

}  // namespace
}  // namespace tatu::test
