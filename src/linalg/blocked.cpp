// Factorisations for a device that has only BLAS. They halve a matrix until a panel is left, which goes to
// the host, so most of the work is in large products.

#include <algorithm>
#include <bit>

#include "core/rounding.hpp"
#include "linalg/array.hpp"
#include "linalg/host_path.hpp"
#include "linalg/multiply.hpp"
#include "linalg/permutation.hpp"

namespace tatu::detail {
namespace {

constexpr uword cholesky_panel = 128;
constexpr uword reflectors_at_once = 256;

// Whole panels, and about half of them.
uword first_part(uword size, uword width) { return round_up(divide_up(size, 2), width); }

// The host's share of the work on whole columns grows with the panel's width, and is slow once a panel
// outgrows the cache.
uword panel_for(const Block& a) { return a.rows > 65536 ? 8 : 384 / size_of(a.type); }

void swap_rows(const Block& a, std::span<const uword> swaps) {
  if (a.is_empty()) return;
  // In few sizes, so that the pool has them all.
  const Buffer scratch(*a.backend, std::bit_ceil(a.rows * a.cols) * size_of(a.type));
  const Block moved = Block::packed(*a.backend, a.type, scratch.handle(), a.rows, a.cols);
  fill(moved, reordered(values_of(a), 0, indices_on(*a.backend, row_order(swaps, a.rows))));
  assign(a, values_of(moved));
}

// With ones and zeros in place of R.
Array explicit_reflectors(const Block& panel) {
  const Expression v = values_of(panel);
  const Expression row = iota(v.shape(), 0);
  const Expression col = iota(v.shape(), 1);
  return {*panel.backend, graph::where(graph::map(Function::less, col, row), v,
                                       cast(graph::map(Function::equal, row, col), v.type()))};
}

// The reflectors multiply to I - V T V', where T is (I + D U)^-1 D, D has tau on its diagonal, and U is the
// strict upper triangle of V' V.
void reflect(const Array& v, const Block& tau, const Block& c, bool adjoint) {
  const Expression d =
      adjoint && is_complex(v.type) ? graph::map(Function::conj, values_of(tau)) : values_of(tau);
  const Array scaled(*v.backend, scale_columns(v.values(), graph::map(Function::conj, d)));
  const Array overlaps(*v.backend, v.type, v.cols, v.cols);
  const Array weights(*v.backend, v.type, v.cols, c.cols);
  multiply({overlaps, adjoint_of(scaled), {v}});
  multiply({weights, adjoint_of(scaled), {c}});
  solve_triangular(Side::left, {{overlaps}, adjoint ? Triangle::lower : Triangle::upper, true}, weights);
  multiply({c, {v}, {weights}, -1, 1});
}

// Calls `visit(first, count)` on groups of reflectors.
template <class Visit>
void for_each_group(uword reflectors, bool forwards, const Visit& visit) {
  const uword groups = divide_up(reflectors, reflectors_at_once);
  for (uword k = 0; k < groups; ++k) {
    const uword first = (forwards ? k : groups - 1 - k) * reflectors_at_once;
    visit(first, std::min(reflectors_at_once, reflectors - first));
  }
}

}  // namespace

// It also takes the first columns of a matrix, from their diagonal down.
void Lapack::cholesky(const Block& a) {
  if (a.cols <= cholesky_panel) {
    run_on_host("potrf", {changes(a.top(a.cols))},
                [](HostLapack& host, HostBlocks on) { host.cholesky(on[0]); });
    return solve_triangular(Side::right, {adjoint_of(a.top(a.cols)), Triangle::lower}, a.from(a.cols, 0));
  }
  const uword done = first_part(a.cols, cholesky_panel);
  cholesky(a.left(done));
  const Block below = a.left(done).from(done, 0);
  // Straight to the BLAS, since the upper triangle does not matter.
  a.backend->blas().multiply({a.from(done, done), {below}, adjoint_of(below.top(a.cols - done)), -1, 1});
  cholesky(a.from(done, done));
}

Pivots Lapack::lu(const Block& a) {
  const uword steps = std::min(a.rows, a.cols);
  if (a.cols <= panel_for(a))
    return ask_host("getrf", {changes(a)}, [](HostLapack& host, HostBlocks on) { return host.lu(on[0]); });
  const uword done = std::min(steps, first_part(steps, panel_for(a)));
  Pivots pivots = lu(a.left(done));
  const Block edge = a.top(done).from(0, done);
  swap_rows(a.from(0, done), pivots.swaps);
  solve_triangular(Side::left, {{a.part(0, 0, done, done)}, Triangle::lower, true}, edge);
  if (done == steps) return pivots;

  const Block below = a.left(done).from(done, 0);
  multiply({a.from(done, done), {below}, {edge}, -1, 1});
  const Pivots rest = lu(a.from(done, done));
  swap_rows(below, rest.swaps);
  for (const uword row : rest.swaps) pivots.swaps.push_back(done + row);
  pivots.is_singular |= rest.is_singular;
  return pivots;
}

void Lapack::qr(const Block& a, const Block& tau) {
  if (a.cols <= panel_for(a))
    return run_on_host("geqrf", {changes(a), writes(tau)},
                       [](HostLapack& host, HostBlocks on) { host.qr(on[0], on[1]); });
  const uword done = std::min(tau.rows, first_part(tau.rows, panel_for(a)));
  qr(a.left(done), tau.top(done));
  apply_q(a.left(done), tau.top(done), a.from(0, done), true);
  if (done != tau.rows) qr(a.from(done, done), tau.from(done, 0));
}

void Lapack::apply_q(const Block& reflectors, const Block& tau, const Block& c, bool adjoint) {
  for_each_group(tau.rows, adjoint, [&](uword first, uword count) {
    reflect(explicit_reflectors(reflectors.from(first, first).left(count)), tau.part(first, 0, count, 1),
            c.from(first, 0), adjoint);
  });
}

void Lapack::form_q(const Block& q, const Block& tau) {
  const auto set_identity = [&](uword first, uword count) {
    const Shape shape{q.rows, count};
    fill(q.from(0, first).left(count),
         cast(graph::map(Function::equal, iota(shape, 0), iota(shape, 1) + index_number(first)), q.type));
  };
  if (q.cols > tau.rows) set_identity(tau.rows, q.cols - tau.rows);
  for_each_group(tau.rows, false, [&](uword first, uword count) {
    const Array v = explicit_reflectors(q.from(first, first).left(count));
    set_identity(first, count);
    reflect(v, tau.part(first, 0, count, 1), q.from(first, first), false);
  });
}

void Lapack::invert_triangle(const Block& a, Triangle triangle, bool has_unit_diagonal) {
  // A large matrix goes in a few strips, each of which skips its zeros.
  const uword strip = std::max<uword>(1280, divide_up(a.rows, 4));
  const Array inverse = identity(*a.backend, a.type, a.rows, a.cols);
  for (uword first = 0; first < a.rows; first += strip) {
    const uword count = std::min(strip, a.rows - first);
    const uword top = triangle == Triangle::lower ? first : 0;
    const uword size = triangle == Triangle::lower ? a.rows - first : first + count;
    solve_triangular(Side::left, {{a.part(top, top, size, size)}, triangle, has_unit_diagonal},
                     inverse.part(top, first, size, count));
  }
  fill(a, inverse.values());
}

void Lapack::invert_from_cholesky(const Block& a) {
  const Array inverse(*a.backend, values_of(a));
  invert_triangle(inverse, Triangle::lower, false);
  multiply({a, adjoint_of(inverse), {inverse}});
}

bool Lapack::eig_sym(const Block& a, const Block& values, bool with_vectors) {
  return ask_host("syevd", {{a, true, with_vectors}, writes(values)},
                  [&](HostLapack& host, HostBlocks on) { return host.eig_sym(on[0], on[1], with_vectors); });
}

bool Lapack::svd(const Block& a, const Block& values, const Block& u, const Block& v_adjoint,
                 bool is_careful) {
  return ask_host(
      is_careful ? "gesvd" : "gesdd", {reads(a), writes(values), writes(u), writes(v_adjoint)},
      [&](HostLapack& host, HostBlocks on) { return host.svd(on[0], on[1], on[2], on[3], is_careful); });
}

bool Lapack::eig_gen(const Block& a, const Block& values, const Block& left, const Block& right) {
  return ask_host("geev", {reads(a), writes(values), writes(left), writes(right)},
                  [](HostLapack& host, HostBlocks on) { return host.eig_gen(on[0], on[1], on[2], on[3]); });
}

}  // namespace tatu::detail
