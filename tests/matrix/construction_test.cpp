#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "backend/registry.hpp"
#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using Doubles = std::vector<double>;

template <class T>
bool holds(const Mat<T>& matrix, uword rows, uword cols, const Doubles& expected) {
  const std::vector<T> actual = elements(matrix);
  return size(matrix) == size(rows, cols) && matrix.n_elem == rows * cols &&
         Doubles(actual.begin(), actual.end()) == expected;
}

TEST_CASE("fill forms work on every type", "[matrix]") {
  for_each_type([]<class T>(T) {
    const std::array results = {holds(Mat<T>(2, 3, fill::value(7)), 2, 3, Doubles(6, 7)),
                                holds(Mat<T>(2, 3), 2, 3, Doubles(6, 0)),
                                holds(Mat<T>(size(33, 1), fill::ones), 33, 1, Doubles(33, 1)),
                                holds(Mat<T>(2, 3, fill::eye), 2, 3, {1, 0, 0, 1, 0, 0}),
                                holds(eye<Mat<T>>(3, 2), 3, 2, {1, 0, 0, 0, 1, 0}),
                                holds(Mat<T>{{1, 2}, {3, 4}}, 2, 2, {1, 3, 2, 4})};
    CAPTURE(sizeof(T), results);
    CHECK(std::ranges::count(results, false) == 0);
  });
}

TEST_CASE("the identity is right at any shape", "[matrix]") {
  for (const SizeMat shape : {size(1, 700), size(700, 1), size(301, 257), size(3, 600), size(0, 4)}) {
    Doubles expected(shape.n_rows * shape.n_cols);
    for (uword k = 0; k < std::min(shape.n_rows, shape.n_cols); ++k) expected[k + k * shape.n_rows] = 1;
    CHECK(holds(eye<fmat>(shape), shape.n_rows, shape.n_cols, expected));
  }
}

TEST_CASE("matrices come from lists, vectors, pointers and text", "[matrix]") {
  const Doubles values = {1, 2, 3, 4};
  CHECK(holds(mat(), 0, 0, {}));
  CHECK(holds(mat{1, 2, 3}, 1, 3, {1, 2, 3}));
  CHECK(holds(mat({2, 3}), 1, 2, {2, 3}));
  CHECK(holds(mat{{1, 2}, {3}}, 2, 2, {1, 3, 2, 0}));
  CHECK(holds(mat(values), 4, 1, values));
  CHECK(holds(mat(values.data(), 2, 2), 2, 2, values));
  CHECK(holds(mat("1 +2e0;\n -3, .5;"), 2, 2, {1, -3, 2, 0.5}));
  CHECK(holds(mat(""), 0, 0, {}));
  CHECK(holds(fmat("1e-50"), 1, 1, {0}));
  CHECK(std::isnan(mat("inf NaN")(1)));
  CHECK(holds(Mat<long>(std::string("-1 2")), 1, 2, {-1, 2}));
  CHECK(throws<std::logic_error>("inconsistent number of columns", [] { return mat("1 2; 3"); }));
  CHECK(throws<std::logic_error>("\"2x\"", [] { return mat("1 2x"); }));
  CHECK(throws<std::logic_error>("\"256\"", [] { return uchar_mat("256"); }));
  CHECK(throws<std::length_error>("too large", [] { return mat(static_cast<uword>(-1), 0); }));
}

