#pragma once

#include "backend/blas.hpp"
#include "tatu/detail/expression.hpp"

namespace tatu::detail {

/// On any device, of any element type. A matrix times its own transpose comes out exactly symmetric.
void multiply(const Multiplication& work);
void solve_triangular(Side side, const Triangular& t, const Block& b);

// For the implementations of `Blas`.

/// Of one slice, as a reduction kernel: for integers, which no BLAS has, and where memory is the limit.
void multiply_by_sums(const Multiplication& work);
/// Completes a multiplication, given the product of its factors.
void finish_multiplication(const Multiplication& work, const Expression& product);
/// Whether `syrk` or `herk` can do what `multiply_symmetric` is asked to.
constexpr bool suits_rank_update(const Multiplication& work, bool is_hermitian) {
  return !is_complex(work.c.type) || (is_hermitian && work.a.transpose != Transpose::plain);
}

}  // namespace tatu::detail
