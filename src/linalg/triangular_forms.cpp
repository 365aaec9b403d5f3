// Cholesky, LU and QR, as users get them.

#include <cmath>

#include "linalg/factored.hpp"
#include "linalg/host_path.hpp"
#include "linalg/tall_qr.hpp"

namespace tatu::detail::linalg {
namespace {

Triangle triangle_named(std::string_view layout) {
  return is_option(layout, "upper", "lower", "chol()") ? Triangle::upper : Triangle::lower;
}

// Column i has its 1 in row `order[i]`.
Expression permutation_matrix(Backend& backend, ElementType type, std::vector<uword> order) {
  const Array matrix(backend, filled(type, {order.size(), order.size()}));
  for (uword col = 0; col < order.size(); ++col) order[col] += col * order.size();
  graph::update(gather(matrix.values(), indices_on(backend, order).values()), Function::assign,
                number(type, 1));
  return matrix.values();
}

Expression column_permutation(Backend& backend, const std::vector<uword>& order, bool as_matrix) {
  return as_matrix ? permutation_matrix(backend, ElementType::u64, order)
                   : indices_on(backend, order).values();
}

// Q and R, from what LAPACK leaves.
Results unpack_qr(const Array& factors, const Array& tau, bool is_thin) {
  Backend& backend = *factors.backend;
  const uword inner = is_thin ? tau.rows : factors.rows;
  const Array r = triangle_of(backend, graph::head(factors.values(), 0, inner, ""), Triangle::upper);
  const Array q = inner == factors.cols ? factors : Array(backend, factors.type, factors.rows, inner);
  if (inner != factors.cols) fill(q.left(tau.rows), values_of(factors.left(tau.rows)));
  backend.lapack().form_q(q, tau);
  return {q.values(), r.values()};
}

}  // namespace

Results chol(const Expression& a, std::string_view layout) {
  const Triangle wanted = triangle_named(layout);
  require_square(a, "chol()");
  if (a.shape().count() == 0) return {a};
  Backend& backend = device_of({a});
  const Expression matrix = settled(backend, a);
  const Cholesky cholesky(backend, matrix, wanted);
  const bool is_in_place = cholesky.stored == wanted;
  if (is_in_place) keep_triangle(cholesky.factor, wanted);
  const Array r =
      is_in_place ? cholesky.factor : triangle_of(backend, adjoint(cholesky.factor.values()), wanted);
  warn_unless_hermitian(matrix, "chol()");
  return {cholesky.has_succeeded() ? r.values() : Expression()};
}

Results pivoted_chol(const Expression& a, std::string_view layout, std::string_view permutation_form) {
  const Triangle wanted = triangle_named(layout);
  const bool as_matrix = is_option(permutation_form, "matrix", "vector", "chol()");
  require_square(a, "chol()");
  if (a.shape().count() == 0) return {a};
  const Array factor(device_of({a}), a);
  warn_unless_hermitian(factor.values(), "chol()");
  keep_triangle(factor, wanted);
  if (!is_finite(factor.values())) return {};
  const auto order = ask_host("pstrf", {changes(factor)}, [&](HostLapack& host, HostBlocks on) {
    return host.pivoted_cholesky(on[0], wanted);
  });
  if (order.empty()) return {};
  return {factor.values(), column_permutation(*factor.backend, order, as_matrix)};
}

bool is_sympd(const Expression& a, std::optional<double> tolerance) {
  require(tolerance.value_or(0) >= 0, "is_sympd()", "parameter 'tol' must be >= 0");
  if (a.shape().rows != a.shape().cols || a.shape().count() == 0) return false;
  const Array matrix(device_of({a}), a);
  if (!tolerance) tolerance = 100 * epsilon_of(a.type()) * real_of(graph::norm(matrix.values(), "fro"));
  if (!std::isfinite(*tolerance) || !graph::is_symmetric(matrix.values(), true, *tolerance)) return false;
  graph::update(diagonal_of(matrix.values()), Function::subtract, number(a.type(), *tolerance));
  return Cholesky(*matrix.backend, matrix.values(), Triangle::upper).has_succeeded();
}

Results lu(const Expression& a, bool with_permutation) {
  const auto [rows, cols, slices] = a.shape();
  Backend& backend = device_of({a});
  if (rows == 0 || cols == 0) {
    return {filled(a.type(), {rows, 0}), filled(a.type(), {0, cols}),
            with_permutation ? identity(backend, a.type(), rows, rows).values() : Expression()};
  }
  const Array factors(backend, a);
  const std::vector<uword> places = inverse_of(row_order(backend.lapack().lu(factors).swaps, rows));
  const uword inner = std::min(rows, cols);
  const Array l = triangle_of(backend, graph::head(factors.values(), 1, inner, ""), Triangle::lower);
  graph::update(diagonal_of(l.values()), Function::assign, number(a.type(), 1));
  const Array u = rows == inner ? factors : Array(backend, graph::head(factors.values(), 0, inner, ""));
  keep_triangle(u, Triangle::upper);
  if (with_permutation) return {l.values(), u.values(), permutation_matrix(backend, a.type(), places)};
  return {reordered(l.values(), 0, indices_on(backend, places)), u.values()};
}

Results qr(const Expression& a, bool is_thin) {
  const auto [rows, cols, slices] = a.shape();
  Backend& backend = device_of({a});
  if (rows == 0 || cols == 0) {
    const uword inner = is_thin ? 0 : rows;
    return {identity(backend, a.type(), rows, inner).values(), filled(a.type(), {inner, cols})};
  }
  if (const auto tall = is_thin ? try_tall_qr(backend, a, Signs::householder) : std::nullopt)
    return {tall->q.values(), tall->r.values()};
  const auto [factors, tau] = Householder(backend, a);
  return unpack_qr(factors, tau, is_thin);
}

Results pivoted_qr(const Expression& a, std::string_view permutation_form) {
  const bool as_matrix = is_option(permutation_form, "matrix", "vector", "qr()");
  const Array factors(device_of({a}), a);
  Backend& backend = *factors.backend;
  if (!is_finite(factors.values())) return {};
  const Array tau(backend, a.type(), std::min(factors.rows, factors.cols), 1);
  const auto order =
      factors.is_empty()
          ? row_order({}, factors.cols)
          : ask_host("geqp3", {changes(factors), writes(tau)},
                     [](HostLapack& host, HostBlocks on) { return host.pivoted_qr(on[0], on[1]); });
  Results results = factors.is_empty() ? qr(a, false) : unpack_qr(factors, tau, false);
  results[2] = column_permutation(backend, order, as_matrix);
  return results;
}

}  // namespace tatu::detail::linalg
