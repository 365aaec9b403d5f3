#include "linalg/multiply.hpp"

#include "backend/algorithms.hpp"
#include "backend/trace.hpp"
#include "backends/cpu/small_product.hpp"
#include "linalg/array.hpp"

namespace tatu::detail {
namespace {

bool is_times_own_transpose(const Multiplication& work) {
  const auto [a_down, a_across] = work.a.strides();
  const auto [b_down, b_across] = work.b.strides();
  return work.slices == 1 && work.c.rows == work.c.cols && work.a.block.handle == work.b.block.handle &&
         work.a.block.offset == work.b.block.offset && (work.c.rows == 1 || a_down == b_across) &&
         (work.a.cols() == 1 || a_across == b_down);
}

void call_blas(const Multiplication& work) {
  if (work.c.backend->is_host() && cpu::try_multiply_small(work)) return;
  Blas& blas = work.c.backend->blas();
  const bool is_hermitian =
      (work.a.transpose == Transpose::conjugate) != (work.b.transpose == Transpose::conjugate);
  if (!is_times_own_transpose(work) || (is_hermitian && work.alpha.imag() != 0)) return blas.multiply(work);
  if (work.beta == 0.0) return blas.multiply_symmetric(work, is_hermitian);
  const Array product(*work.c.backend, work.c.type, work.c.rows, work.c.cols);
  blas.multiply_symmetric({product, work.a, work.b}, is_hermitian);
  finish_multiplication(work, product.values());
}

}  // namespace

void multiply(const Multiplication& work) {
  if (work.c.is_empty()) return;
  work.c.backend->require(work.c.type);
  if (is_integer(work.c.type)) {
    for (uword slice = 0; slice < work.slices; ++slice) multiply_by_sums(work.slice(slice));
    return;
  }
  Backend& backend = *work.c.backend;
  if (!backend.is_host() && backend.algorithms().try_multiply(work, is_times_own_transpose(work))) return;
  const auto subject = [&] {
    return "product of " + text_of({work.a.rows(), work.a.cols(), work.slices}) + " and " +
           text_of({work.b.rows(), work.b.cols(), work.slices});
  };
  trace::record(trace::Event::library, backend, subject, [&] { call_blas(work); });
}

void solve_triangular(Side side, const Triangular& t, const Block& b) {
  if (b.is_empty()) return;
  const auto subject = [&] { return "triangular solve for " + text_of({b.rows, b.cols}); };
  trace::record(trace::Event::library, *b.backend, subject, [&] { b.backend->blas().solve(side, t, b); });
}

void multiply_by_sums(const Multiplication& work) {
  Expression products = product_terms(values_of(work.a), values_of(work.b), 1);
  finish_multiplication(work, graph::reshaped(graph::reduce(graph::Statistic::sum, std::move(products), 1, 3),
                                              {work.c.rows, work.c.cols}));
}

void finish_multiplication(const Multiplication& work, const Expression& product) {
  if (work.beta == 0.0) return fill(work.c, scaled(product, work.alpha));
  assign(work.c, scaled(product, work.alpha) + scaled(values_of(work.c), work.beta));
}

void Blas::multiply_symmetric(const Multiplication& work, bool is_hermitian) {
  const Array lower(*work.c.backend, work.c.type, work.c.rows, work.c.cols);
  multiply_lower({lower, work.a, work.b, work.alpha}, is_hermitian);
  fill(work.c, mirrored(lower.values(), is_hermitian));
}

}  // namespace tatu::detail
