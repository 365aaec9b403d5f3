#include <cmath>

#include "linalg/factored.hpp"
#include "linalg/host_path.hpp"
#include "linalg/singular.hpp"
#include "linalg/tall_qr.hpp"

namespace tatu::detail::linalg {
namespace {

using graph::map;

constexpr int refinements = 2;
constexpr uword least_for_cholesky = 16;  // Below it LU is as quick, and takes no roots to round.
constexpr unsigned without_estimate = fast | allow_ugly;

bool is_usable(const Factored& factored, unsigned flags,
               const std::optional<ColumnSums::Summary>& sums = {}) {
  return (flags & without_estimate) != 0 ? !factored.is_singular() : factored.is_regular(sums);
}

// Powers of two that bring the largest element of each row, or of each column, close to 1.
Array balancing(Backend& backend, const Expression& a, uword dim) {
  const Expression largest =
      graph::vectorise(graph::reduce(graph::Statistic::max, map(Function::abs, a), dim, 2), 0);
  const Expression scale =
      map(Function::exp2, map(Function::negate, map(Function::round, map(Function::log2, largest))));
  return {backend, graph::where(map(Function::is_finite, scale), scale, number(scale.type(), 1))};
}

Expression solve_square(Backend& backend, const Expression& a, const Expression& b, unsigned flags) {
  if (is_quicker_on_host(backend, {a, b})) {
    return compute_on_host("solve", backend, a, b, b.shape(), [&](Backend& host, HostBlocks on) {
      return solve_square(host, values_of(on[0]), values_of(on[1]), flags);
    });
  }
  if ((flags & equilibrate) != 0) {
    const Array rows = balancing(backend, a, 1);
    const Array cols = balancing(backend, scale_rows(a, rows.values()), 0);
    const Array balanced(backend, scale_columns(scale_rows(a, rows.values()), cols.values()));
    const Expression x = solve_square(backend, balanced.values(), scale_rows(b, rows.values()),
                                      (flags & ~equilibrate) | refine);
    return x ? scale_rows(x, cols.values()) : x;
  }
  const std::optional<Band> band =
      backend.is_host() && (flags & no_band) == 0 ? narrow_band_of(a) : std::nullopt;
  // The wait for the pattern brings the sums too.
  const bool sums_early =
      !backend.is_host() && (flags & without_estimate) == 0 && structure_of(a) == Structure::general;
  const auto queued = sums_early ? std::optional(ColumnSums(backend, a)) : std::nullopt;
  const Pattern pattern = band ? Pattern::banded
                               : pattern_of(backend, a, (flags & no_trimat) == 0,
                                            (flags & no_sympd) == 0 && a.shape().rows >= least_for_cholesky);
  const auto sums = queued ? std::optional(queued->read()) : std::nullopt;
  const Factored factored = band ? Factored(a, *band) : Factored(backend, a, pattern);
  const Array x = factored.solve(b);  // First, so that the device has work while the host waits.
  if (!is_usable(factored, flags, sums)) return {};
  for (int k = 0; k < refinements && (flags & refine) != 0; ++k)
    assign(x, x.values() + factored.solve(b - graph::multiply(a, x.values())).values());
  return x.values();
}

// By the QR factors of A if it is tall, and of its adjoint if it is wide.
Expression solve_oblong(Backend& backend, const Expression& a, const Expression& b, unsigned flags) {
  const bool is_tall = a.shape().rows > a.shape().cols;
  if (const auto tall = try_tall_qr(backend, is_tall ? a : adjoint(a))) {
    const Expression& q = tall->q.values();
    const Expression& r = tall->r.values();
    if (!is_tall) {
      const Expression y = solve_square(backend, adjoint(r), b, flags & without_estimate);
      return y ? Array(backend, graph::multiply(q, y)).values() : y;
    }
    return solve_square(backend, r, Array(backend, graph::multiply(adjoint(q), b)).values(),
                        flags & without_estimate);
  }
  const Householder qr(backend, is_tall ? a : adjoint(a));
  const Expression r = qr.top();
  const Factored triangle(backend, graph::triangle(is_tall ? r : adjoint(r), is_tall, 0),
                          is_tall ? Pattern::upper : Pattern::lower);
  const Array y(backend,
                is_tall ? b : graph::resize(triangle.solve(b).values(), {qr.factors.rows, b.shape().cols}));
  qr.apply_q(y, is_tall);
  const Array x = is_tall ? triangle.solve(graph::head(y.values(), 0, qr.tau.rows, "")) : y;
  return is_usable(triangle, flags) ? x.values() : Expression();
}

}  // namespace

Results solve(const Expression& a, const Expression& b, unsigned flags) {
  constexpr std::string_view who = "solve()";
  require_not_both(flags, fast | equilibrate, who, "'fast' and 'equilibrate'");
  require_not_both(flags, fast | refine, who, "'fast' and 'refine'");
  require_not_both(flags, no_sympd | likely_sympd, who, "'no_sympd' and 'likely_sympd'");
  require_not_both(flags, no_approx | force_approx, who, "'no_approx' and 'force_approx'");
  require(a.shape().rows == b.shape().rows, who, "number of rows in given matrices must be the same");
  Backend& backend = device_of({a, b});
  if (a.shape().count() == 0 || b.shape().count() == 0)
    return {Array(backend, filled(a.type(), {a.shape().cols, b.shape().cols})).values()};

  const Expression matrix = settled(backend, a);
  const Expression sides = settled(backend, b);
  if ((flags & force_approx) == 0) {
    Expression x =
        (a.shape().rows == a.shape().cols ? solve_square : solve_oblong)(backend, matrix, sides, flags);
    if (x || (flags & no_approx) != 0) return {std::move(x)};
    warn(who, "system is singular; attempting approx solution");
  }
  return {approximate(backend, matrix, sides, a.shape())};
}

}  // namespace tatu::detail::linalg
