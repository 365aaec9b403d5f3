#include "mpi/localiser.hpp"

#include <algorithm>
#include <bit>

#include "backend/registry.hpp"
#include "mpi/transport.hpp"

namespace tatu::detail::ranks {
namespace {

[[noreturn]] void throw_unsupported() {
  throw std::logic_error(
      "this operation would move elements between the blocks of a distributed matrix; gather() it first");
}

Expression remade(const Node& node, const Shape& shape, std::array<Expression, 3> operands) {
  if (shape.count() == 0) return filled(node.type, shape);
  return std::visit(
      [&](auto kind) {
        return make(node.type, shape, std::move(kind), std::move(operands[0]), std::move(operands[1]),
                    std::move(operands[2]));
      },
      node.operation);
}

// A window that steps along the division by 1 leaves each element with its rank.
Part clipped(const Part& a, const Shape& shape, Window selection) {
  const uword dim = a.division->dim();
  const uword new_dim = selection.axis[dim];
  if (selection.step[dim] != 1 || new_dim > 1) throw_unsupported();
  const auto start = static_cast<uword>(selection.origin[dim]);
  std::vector<uword> bounds = a.division->bounds();
  for (uword& bound : bounds) bound = std::clamp(bound, start, start + shape[new_dim]) - start;
  Division division = a.division->with(new_dim, std::move(bounds));
  const Shape size = division.block_shape(shape);
  for (std::size_t k = 0; k < 3; ++k) {
    if (selection.axis[k] == new_dim)
      selection.origin[k] += selection.step[k] * static_cast<std::int64_t>(division.first());
  }
  selection.origin[dim] -= static_cast<std::int64_t>(a.division->first());
  return {size.count() == 0 ? filled(a.values.type(), size) : window(a.values, size, selection), shape,
          std::move(division)};
}

// One element goes to the host, where it is wanted anyway and MPI is quickest.
Array computed(const Expression& partial) {
  if (partial.shape().count() != 1) return {device_of({partial}), partial};
  Array element(host_backend(), partial.type(), 1, 1);
  graph::read(partial, element.handle);
  return element;
}

// A constant suits the kernels of any device.
Expression off_the_host(const Expression& merged) {
  if (merged.shape().count() != 1) return merged;
  return with_any_type(merged.type(), [&]<class T>(T) {
    return filled(merged.type(), merged.shape(), to_scalar(value_of<T>(merged)));
  });
}

Expression sum_over_ranks(Group& group, const Expression& partial) {
  const ElementType type = partial.type();
  const Array sum = computed(is_integer(type) ? cast(partial, ElementType::u64) : partial);
  add_up(group, sum);
  return cast(sum.values(), type);
}

// The ranks with elements each give a column, and the same reducer merges those: it knows its way with NaN.
Expression merged_over_ranks(const Division& division, Reducer reducer, const Expression& partial) {
  const Array own = computed(partial);
  const Division columns = division.mapped(1, [](uword count) { return std::min<uword>(count, 1); });
  const Shape shape{partial.shape().count(), columns.length()};
  const Expression column =
      graph::head(graph::vectorise(own.values(), 0), 1, columns.block_shape(shape).cols, "");
  const Expression all = whole_of({column, shape, columns}, *own.backend, every_rank);
  return graph::reshaped(reduce_axes(reducer, all, across_rows), partial.shape());
}

}  // namespace

Part Localiser::lower(const Expression& whole) {
  const Node& node = node_of(whole);
  // Remembering another would make it look shared, and the planner would keep its memory for longer.
  if (node.references == 1) return lower_once(whole);
  if (const auto found = known_.find(&node); found != known_.end()) return found->second;
  return known_.emplace(&node, lower_once(whole)).first->second;
}

Part Localiser::lower_once(const Expression& whole) {
  const Node& node = node_of(whole);
  if (const Shard* shard = shard_of(node)) return unwrapped(*shard);
  if (const auto* reduce = node.as<Reduce>(); reduce != nullptr && gives_places(reduce->reducer)) {
    // A rank would count from the start of its block.
    const auto axis =
        reduce->axes == all_axes ? Iota::index : static_cast<std::uint8_t>(std::countr_zero(reduce->axes));
    const Expression places = cast(iota(node.operand(0).shape, axis), node.type);
    return lower(
        rewritten_.emplace_front(place_among(reduce->reducer, node.operands[0], places, reduce->axes)));
  }
  std::array<Part, 3> parts;
  std::array<Expression, 3> values;
  const Division* division = nullptr;
  bool is_changed = false;
  for (std::size_t k = 0; k < 3 && node.operands[k]; ++k) {
    parts[k] = lower(node.operands[k]);
    values[k] = parts[k].values;
    is_changed |= values[k].header() != node.operands[k].header();
    if (division == nullptr && parts[k].division) division = &*parts[k].division;
  }
  if (!is_changed) return {whole, node.shape};
  if (division == nullptr || node.shape.count() == 0)
    return {remade(node, node.shape, std::move(values)), node.shape};

  if (const auto* selection = node.as<Window>()) return windowed(parts[0], node.shape, *selection);
  if (node.as<Reshape>() && is_vector(node.shape) && is_vector(parts[0].shape))
    return windowed(parts[0], node.shape, {.axis = {1, 0, 2}});
  if (node.as<Reduce>()) return reduced(node, parts[0]);
  if (node.as<Product>()) return multiplied(node, parts[0], parts[1]);
  if (!node.as<Map>() && !node.as<Cut>()) throw_unsupported();
  // A single element is a row and a column, and any rank may have it.
  for (Part& part : parts) {
    if (node.shape.count() == 1 && part.division && *part.division != *division) part = replicated(part);
  }
  for (std::size_t k = 0; k < 3 && values[k]; ++k) {
    if (parts[k].shape == node.shape && !is_scalar(values[k])) values[k] = parts[k].block(*division);
  }
  return {remade(node, division->block_shape(node.shape), std::move(values)), node.shape, *division};
}

Part Localiser::unwrapped(const Shard& shard) {
  Part part = shard.part;
  const Division& division = *part.division;
  require(!is_distributed_ || &group() == &division.group(), "distributed operands",
          "they are on two communicators");
  communicator_ = division.partition().communicator;
  is_distributed_ = true;
  if (is_rehearsal_) {
    signature_.add(name_of(part.values.type()))
        .add(part.shape.rows)
        .add(part.shape.cols)
        .add(division.dim())
        .add_all(division.bounds());
    part.values = filled(part.values.type(), division.block_shape(part.shape));
  } else if (shard.failure) {
    std::rethrow_exception(shard.failure);
  }
  return part;
}

// One row of a matrix that is divided by rows goes to all ranks, so that it can stand beside any other.
Part Localiser::windowed(const Part& a, const Shape& shape, Window selection) {
  const uword dim = a.division->dim();
  if (selection.step[dim] == 0) {
    Window line;
    Shape size = a.shape;
    line.origin[dim] = std::exchange(selection.origin[dim], 0);
    size[dim] = 1;
    return {window(replicated(clipped(a, size, line)).values, shape, selection), shape};
  }
  const Part part = clipped(a, shape, selection);
  return part.division->length() == 1 && a.division->length() > 1 ? replicated(part) : part;
}

Part Localiser::reduced(const Node& node, const Part& a) {
  const Reduce& reduce = *node.as<Reduce>();
  const Division& division = *a.division;
  if ((reduce.axes >> division.dim() & 1) == 0)
    return {remade(node, division.block_shape(node.shape), {a.values}), node.shape, division};
  signature_.add(static_cast<int>(reduce.reducer));
  return shared(node.type, node.shape, [&] {
    const auto [reducer, axes, divisor] = reduce;
    if (reducer != Reducer::mean) {
      const Expression partial = reduce_axes(reducer, a.values, axes);
      return off_the_host(reducer == Reducer::sum ? sum_over_ranks(group(), partial)
                                                  : merged_over_ranks(division, reducer, partial));
    }
    // Partial means divide by a power of two, which loses nothing, and keeps their sum in range.
    const uword scale = std::bit_ceil(divisor);
    const Expression partial = a.values.shape().count() == 0
                                   ? filled(node.type, node.shape)
                                   : wrap(a.values, node.shape, Reduce{reducer, axes, scale});
    return off_the_host(sum_over_ranks(group(), partial) /
                        number(node.type, static_cast<double>(divisor) / static_cast<double>(scale)));
  });
}

Part Localiser::multiplied(const Node& node, const Part& a, const Part& b) {
  const bool keeps_rows = a.is_divided_along(0);
  const bool keeps_columns = b.is_divided_along(1);
  if (keeps_rows || keeps_columns) {
    require(!a.division || !b.division, "matrix multiplication",
            "of two distributed operands, the first must be divided by columns and the second by rows, as in "
            "X.t() * Y");
    return {graph::multiply(a.values, b.values), node.shape, keeps_rows ? a.division : b.division};
  }
  const Division& inner = a.division ? *a.division : *b.division;
  const Expression partial =
      graph::multiply(a.block(inner.with(1, inner.bounds())), b.block(inner.with(0, inner.bounds())));
  return shared(node.type, node.shape, [&] {
    // MPI may add each element in another order, which X.t() * X must not show.
    if (group().size() < 3 || node.shape.rows != node.shape.cols || is_integer(node.type))
      return off_the_host(sum_over_ranks(group(), partial));
    const Array sum = computed(partial);
    uword asymmetric = graph::is_symmetric(sum.values(), true, 0) ? 0 : 1;
    add_up(group(), Block::packed(host_backend(), ElementType::u64, &asymmetric, 1, 1));
    add_up(group(), sum);
    return off_the_host(asymmetric == 0 ? mirrored(sum.values(), true) : sum.values());
  });
}

Part Localiser::replicated(const Part& a) {
  return shared(a.values.type(), a.shape, [&] { return whole_of(a, device_of({a.values}), every_rank); });
}

Part Localiser::shared(ElementType type, const Shape& shape, const std::function<Expression()>& compute) {
  communicates_ = true;
  return {is_rehearsal_ ? filled(type, shape) : compute(), shape};
}

}  // namespace tatu::detail::ranks
