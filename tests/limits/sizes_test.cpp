// Matrices that are very long, or very thin.

#include <fstream>
#include <new>

#include "limits/oracle.hpp"

namespace tatu::test {
namespace {

constexpr uword two_to_32 = uword{1} << 32;

uword available_host_bytes() {
  std::ifstream info("/proc/meminfo");
  std::string word;
  while (info >> word && word != "MemAvailable:") continue;
  uword kilobytes = 0;
  info >> kilobytes;
  return kilobytes << 10;
}

TEST_CASE("a matrix has more than 2^32 elements", "[huge]") {
  constexpr uword rows = 65536;
  constexpr uword cols = 65537;
  constexpr uword count = rows * cols;
  // Linux would grant the memory, and end the process when it came to be used.
  if (!current_device().is_gpu && available_host_bytes() < count + count / 4)
    skip("there is too little memory");
  Mat<u8> A;
  try {
    A.set_size(rows, cols);
  } catch (const std::bad_alloc& refusal) {
    REQUIRE(std::string_view(refusal.what()).starts_with("no room for"));
    skip(refusal.what());
  }
  A.fill(1);

  // An index that wrapped would reach the first column.
  A.col(cols - 1).fill(2);
  A.set(two_to_32 + 5, 9);
  A.elem(uvec{two_to_32 + 7}) += 3;
  CHECK(elements<u8>(A.elem(uvec{5, 7, two_to_32 - 1, two_to_32, two_to_32 + 5, two_to_32 + 7, count - 1})) ==
        std::vector<u8>{1, 1, 1, 2, 9, 5, 2});
  CHECK(A.get(5, cols - 1) == 9);
  CHECK(elements<u8>(A.row(5).tail(2)) == std::vector<u8>{1, 9});
  CHECK(elements<u8>(A.submat(0, cols - 2, 63, cols - 1).t().eval().col(7)) == std::vector<u8>{1, 5});
  CHECK(throws<std::out_of_range>("out of bounds", [&] { A.elem(uvec{count}) += 1; }));
  CHECK(accu(A == 1) == two_to_32);
  // OpenCL on a processor takes half a minute over each of the rest.
  if (current_device().backend == "opencl" && !current_device().is_gpu) return;

  A += 1;
  CHECK(accu(A > 1) == count);
  CHECK(A.index_max() == two_to_32 + 5);
  CHECK(elements<u8>(max(A, 0).eval().tail_cols(2)) == std::vector<u8>{2, 10});
  CHECK(elements<u8>(max(A, 1).eval().rows(4, 7)) == std::vector<u8>{3, 10, 3, 6});
}

TEST_CASE("a sum of 10^8 ones in floats is exact", "[long-sum]") {
  const fmat A(10'000, 10'000, fill::ones);
  CHECK(accu(A) == 1e8F);
  CHECK(dot(A, A) == 1e8F);
  CHECK(norm(A, "fro") == 1e4F);
  CHECK(mean(vectorise(A)) == 1);
  CHECK(elements<float>(sum(reshape(A, 2, 50'000'000), 1)) == std::vector{5e7F, 5e7F});
  CHECK(elements<float>(sum(reshape(A, 50'000'000, 2))) == std::vector{5e7F, 5e7F});
}

TEST_CASE("a matrix is 1 x 3 million, or 3 million x 1", "[slender]") {
  constexpr uword length = 3'000'000;
  const Twins few(5, 1, 3);
  for (const auto& [rows, cols] : {std::pair<uword, uword>{1, length}, {length, 1}}) {
    const Twins a(rows, cols, 1);
    const Twins b(rows, cols, 2);
    AGREES(a, b, (A % B + 2).t());
    AGREES(a, b, fliplr(flipud(A)));
    AGREES(a, b, join_cols(A, B));
    AGREES(a, b, join_rows(A, B).t());
    AGREES(a, b, repmat(A, 2, 1).t());
    AGREES(a, b, C = A, C.resize(A.n_rows + 1, A.n_cols + 1), C);
    AGREES(a, b, A.each_col() + B.col(0));
    AGREES(a, b, A.each_row() % B.row(0));
    AGREES(a, b, C = A, C.elem(find(B > 0)).fill(9), C);
    AGREES(a, b, C = A, C.diag() += 1, C);
    AGREES(a, b, accu(A));
    AGREES(a, b, norm(A));
    AGREES(a, b, sum(A, 0));
    AGREES(a, b, sum(A, 1));
    AGREES(a, b, index_max(A, 0));
    AGREES(a, b, min(A, 1));
    AGREES(a, b, var(A, 0, 1));
    AGREES(a, b, cumsum(A, 0));
    AGREES(a, b, cumsum(A, 1));
    AGREES(a, b, sort(A, "ascend", 0));
    AGREES(a, b, sort(A, "descend", 1));
    AGREES(a, b, median(A, 0));
    AGREES(a, few, histc(A, unique(B), A.n_rows == 1 ? 1 : 0));
    AGREES(a, b, A.n_rows == 1 ? (A * B.t()).eval() : (A.t() * B).eval());
    AGREES(a, few, vectorise(A) * B.head_rows(2).t());
    AGREES(a, b, C = join_rows(vectorise(A), vectorise(B)), C.t() * C);
    AGREES(a, few, conv(A, B));
    AGREES(a, b, real(fft(A)));
  }
}

}  // namespace
}  // namespace tatu::test
