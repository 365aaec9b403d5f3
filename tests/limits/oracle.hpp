// Runs a statement on tatu's floats and on Armadillo's doubles, and compares the results.

#pragma once

#include <algorithm>
#include <armadillo>
#include <cmath>
#include <random>
#include <vector>

#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {

/// An operand in both libraries. Its elements are integers from -8 to 8, so most sums are exact in any order.
struct Twins {
  Twins(uword rows, uword cols, unsigned seed) : theirs(rows, cols) {
    std::minstd_rand engine(seed);
    std::vector<float> numbers(rows * cols);
    for (float& number : numbers) number = static_cast<float>(engine() % 17) - 8;
    std::ranges::copy(numbers, theirs.memptr());
    ours = fmat(numbers.data(), rows, cols);
  }

  fmat ours;
  arma::mat theirs;
};

struct Result {
  uword rows = 1;
  uword cols = 1;
  std::vector<double> values;
  bool is_exact = true;
};

template <class X>
Result result_of(const X& x) {
  if constexpr (std::is_arithmetic_v<X>) {
    return {1, 1, {static_cast<double>(x)}, std::is_integral_v<X>};
  } else {
    using T = typename X::elem_type;
    const std::conditional_t<arma::is_arma_type<X>::value, arma::Mat<T>, Mat<T>> stored = x;
    return {stored.n_rows,
            stored.n_cols,
            {stored.memptr(), stored.memptr() + stored.n_elem},
            std::is_integral_v<T>};
  }
}

/// Reals may be off by 16 of a float's epsilons, relative to the largest element.
inline void compare(const Result& actual, const Result& expected) {
  REQUIRE(std::pair(actual.rows, actual.cols) == std::pair(expected.rows, expected.cols));
  const double* const ours = actual.values.data();
  const double* const theirs = expected.values.data();
  const std::size_t count = expected.values.size();
  const double largest = arma::norm(arma::vec(theirs, count), "inf");
  const double tolerance = expected.is_exact ? 0 : 0x1p-19 * largest;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::abs(ours[i] - theirs[i]) <= tolerance) continue;
    FAIL_CHECK("element " << i << " is " << ours[i] << ", not " << theirs[i]);
    break;
  }
}

template <class Statement>
void agrees(const char* text, const Twins& a, const Twins& b, const Statement& statement) {
  INFO(text << " of " << a.ours.n_rows << 'x' << a.ours.n_cols);
  compare(statement(a.ours, b.ours, fmat()), statement(a.theirs, b.theirs, arma::mat()));
}

}  // namespace tatu::test

/// The statement's value is that of its last comma-separated part. It reads `a` and `b` as `A` and `B`, and
/// may write `C`.
#define AGREES(a, b, ...)                                                                              \
  agrees(#__VA_ARGS__, a, b,                                                                           \
         []([[maybe_unused]] const auto& A, [[maybe_unused]] const auto& B, [[maybe_unused]] auto C) { \
           return result_of((__VA_ARGS__));                                                            \
         })
