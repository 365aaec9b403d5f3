#include <numeric>
#include <stdexcept>
#include <thread>

#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using Ints = std::vector<int>;

// Through a copy, which sees only what has reached the device.
Ints on_device(const Mat<int>& matrix) { return elements(Mat<int>(matrix)); }

// Made before main and destroyed after it.
const Mat<int> global;
Mat<int> alive_at_exit;

TEST_CASE("elements are references", "[matrix]") {
  Mat<int> A = {{1, 2, 3}, {4, 5, 6}};
  CHECK(Ints{A(1, 0), A(2), A[3], A.at(0, 2), std::as_const(A)(1, 2)} == Ints{4, 2, 5, 3, 6});
  std::swap(A(0, 0), A(1, 2));
  A(0, 1) += 10;
  CHECK(on_device(A) == Ints{6, 4, 12, 5, 3, 1});
  A(1) = 0;
  CHECK(on_device(A) == Ints{6, 0, 12, 5, 3, 1});
  A(1) = 9;
  A.ones();
  CHECK(A(1) == 1);
  std::iota(A.begin(), A.end(), 0);
  CHECK(on_device(A) == Ints{0, 1, 2, 3, 4, 5});
  CHECK(global.begin() == global.end());
  alive_at_exit.randi(1000, 1000);
}

TEST_CASE("an index out of bounds throws", "[matrix]") {
  mat A(2, 3);
  CHECK(throws<std::out_of_range>("out of bounds", [&] { A(6); }));
  CHECK(throws<std::out_of_range>("out of bounds", [&] { A(2, 0); }));
  CHECK(throws<std::out_of_range>("out of bounds", [&] { std::as_const(A)(0, 3); }));
  CHECK(throws<std::out_of_range>("out of bounds", [&] { return A.get(2, 0); }));
  CHECK(throws<std::out_of_range>("out of bounds", [&] { A.set(6, 1.0); }));
  CHECK(throws<std::out_of_range>("out of bounds", [] { mat()(0); }));
}

TEST_CASE("get and set agree with references", "[matrix]") {
  Mat<int> A(2, 2, fill::ones);
  A.set(1, 0, 5);
  CHECK(A.get(1) == 5);
  CHECK(std::as_const(A)(1) == 5);
  A.set(2, 6);
  CHECK(on_device(A) == Ints{1, 5, 6, 1});
  A(0) = 7;
  A.set(3, 8);
  CHECK(A.get(0, 0) == 7);
  CHECK(on_device(A) == Ints{7, 5, 6, 8});
}

TEST_CASE("a pointer from memptr stays current", "[matrix]") {
  Mat<int> A(2, 2);
  const int* reader = std::as_const(A).memptr();
  A.fill(3);
  CHECK(reader[3] == 3);
  int* column = A.colptr(1);
  for (const int value : {4, 5}) {
    column[0] = value;
    CHECK(on_device(A) == Ints{3, 3, value, 3});
  }
  A = eye<Mat<int>>(2, 2);
  CHECK(Ints(reader, reader + 4) == Ints{1, 0, 0, 1});
  A.copy_from_host(Ints{4, 3, 2, 1}.data());
  CHECK(Ints(reader, reader + 4) == Ints{4, 3, 2, 1});
  CHECK(mat().memptr() == nullptr);
}

TEST_CASE("a matrix stays on its device, and to() copies it to another", "[matrix]") {
  const Device home = current_device();
  Col<int> v = {1, 2, 3};
  for (const Device& other : devices()) {
    CAPTURE(other.name);
    v(0) += 1;
    const Ints expected = {v(0), 2, 3};
    Col<int> away = v.to(other);
    CHECK(away.device() == other);
    CHECK(elements(away) == expected);
    CHECK(elements(away.to(home)) == expected);
    CHECK(mat(0, 2).to(other).device() == other);

    Mat<int> unplaced;
    const OnBackend switched(other);
    CHECK(unplaced.ones(1, 1).device() == other);
    CHECK(Col<int>(v).randi().device() == home);
    away = v;
    CHECK(away.device() == home);
    away = ones<Col<int>>(3);
    CHECK(away.device() == other);
    CHECK(elements(away) == Ints{1, 1, 1});
  }
}

TEST_CASE("threads read one matrix and write disjoint elements of another", "[matrix]") {
  constexpr uword count = 40000;
  const auto source = randi<Col<int>>(count);
  Col<int> target(count);
  {
    std::vector<std::jthread> threads;
    for (uword first = 0; first < 4; ++first) {
      threads.emplace_back([&, first] {
        for (uword i = first; i < count; i += 4) target(i) = source(i);
      });
    }
  }
  CHECK((on_device(target) == elements(source)));
}

}  // namespace
}  // namespace tatu::test