TEST_CASE("vectors keep their layout", "[matrix]") {
  const Doubles values = {1, 2, 3};
  CHECK(holds(vec(), 0, 1, {}));
  CHECK(holds(rowvec(), 1, 0, {}));
  CHECK(holds(vec(0, 1), 0, 1, {}));
  CHECK(holds(vec(0), 0, 1, {}));
  CHECK(holds(vec(2), 2, 1, {0, 0}));
  CHECK(holds(vec{2}, 1, 1, {2}));
  CHECK(holds(rowvec(2, fill::ones), 1, 2, {1, 1}));
  CHECK(holds(vec{1, 2, 3}, 3, 1, values));
  CHECK(holds(rowvec(values), 1, 3, values));
  CHECK(holds(vec(values.data(), 3), 3, 1, values));
  CHECK(holds(vec("1 2 3"), 3, 1, values));
  CHECK(holds(vec(mat("1; 2; 3")), 3, 1, values));
  CHECK(holds(vec(mat()), 0, 1, {}));
  CHECK(holds(ones<rowvec>(2), 1, 2, {1, 1}));
  CHECK(holds(zeros(2), 2, 1, {0, 0}));

  vec v;
  CHECK(holds(v = "1 2 3", 3, 1, values));
  v = {1, 2, 3};
  mat& as_matrix = v;
  mat square(2, 2);
  CHECK(throws<std::logic_error>("column vector layout", [&] { as_matrix = square; }));
  CHECK(throws<std::logic_error>("column vector layout", [&] { v = mat(1, 3); }));
  CHECK(throws<std::logic_error>("column vector layout", [&] { square.swap(v); }));
  CHECK(throws<std::logic_error>("row vector layout", [&] { return rowvec(v); }));
  CHECK(holds(v, 3, 1, values));
  CHECK(holds(square, 2, 2, Doubles(4, 0)));
  v.reset();
  CHECK(holds(v, 0, 1, {}));
}

TEST_CASE("members resize and fill", "[matrix]") {
  mat A = {{1, 2, 3}, {4, 5, 6}};
  CHECK(holds(A.set_size(3, 2), 3, 2, {1, 4, 2, 5, 3, 6}));
  CHECK(holds(A.ones(2), 2, 1, {1, 1}));
  CHECK(holds(A.fill(-0.5), 2, 1, {-0.5, -0.5}));
  CHECK(std::signbit(A.fill(-0.0)(0)));
  CHECK(holds(A.eye(2, 2), 2, 2, {1, 0, 0, 1}));
  CHECK(holds(A.zeros(0, 3), 0, 3, {}));
  CHECK(holds(A = 7, 1, 1, {7}));
  CHECK(holds(A = 0, 1, 1, {0}));
  CHECK(holds(A = "1 2", 1, 2, {1, 2}));
  CHECK(size(A.copy_size(vec(5))) == size(5, 1));
}

// NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move): the source must be left empty.
TEST_CASE("copies are independent, and moves take the memory", "[matrix]") {
  static_assert(std::is_nothrow_move_constructible_v<mat> && std::is_nothrow_move_constructible_v<vec>);
  mat A = {{1, 2}, {3, 4}};
  mat B = A;
  A.ones();
  CHECK(holds(B, 2, 2, {1, 3, 2, 4}));

  const double* address = &B(0);
  mat C = std::move(B);
  CHECK(size(B) == size(0, 0));
  A = std::move(C);
  CHECK(&A(0) == address);
  CHECK(holds(C.ones(1, 2), 1, 2, {1, 1}));

  mat& same = A;
  A = same;
  A = std::move(same);
  A.swap(C);
  CHECK(holds(C, 2, 2, {1, 3, 2, 4}));
  CHECK(holds(A, 1, 2, {1, 1}));
}
// NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)

TEST_CASE("a generator takes memory when it becomes a matrix, and no more than the matrix", "[matrix]") {
  const detail::Pool& pool = detail::current_backend().pool();
  const std::size_t before = pool.usage().in_use;
  const auto huge = randn<vec>(1e12);
  auto small = ones<vec>(4);
  CHECK(huge.n_elem == 1'000'000'000'000);
  CHECK(pool.usage().in_use == before);
  small(1) = 5;
  CHECK(holds(small, 4, 1, {1, 5, 1, 1}));
  small.reset();

  constexpr std::size_t bytes = std::size_t{4} << 20;
  fmat A = randn<fmat>(1024, 1024);
  const fvec v = randn<fvec>(bytes / 4);
  const auto filled = pool.usage();
  CHECK(filled.in_use >= before + 2 * bytes);
  CHECK(filled.in_use <= before + 2 * (bytes + bytes / 4));  // The pool may serve a block that much larger.
  A = randu<fmat>(1024, 1024);
  A.randi();
  CHECK(pool.usage().in_use == filled.in_use);
  CHECK(pool.usage().idle == filled.idle);
}

}  // namespace
}  // namespace tatu::test
