// The statements that the expression benchmarks time. They compile with either library's types.
#pragma once

#include <cstddef>

namespace benchmark {

/// Calls `visit(name, matrices moved, statement)`. `Bt` has the transposed shape.
template <class Matrix, class Visit>
void for_each_statement(std::size_t rows, std::size_t cols, const Visit& visit) {
  const auto random = [](std::size_t down, std::size_t across) {
    return Matrix(Matrix(down, across).randu());
  };
  const Matrix A = random(rows, cols);
  const Matrix B = random(rows, cols);
  const Matrix C = random(rows, cols);
  const Matrix Bt = random(cols, rows);
  Matrix D = random(rows, cols);
  Matrix down;
  Matrix across;
  [[maybe_unused]] volatile typename Matrix::elem_type sink = 0;
  const auto share = [](std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };

  visit("2*A + B%C - exp(A)", 4, [&] { D = 2 * A + B % C - exp(A); });
  visit("accu(square(A-B))", 2, [&] { sink = accu(square(A - B)); });
  visit("A + B.t()", 3, [&] { D = A + Bt.t(); });
  visit("sum(A,0)", 1 + share(1, rows), [&] { down = sum(A, 0); });
  visit("sum(A,1)", 1 + share(1, cols), [&] { across = sum(A, 1); });
  // One row or column less, along the longer side.
  const std::size_t i = rows >= cols ? 1 : 0;
  const std::size_t j = 1 - i;
  visit("submatrices", 3 * share((rows - i) * (cols - j), rows * cols), [&] {
    D.submat(i, j, rows - 1, cols - 1) =
        A.submat(0, 0, rows - 1 - i, cols - 1 - j) + 2 * B.submat(i, j, rows - 1, cols - 1);
  });
}

}  // namespace benchmark
