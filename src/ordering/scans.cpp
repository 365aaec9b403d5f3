#include "ordering/ordering.hpp"
#include "plan/planner.hpp"

namespace tatu::detail::ordering {
namespace {

Expression scanned(const Expression& a, Reducer reducer, uword dim, const char* who) {
  require_dim(dim, 2, who);
  Backend& backend = device_of({a});
  const Shape shape = a.shape();
  const bool is_across = dim == 1 && shape.rows > 1;
  // A thread for each of a few long rows would leave a GPU idle.
  if (is_across && !backend.is_host() && shape.rows < 16384 && shape.cols > 128)
    return turned(scanned(turned(a, 1), reducer, 0, who), 1);
  if (is_across && !backend.is_host() && reducer == Reducer::sum && is_real(a.type()) && shape.cols != 0) {
    // The sums take the terms as they are computed.
    Planner planner(node_of(a), &backend);
    if (!planner.contiguous_block(node_of(a))) {
      const Array sums(backend, a.type(), shape.rows, shape.cols);
      if (planner.try_fill_with_row_sums(node_of(a), sums.handle)) return sums.values();
    }
  }
  const Contiguous source(backend, a);
  const Array result = source.room();
  if (result.is_empty()) return result.values();
  const auto as_lines = [&](Block block) {
    if (dim == 1 && !is_across) {
      block.rows = block.pitch = shape.cols;
      block.cols = 1;
    }
    return block;
  };
  backend.algorithms().scan(as_lines(source), reducer, is_across, as_lines(result));
  return result.values();
}

}  // namespace

Expression cumsum(const Expression& a, uword dim) { return scanned(a, Reducer::sum, dim, "cumsum()"); }
Expression cumprod(const Expression& a, uword dim) { return scanned(a, Reducer::product, dim, "cumprod()"); }

Expression diff(Expression a, uword order, uword dim) {
  require_dim(dim, 2, "diff()");
  if (order >= a.shape()[dim]) return graph::head(std::move(a), dim, 0, "");
  for (uword done = 0; done < order; ++done) {
    // Each order that is fused doubles the loads.
    if (done != 0 && done % 2 == 0) a = Array(device_of({a}), a).values();
    a = all_but_first(a, dim) - all_but_last(a, dim);
  }
  return a;
}

Expression trapz(const Expression& x, const Expression& y, uword dim) {
  constexpr const char* who = "trapz()";
  require_dim(dim, 2, who);
  Shape shape = y.shape();
  if (x) {
    require_vector(x, who, "X");
    require(x.shape().count() == shape[dim], who,
            dim == 0 ? "length of X must equal the number of rows in Y when dim=0"
                     : "length of X must equal the number of columns in Y when dim=1");
  }
  if (std::exchange(shape[dim], 1) <= 1) return filled(y.type(), shape);
  Expression areas = number(part_type(y.type()), 0.5) * (all_but_last(y, dim) + all_but_first(y, dim));
  if (x) areas = stretched(turned(diff(flat(x), 1, 0), dim), areas.shape()) * areas;
  return graph::reduce(graph::Statistic::sum, std::move(areas), dim, 2);
}

}  // namespace tatu::detail::ordering
