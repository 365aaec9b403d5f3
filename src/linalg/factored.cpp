#include "linalg/factored.hpp"

#include <algorithm>
#include <cmath>

#include "backend/registry.hpp"
#include "linalg/host_path.hpp"
#include "linalg/multiply.hpp"

namespace tatu::detail::linalg {
namespace {

Triangle other(Triangle triangle) { return triangle == Triangle::upper ? Triangle::lower : Triangle::upper; }

}  // namespace

// A device transposes as fast as it copies, and the host does not.
Cholesky::Cholesky(Backend& backend, const Expression& a, Triangle given)
    : stored(backend.is_host() ? given : Triangle::lower), factor(backend, stored == given ? a : adjoint(a)) {
  stored == Triangle::lower ? backend.lapack().cholesky(factor) : host_lapack().cholesky(factor, stored);
  diagonal = {backend, diagonal_of(factor.values())};
}

bool Cholesky::has_succeeded() const {
  return std::ranges::all_of(diagonal.numbers(), [](cx_double root) { return std::isfinite(root.real()); });
}

Householder::Householder(Backend& backend, const Expression& a)
    : factors(backend, a), tau(backend, a.type(), std::min(factors.rows, factors.cols), 1) {
  backend.lapack().qr(factors, tau);
}

Factored::Factored(Backend& backend, const Expression& a, Pattern pattern)
    : backend_(backend), matrix_(a), pattern_(pattern) {
  if (pattern == Pattern::hermitian) {
    if (Cholesky cholesky(backend, a, Triangle::lower); cholesky.has_succeeded()) {
      take(std::move(cholesky));
      return;
    }
    pattern_ = Pattern::general;
  }
  if (pattern_ == Pattern::general) {
    factors_ = Array(backend, a);
    const Pivots pivots = backend.lapack().lu(factors_);
    steps_ = {{{factors_}, Triangle::lower, true}, {{factors_}, Triangle::upper}};
    order_ = row_order(pivots.swaps, factors_.rows);
    for (uword row = 0; row < factors_.rows; ++row) is_odd_ ^= pivots.swaps[row] != row;
    has_zero_pivot_ = pivots.is_singular;
    return;
  }
  if (pattern == Pattern::diagonal) {
    factors_ = Array(backend, diagonal_of(a));
  } else {
    take_triangle(pattern == Pattern::upper ? Triangle::upper : Triangle::lower);
  }
  diagonal_ = {backend,
               pattern == Pattern::diagonal ? factors_.values() : diagonal_of(values_of(steps_[0].matrix))};
}

Factored::Factored(const Expression& a, Cholesky cholesky)
    : backend_(*cholesky.factor.backend), matrix_(mirrored(a, true)), pattern_(Pattern::hermitian) {
  take(std::move(cholesky));
}

Factored::Factored(const Expression& a, Band band)
    : backend_(host_backend()), matrix_(a), pattern_(Pattern::banded), band_(band) {
  const uword size = a.shape().rows;
  const Shape shape{2 * band.below + band.above + 1, size};
  // Above the matrix, the row wraps round to a huge one.
  const Expression row = iota(shape, 0) + iota(shape, 1) - index_number(band.below + band.above);
  const Expression is_inside = graph::map(Function::less, row, index_number(size));
  const Expression places =
      graph::where(is_inside, row + iota(shape, 1) * index_number(size), index_number(0));
  factors_ = Array(backend_, graph::where(is_inside, gather(a, places), number(a.type(), 0)));
  Pivots pivots = host_lapack().band_lu(factors_, band);
  band_swaps_ = std::move(pivots.swaps);
  has_zero_pivot_ = pivots.is_singular;
}

void Factored::take(Cholesky cholesky) {
  factors_ = std::move(cholesky.factor);
  steps_ = {{{factors_}, Triangle::lower}, {adjoint_of(factors_), Triangle::lower}};
}

void Factored::take_triangle(Triangle triangle) {
  const bool is_marked =
      structure_of(matrix_) == Structure::upper || structure_of(matrix_) == Structure::lower;
  const Expression& source = is_marked ? node_of(matrix_).operands[1] : matrix_;
  planner_.survey(node_of(source));
  planner_.choose_backend(&backend_);
  Factor factor = planner_.factor_of(node_of(source));
  if (factor.is_transposed() && factor.transpose != adjoint_for(source.type())) {
    factors_ = Array(backend_, source);  // BLAS could not take its adjoint.
    factor = {factors_};
  }
  steps_ = {{factor, factor.is_transposed() ? other(triangle) : triangle}};
}

bool Factored::is_singular() const {
  const bool is_own_factor =
      pattern_ == Pattern::diagonal || pattern_ == Pattern::upper || pattern_ == Pattern::lower;
  return is_own_factor ? std::ranges::count(pivots(), 0.0) != 0 : has_zero_pivot_;
}

void Factored::substitute(const Block& x, bool adjoint) const {
  if (pattern_ == Pattern::banded) return host_lapack().band_solve(factors_, band_, band_swaps_, x, adjoint);
  for (std::size_t k = 0; k < steps_.size(); ++k) {
    Triangular step = steps_[adjoint ? steps_.size() - 1 - k : k];
    if (adjoint) step.matrix.transpose = step.matrix.is_transposed() ? Transpose::none : adjoint_for(x.type);
    solve_triangular(Side::left, step, x);
  }
}

Array Factored::solve(const Expression& b) const {
  if (pattern_ == Pattern::diagonal) return {backend_, b / stretched(factors_.values(), b.shape())};
  Array x(backend_, std::ranges::is_sorted(order_) ? b : reordered(b, 0, indices_on(backend_, order_)));
  substitute(x, false);
  return x;
}

Expression Factored::inverse() && {
  Lapack& lapack = backend_.lapack();
  if (pattern_ == Pattern::diagonal) return graph::diagmat(number(factors_.type, 1) / factors_.values(), 0);
  if (pattern_ == Pattern::hermitian) {
    keep_triangle(factors_, Triangle::lower);
    lapack.invert_from_cholesky(factors_);
    return factors_.values();
  }
  const bool is_general = pattern_ == Pattern::general;
  const Triangle triangle = pattern_ == Pattern::upper ? Triangle::upper : Triangle::lower;
  const Array x = triangle_of(backend_, is_general ? factors_.values() : matrix_, triangle);
  lapack.invert_triangle(x, triangle, is_general);
  if (!is_general) return x.values();
  solve_triangular(Side::left, steps_.back(), x);
  return reordered(x.values(), 1, indices_on(backend_, inverse_of(order_)));
}

std::vector<cx_double> Factored::pivots() const {
  return pattern_ == Pattern::general ? numbers_of(diagonal_of(factors_.values())) : diagonal_.numbers();
}

}  // namespace tatu::detail::linalg
