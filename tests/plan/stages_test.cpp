// Reductions that share a kernel with what reads them, and products that become sums.

#include <armadillo>

#include "backend/jit/jit_backend.hpp"
#include "backend/registry.hpp"
#include "backend/trace.hpp"
#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using detail::trace::Event;

// So that PoCL runs what a GPU does.
struct WithStages {
  WithStages() {
    if (auto* backend = dynamic_cast<detail::JitBackend*>(&detail::current_backend()))
      const_cast<detail::JitBackend::Target&>(backend->target()).has_stages = true;
  }
};

// Whole numbers, so that the order of a sum does not matter.
arma::fmat whole_numbers(uword rows, uword cols) {
  arma::arma_rng::set_seed(1);
  return arma::randi<arma::fmat>(rows, cols, arma::distr_param(-9, 9));
}

fmat ours(const arma::fmat& a) { return {a.memptr(), a.n_rows, a.n_cols}; }

// The statement is the same in both libraries, and leaves its result in A.
#define CHECK_STATEMENT(...)                                                       \
  do {                                                                             \
    const auto result = [&](auto A, [[maybe_unused]] const auto& B) {              \
      __VA_ARGS__;                                                                 \
      return std::vector<float>(std::as_const(A).begin(), std::as_const(A).end()); \
    };                                                                             \
    INFO(#__VA_ARGS__);                                                            \
    CHECK((result(ours(a), ours(b)) == result(a, b)));                             \
  } while (false)

// Lines that are short, unaligned, of several warps and in parts, both ways.
const std::vector<SizeMat> sizes = {size(3, 4001), size(7, 2500),  size(16, 1100), size(64, 64),
                                    size(2500, 7), size(1001, 33), size(60001, 2), size(50, 1)};

TEST_CASE_METHOD(WithStages, "a line's results reach all of its elements", "[stages]") {
  for (const SizeMat size : sizes) {
    CAPTURE(size);
    const arma::fmat a = whole_numbers(size.n_rows, size.n_cols);
    const arma::fmat b = arma::flipud(a);
    CHECK_STATEMENT(A = (B.each_row() - max(B)) % repmat(sum(B), B.n_rows, 1));
    CHECK_STATEMENT(A.each_row() -= sum(A));
    CHECK_STATEMENT(A.each_col() -= sum(A, 1));
    CHECK_STATEMENT(A = 2 * sum(B.each_row() - min(B)) + max(A));
  }
}

TEST_CASE_METHOD(WithStages, "a line that needs another's results waits for them", "[stages]") {
  for (const uword n : {40U, 300U}) {
    CAPTURE(n);
    const arma::fmat a = whole_numbers(n, n);
    const arma::fmat b = a.t();
    CHECK_STATEMENT(A = B.each_row() - fliplr(sum(B)));
    CHECK_STATEMENT(A = B.each_col() - sum(B).t());
    CHECK_STATEMENT(A = B.each_row() - sum(fliplr(A)));
    CHECK_STATEMENT(A = B.each_row() - sum(A, 1).t());
    CHECK_STATEMENT(A.col(0) = sum(A).t());
    CHECK_STATEMENT(A.tail_cols(n - 1) = repmat(sum(A.head_cols(n - 1)), n, 1));
    CHECK_STATEMENT(A = B * max(B, 1));
    CHECK_STATEMENT(A = B * (A.each_row() - max(A)));
  }
}

TEST_CASE_METHOD(WithStages, "columns of a larger matrix are read in groups only where they are aligned",
                 "[stages]") {
  for (const uword rows : {2008U, 2010U}) {
    const arma::fmat a = whole_numbers(2000, 9);
    const arma::fmat b = whole_numbers(rows, 9);
    for (const uword first : {4U, 5U}) {
      CAPTURE(rows, first);
      CHECK_STATEMENT(A = sum(A % B.rows(first, first + 1999)));
      CHECK_STATEMENT(A = sum(A % B.rows(first, first + 1999), 1));
      CHECK_STATEMENT(A += repmat(B.row(first), 2000, 1) % B.rows(first, first + 1999));
    }
  }
}

TEST_CASE_METHOD(WithStages, "what one line stores does not become another's indices", "[stages]") {
  umat U(3001, 7, fill::ones);
  const uvec huge(10, fill::value(uword{1} << 40));
  U.each_col() += sum(reshape(huge.elem(vectorise(U)), 3001, 7), 1);
  CHECK((elements(U) == std::vector<uword>(U.n_elem, 1 + (uword{7} << 40))));
}

TEST_CASE_METHOD(WithStages, "thin products are exact on whole numbers", "[stages]") {
  for (const SizeMat size : {size(3, 4001), size(2500, 7), size(301, 200)}) {
    CAPTURE(size);
    const arma::fmat a = whole_numbers(size.n_rows, size.n_cols);
    const arma::fmat b = arma::flipud(a);
    CHECK_STATEMENT(A = (A % B) * B.row(1).t());
    CHECK_STATEMENT(A = B.t() * (A.col(0) - sign(A * B.row(1).t())));
    CHECK_STATEMENT(A.row(0) += 2 * B.col(1).t() * A);
    CHECK_STATEMENT(A = A % (B.head_cols(3) * abs(A.head_rows(3))));
    CHECK_STATEMENT(A -= A.col(0) * A.row(0));
    CHECK_STATEMENT(A = vectorise(A.head_cols(2) * B.head_rows(2)) + vectorise(A));
  }
}

TEST_CASE_METHOD(WithStages, "products with a few rows or columns are exact too", "[stages]") {
  for (const SizeMat size : {size(64, 20001), size(20001, 13), size(501, 300)}) {
    CAPTURE(size);
    const arma::fmat a = whole_numbers(size.n_rows, size.n_cols);
    const arma::fmat b = arma::flipud(a);
    CHECK_STATEMENT(A = A * B.rows(1, 3).t());
    CHECK_STATEMENT(A = A.t() * B.cols(1, 3));
    CHECK_STATEMENT(A.rows(2, 4) -= 2 * B.cols(1, 3).t() * B);
    CHECK_STATEMENT(A = B.rows(1, 13) * A.t());
    CHECK_STATEMENT(A = A.head_cols(13).t() * A.head_cols(13));
  }
}

TEST_CASE_METHOD(WithStages, "running sums of rows take their terms as they are computed", "[stages]") {
  for (const SizeMat size : {size(2500, 7), size(1001, 33)}) {
    CAPTURE(size);
    const arma::fmat a = whole_numbers(size.n_rows, size.n_cols);
    const arma::fmat b = arma::flipud(a);
    CHECK_STATEMENT(A = cumsum(A % B, 1));
    CHECK_STATEMENT(A = cumsum(A.each_col() - max(B, 1), 1));
    const auto draws = randn(size);
    const mat fused = cumsum(2 * draws, 1);
    CHECK((elements(fused) == elements<double>(cumsum(mat(2 * draws), 1))));
  }
}

TEST_CASE_METHOD(WithStages, "a GPU does these in one kernel", "[launches]") {
  const fmat A(300, 200, fill::randu);
  const fvec x(200, fill::randu);
  const fmat thin(300, 2, fill::randu);
  fmat X;
  uvec places;
  const auto launches = [](const auto& work) {
    const auto both = [] {
      return detail::trace::count(Event::kernel) + detail::trace::count(Event::library);
    };
    const std::uint64_t before = both();
    work();
    return both() - before;
  };
  CHECK(launches([&] { X = (A.each_row() - mean(A)) / repmat(stddev(A), 300, 1); }) == 1);
  CHECK(launches([&] { X = normalise(A); }) == 1);
  CHECK(launches([&] { X = var(A); }) == 1);
  CHECK(launches([&] { places = index_max(A).t(); }) == 1);
  CHECK(launches([&] { X = tanh(square(A).t() * thin.col(0) + x); }) == 1);
  CHECK(launches([&] { X = exp(A - thin * A.head_rows(2)); }) == 1);
  CHECK(launches([&] { X = cumsum(1 + randn<fmat>(300, 20), 1); }) == 1);
  const auto waiting = randn<fmat>(300, 200);
  CHECK(launches([&] { X = waiting.t() * thin.col(0); }) == 2);  // It is stored for the next time.
  CHECK(launches([&] { X = waiting.t() * thin.col(0); }) == 1);
  CHECK(launches([&] { return stddev(x); }) == 2);  // The host finishes it.
}

}  // namespace
}  // namespace tatu::test
