// Memory that the host, the device and several threads all use.

#include <numeric>
#include <stdexcept>
#include <thread>

#include "backend/trace.hpp"
#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using Doubles = std::vector<double>;
using detail::trace::Event;

TEST_CASE("a matrix works in the user's memory", "[matrix]") {
  Doubles memory = {1, 2, 3, 4};
  mat A(memory.data(), 2, 2, false);
  memory[0] = 5;
  A += A.t();
  CHECK(memory == Doubles{10, 5, 5, 8});
  A = A.t() + 1;
  CHECK(memory == Doubles{11, 6, 6, 9});
  CHECK(A.memptr() == memory.data());

  vec shifted(memory.data() + 1, 3, false, true);
  shifted = vec(memory.data(), 3, false) + 0;
  CHECK(memory == Doubles{11, 11, 6, 6});
  CHECK(throws<std::logic_error>("size is fixed", [&] { shifted.zeros(2); }));

  A = mat(2, 2, fill::ones);
  CHECK(memory == Doubles(4, 1));
  mat strict(memory.data(), 2, 2, false, true);
  mat heir = std::move(strict.reshape(1, 4));
  heir += 10;
  A.ones(3, 3);
  CHECK(memory == Doubles(4, 11));
}

TEST_CASE("a pointer from memptr survives a change of device", "[matrix]") {
  vec a = {1, 2};
  double* const pointer = a.memptr();
  for (const Device& device : devices()) {
    const vec source = vec{3, 4}.to(device);
    a = source;
    CHECK(Doubles(pointer, pointer + 2) == Doubles{3, 4});
    pointer[0] = 10;
    CHECK(accu(a) == 14);
  }
}

TEST_CASE("only what has changed is sent back, and only once", "[matrix]") {
  mat A(500, 500, fill::ones);
  const auto transfers = [](const auto& work) {
    const auto total = [] {
      return detail::trace::count(Event::upload) + detail::trace::count(Event::download);
    };
    const std::uint64_t before = total();
    work();
    return total() - before;
  };
  const std::uint64_t one = A.device().backend == "cpu" ? 0 : 1;
  CHECK(transfers([&] { CHECK(std::accumulate(A.begin(), A.end(), 0.0) == 250000); }) == one);
  CHECK(transfers([&] { A.col(0) += 1; }) == 0);
  CHECK(transfers([&] { A(7, 499) = 5; }) == one);
  CHECK(transfers([&] { A.col(1) += 1; }) == 0);
  CHECK(transfers([&] { A *= 2; }) == one);
  CHECK(transfers([&] { A *= 2; }) == 0);
  CHECK(accu(A) == 4 * (250000 + 500 + 4 + 500));
}

TEST_CASE("a loop over iterators may use its matrix on the device", "[matrix]") {
  vec v = {1, 2, 3, 4};
  for (double& x : v) x = accu(v);
  CHECK(accu(v) == 10 + 19 + 36 + 69);
  const auto first = v.begin();
  const auto converted = conv_to<fvec>::from(v);
  *first = 0;
  CHECK(converted(0) == 10);
}

TEST_CASE("threads write disjoint elements and views at once", "[matrix]") {
  constexpr uword rounds = 50;
  mat A(8, 300);
  {
    std::vector<std::jthread> threads;
    for (uword row = 0; row < A.n_rows; ++row) {
      threads.emplace_back([&A, row] {
        for (uword round = 0; round < rounds; ++round) {
          if (row > 3) A.elem(uvec{row, row}) += 150;
          if (row > 3) continue;
          if (row != 0) A.row(row) += 1;
          for (uword col = 0; row != 3 && col < A.n_cols; ++col) A(row, col) += 1;
        }
      });
    }
  }
  CHECK(elements<double>(sum(A, 1) / (300 * rounds)) == Doubles{1, 2, 2, 1, 1, 1, 1, 1});
}

}  // namespace
}  // namespace tatu::test
