// A reduction: one kernel, and then the same again on any partial results. And its kin, a running sum.

#include <algorithm>
#include <bit>

#include "backend/registry.hpp"
#include "expr/build.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

// Partial means divide by a power of two, which loses nothing.
long double first_divisor_for(long double divisor) {
  return static_cast<long double>(std::bit_ceil(static_cast<std::uint64_t>(divisor)));
}

// Parts that are places have no values to be compared by, so those are looked up again.
Expression merged_places(const Node& node, const Reduction& division, Buffer parts) {
  const Reduce& reduction = *node.as<Reduce>();
  // The operand as lines that lie `inner` elements side by side, `outer` times over.
  uword inner = 1;
  for (uword axis = 0; (reduction.axes >> axis & 1) == 0; ++axis) inner *= node.shape[axis];
  const uword outer = division.outputs / inner;
  const std::uint8_t inner_axis = division.in_segments ? 1 : 0;
  const Shape shape =
      division.in_segments ? Shape{division.parts, inner, outer} : Shape{inner, outer, division.parts};
  Expression places = cast(leaf_for(std::move(parts), node.type, shape), ElementType::u64);
  if (!division.in_segments) places = std::move(places) * index_number(division.parts) + iota(shape, 2);
  const Expression along = places + iota(shape, inner_axis + 1) * index_number(division.length);
  Expression values = gather(node.operands[0], iota(shape, inner_axis) + along * index_number(inner));
  return place_among(reduction.reducer, wrap(std::move(values), shape, Cut{}), cast(places, node.type),
                     division.in_segments ? 1 : along_slices);
}

}  // namespace

struct Planner::Partial {
  Reduction division;
  Buffer parts;
};

bool Planner::try_fill_with_row_sums(const Node& source, Handle target) {
  prepare(source);
  launch(nullptr);  // A stage could have several threads on a row.
  return with_kernel(source, source.is_linear, [&](Lowering& kernel) {
    // A thread's rows must take whole blocks of random words.
    if (!kernel.program.draws.empty() && source.shape.rows % 4 != 0) return false;
    kernel.accumulate(backend_->has_doubles() ? ElementType::f64 : source.type);
    kernel.store(source.shape, {0, 0, 0}, target);
    kernel.arrange({0, 1, 2});
    kernel.program.reduction = {.outputs = source.shape.rows, .length = source.shape.cols};
    admit(kernel);
    launch(&kernel.program);
    return true;
  });
}

Planner::Partial Planner::begin_reduction(const Node& operand, Reducer reducer, std::uint8_t axes,
                                          long double divisor, Handle target, Delivery delivery) {
  const bool is_total = axes == all_axes;
  // The parts must come across anyway, and the host merges them sooner than a second kernel starts.
  const bool is_fetched = delivery == Delivery::to_host && !backend_->is_host();
  const Node& source =
      is_total && prepared_.buffer_of(operand) == nullptr ? without_reshape(operand) : operand;
  Reduction division;
  Buffer parts;
  const long double first_divisor = first_divisor_for(divisor);
  with_kernel(source, is_total && source.is_linear, [&](Lowering& kernel) {
    Program& program = kernel.program;
    const auto is_reduced = [&](std::size_t axis) { return (axes >> axis & 1) != 0; };
    // Follow the largest operand through memory, unless the order of the points is their place.
    const Access* const lead = std::ranges::max_element(program.accesses, {}, &Access::reach);
    std::array<std::size_t, 3> order = lead == program.accesses.end() || (is_total && gives_places(reducer))
                                           ? std::array<std::size_t, 3>{0, 1, 2}
                                           : kernel.order_of(*lead);
    division = {.outputs = 1, .length = 1, .in_segments = is_reduced(order[0])};
    for (std::size_t axis = 0; axis < 3; ++axis)
      (is_reduced(axis) ? division.length : division.outputs) *= program.extent[axis];
    if (division.outputs == 1) division.in_segments = true;
    backend_->divide(division);
    if (!is_total) {
      std::ranges::sort(order, {}, [&](std::size_t axis) {
        return std::pair{is_reduced(axis) != division.in_segments, axis};
      });
    }
    kernel.reduce(
        reducer,
        scalar_of(source.type, is_real(source.type) ? (division.parts == 1 ? divisor : first_divisor) : 1)
            .real);
    kernel.arrange(order);
    admit(kernel);
    const std::uint64_t results = division.outputs * division.parts;
    if (division.parts > 1 || is_fetched)
      parts = Buffer(*backend_, is_fetched ? backend_->result_pool() : backend_->pool(),
                     results * size_of(source.type));
    program.accesses[program.accesses.size() - 1] = {
        parts.bytes() != 0 ? parts.handle() : target, 0, {}, results};
    program.reduction = division;
    if (delivery == Delivery::with_next && division.parts == 1 && waiting_.size() < most_waiting) {
      waiting_.push_back(std::make_unique<Program>(program));
    } else {
      launch(&program);
    }
    return true;
  });
  if (is_fetched) {
    Buffer fetched(host_backend(), division.parts == 1 ? 0 : parts.bytes());
    backend_->download(division.parts == 1 ? target : fetched.handle(), {parts.handle()}, parts.bytes());
    parts = std::move(fetched);
  }
  return {division, std::move(parts)};
}

void Planner::reduce(const Node& node, Handle target, Delivery delivery) {
  const auto [reducer, axes, divisor] = *node.as<Reduce>();
  prepare(node.operand(0));
  if (!gives_places(reducer)) return reduce(node.operand(0), reducer, axes, divisor, target, delivery);
  auto [division, parts] = begin_reduction(node.operand(0), reducer, axes, 1, target, delivery);
  if (division.parts == 1) return;
  const auto& kept =
      prepared_.rewritten.emplace_front(nullptr, merged_places(node, division, std::move(parts)));
  fill(node_of(kept.second), target);
}

void Planner::reduce(const Node& operand, Reducer reducer, std::uint8_t axes, long double divisor,
                     Handle target, Delivery delivery) {
  auto [division, parts] = begin_reduction(operand, reducer, axes, divisor, target, delivery);
  if (division.parts == 1) return;
  const long double rest = divisor / first_divisor_for(divisor);
  const Shape shape = division.in_segments ? Shape{division.parts, division.outputs}
                                           : Shape{division.outputs, division.parts};
  const Node partial(operand.type, shape, Cut{}, {}, {}, {});
  const std::uint8_t along = division.in_segments ? 1 : 2;
  if (delivery == Delivery::to_host && !backend_->is_host())
    return on_host_with(partial, std::move(parts)).reduce(partial, reducer, along, rest, target, delivery);
  prepared_.stored.emplace_back(&partial, std::move(parts));
  reduce(partial, reducer, along, rest, target, delivery);
  retire(std::move(prepared_.stored.back().second));
  prepared_.stored.pop_back();
}

}  // namespace tatu::detail
