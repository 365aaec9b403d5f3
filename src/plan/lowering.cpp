#include "plan/lowering.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/rounding.hpp"
#include "matrix/storage.hpp"

namespace tatu::detail {
namespace {

Value truth(const Parts& parts) {
  return parts.imag ? either(truth(parts.real), truth(parts.imag)) : truth(parts.real);
}

// A comparison is lowered in the width of its operands, and widened only if arithmetic needs that.
void widen(Parts& parts, ElementType type) {
  if (parts.real.is_flag) parts.real = cast(parts.real, type);
}

}  // namespace

Lowering::Lowering(const Prepared& prepared, const Node& source, bool flat)
    : prepared_(prepared), type_(source.type) {
  const Shape& shape = source.shape;
  if (flat) {
    program.extent = {shape.count(), 1, 1};
    indices_.add({{Coordinate{0, {1, 0, 0}}}, true});
  } else {
    program.extent = {shape.rows, shape.cols, shape.slices};
    indices_.add({{Coordinate{0, {1, 0, 0}}, Coordinate{0, {0, 1, 0}}, Coordinate{0, {0, 0, 1}}}, false});
  }
  result_ = lower(source, indices_[0]);
  widen(result_, type_);
}

void Lowering::store(const Node& view, Handle target) {
  Index index = indices_[0];
  const Node* node = &view;
  for (; !node->as<Leaf>(); node = &node->operand(0)) index = inward(*node, index);
  finish(target, linear(index, node->shape), node->shape.count());
}

void Lowering::store(const Shape& whole, const Shape& origin, Handle target) {
  Coordinate place = linear(indices_[0], whole);
  place.offset += signed_of(origin.rows + (origin.cols + origin.slices * whole.cols) * whole.rows);
  finish(target, place, whole.count());
}

void Lowering::finish(Handle target, const Coordinate& place, std::uint64_t reach) {
  const Value value =
      result_.imag ? emit({.op = Op::complex, .type = type_}, {result_.real, result_.imag}) : result_.real;
  const std::uint16_t access = add_access(target, place, reach);
  if (place.value) {
    emit({.op = Op::scatter, .type = type_, .access = access}, {value, place.value});
  } else {
    emit({.op = Op::store, .type = type_, .access = access}, {value});
  }
}

void Lowering::accumulate(ElementType wide) {
  result_.real = cast(emit({.op = Op::running_sum, .type = wide}, {cast(result_.real, wide)}), type_);
}

void Lowering::reduce(Reducer reducer, Bits divisor) {
  const auto argument = static_cast<std::uint16_t>(program.scalars.add(start_of(reducer, type_)));
  program.scalars.add(divisor);
  emit({.op = Op::reduce,
        .type = type_,
        .variant = static_cast<std::uint8_t>(reducer),
        .access = add_access(nullptr, {}, 0),
        .argument = argument},
       {result_.real});
}

void Lowering::arrange(std::array<std::size_t, 3> order) {
  Extents extent{1, 1, 1};
  std::array<std::size_t, 3> kept{};  // The old axis whose strides each new one has.
  std::size_t rank = 0;
  for (const std::size_t axis : order) {
    if (program.extent[axis] == 1) continue;
    const bool continues =
        rank > 0 && std::ranges::all_of(program.accesses, [&](const Access& access) {
          return access.stride[axis] == access.stride[kept[rank - 1]] * signed_of(extent[rank - 1]);
        });
    if (!continues) kept[rank++] = axis;
    extent[rank - 1] *= program.extent[axis];
  }
  program.extent = extent;
  for (Access& access : program.accesses) {
    Strides stride{};
    for (std::size_t axis = 0; axis < rank; ++axis) stride[axis] = access.stride[kept[axis]];
    access.stride = stride;
  }
}

std::array<std::size_t, 3> Lowering::order_of(const Access& access) const {
  // Along an axis that it does not move on, an access has no preference.
  std::array<std::size_t, 3> order{0, 1, 2};
  const auto key = [&](std::size_t axis) {
    const bool is_idle = access.stride[axis] == 0 || program.extent[axis] == 1;
    return std::pair{is_idle ? INT64_MAX : std::abs(access.stride[axis]), axis};
  };
  std::ranges::sort(order, {}, key);
  return order;
}

Parts Lowering::lower(const Node& node, const Index& index) {
  if (node.references.load(std::memory_order_relaxed) == 1) return lower_once(node, index);
  for (const Known& known : known_) {
    if (known.node == &node && known.index == &index) return known.parts;
  }
  const Parts parts = lower_once(node, index);
  known_.add({&node, &index, parts});
  return parts;
}

Parts Lowering::lower_once(const Node& node, const Index& index) {
  const Node* const view = std::exchange(view_, nullptr);
  if (const Buffer* buffer = prepared_.buffer_of(node)) return load(node, buffer->handle(), index);
  if (const auto* map = node.as<Map>()) return lower_map(node, map->function, index);
  if (const Expression* substitute = prepared_.substitute_for(node))
    return lower(node_of(*substitute), index);
  if (const auto* leaf = node.as<Leaf>()) {
    view_ = view;
    return load(node, leaf->storage->handle(), index, leaf->storage.get());
  }
  if (const auto* fixed = node.as<Constant>()) {
    const Value real = constant(program, part_type(node.type), fixed->value.real);
    return {real, is_complex(node.type) ? constant(program, real.type, fixed->value.imag) : Value{}};
  }
  if (const auto* draw = node.as<Draw>()) return lower_draw(node, *draw, index);
  if (const auto* transform = node.as<Transform>()) return lower_transform(node, *transform, index);
  if (const auto* iota = node.as<Iota>()) {
    const Coordinate place =
        iota->axis == Iota::index ? linear(index, node.shape) : coordinates(index, node.shape)[iota->axis];
    return {value_of(place)};
  }
  if (node.as<Checked>()) return lower(node.operand(0), index);
  const Index& inner = indices_[indices_.add(inward(node, index))];
  if (node.as<Window>()) view_ = &node;
  return lower(node.operand(0), inner);
}

Parts Lowering::lower_map(const Node& node, Function function, const Index& index) {
  const auto operand = [&](std::size_t k) {
    Parts parts = lower(node.operand(k), index);
    widen(parts, node.operand(k).type);
    return parts;
  };
  switch (function) {
    case Function::cast:
    case Function::convert:
      return convert(lower(node.operand(0), index), node.type, function == Function::convert);
    case Function::logical_and:
    case Function::logical_or: {
      const Value a = truth(lower(node.operand(0), index));
      const Value b = truth(lower(node.operand(1), index));
      return {function == Function::logical_and ? both(a, b) : either(a, b)};
    }
    case Function::select: {
      const Value flag = truth(lower(node.operand(0), index));
      const Parts a = operand(1);
      const Parts b = operand(2);
      return {select(flag, a.real, b.real), a.imag ? select(flag, a.imag, b.imag) : Value{}};
    }
    default: break;
  }
  const Parts a = operand(0);
  const Parts b = node.operands[1] ? operand(1) : Parts{};
  if (function == Function::complex) return {a.real, b.real};
  return a.imag ? apply_complex(function, a, b) : Parts{apply_real(function, a.real, b.real)};
}

Parts Lowering::lower_draw(const Node& node, const Draw& draw, const Index& index) {
  const Coordinate place = linear(index, node.shape);
  const Instruction instruction{.op = place.value ? Op::draw_at : Op::draw,
                                .type = node.type,
                                .variant = static_cast<std::uint8_t>(draw.sampler.distribution),
                                .access = add_access(nullptr, place, node.shape.count()),
                                .argument = static_cast<std::uint16_t>(program.draws.add(arguments_of(draw))),
                                .literal = static_cast<Bits>(family_of(draw.cursor.engine))};
  return {place.value ? emit(instruction, {place.value}) : emit(program, instruction)};
}

Parts Lowering::lower_transform(const Node& node, const Transform& transform, const Index& index) {
  const Distribution which = transform.distribution;
  Instruction instruction{
      .op = Op::transform, .type = node.type, .variant = static_cast<std::uint8_t>(which)};
  const auto add = [&](Value operand) { instruction.operands[instruction.operand_count++] = operand.id; };
  for (const Expression& operand : node.operands) {
    if (operand) add(lower(node_of(operand), index).real);
  }
  if (retries(which)) add(value_of(linear(index, node.shape)));
  if (has_draw(which)) instruction.argument = static_cast<std::uint16_t>(program.draws.add(transform.draw));
  return {emit(program, instruction)};
}

Parts Lowering::load(const Node& node, Handle handle, const Index& index, Storage* storage) {
  const Coordinate place = linear(index, node.shape);
  const std::uint16_t access = add_access(handle, place, node.shape.count());
  if (storage != nullptr) {
    reads.add({storage, std::exchange(view_, nullptr), access, static_cast<std::uint8_t>(size_of(node.type)),
               bool(place.value)});
  }
  const Value value = place.value
                          ? emit({.op = Op::gather, .type = node.type, .access = access}, {place.value})
                          : emit(program, {.op = Op::load, .type = node.type, .access = access});
  if (!is_complex(node.type)) return {value};
  const auto part = [&](std::uint8_t which) {
    return emit({.op = Op::part, .type = part_type(node.type), .variant = which}, {value});
  };
  return {part(0), part(1)};
}

Index Lowering::inward(const Node& node, const Index& index) {
  if (node.as<Reshape>()) return {{linear(index, node.shape)}, true};
  if (node.as<Gather>())
    return {{Coordinate{.value = cast(lower(node.operand(1), index).real, ElementType::u64)}}, true};
  const Window& window = *node.as<Window>();
  const std::array<Coordinate, 3> outer = coordinates(index, node.shape);
  Index inner{{}, false};
  for (std::size_t k = 0; k < 3; ++k)
    inner.along[k] = scaled(outer[window.axis[k]], window.step[k], {window.origin[k]});
  return inner;
}

Coordinate Lowering::linear(const Index& index, const Shape& shape) {
  if (index.is_linear) return index.along[0];
  return scaled(scaled(index.along[2], signed_of(shape.cols), index.along[1]), signed_of(shape.rows),
                index.along[0]);
}

std::array<Coordinate, 3> Lowering::coordinates(const Index& index, const Shape& shape) {
  if (!index.is_linear) return index.along;
  std::array<Coordinate, 3> split{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (shape[axis] != shape.count()) continue;
    split[axis] = index.along[0];
    return split;
  }
  if (split_affine(index.along[0], shape, split)) return split;
  Value rest = value_of(index.along[0]);
  const std::size_t last = shape.slices == 1 ? 1 : 2;
  split = {};
  for (std::size_t axis = 0; axis < last; ++axis) {
    const Value extent = index_constant(shape[axis]);
    const Value quotient = rest / extent;
    split[axis].value = std::exchange(rest, quotient) - quotient * extent;
  }
  split[last].value = rest;
  return split;
}

// The offset and each stride are split into digits. That holds if no sum of digits can carry.
bool Lowering::split_affine(const Coordinate& flat, const Shape& shape,
                            std::array<Coordinate, 3>& split) const {
  if (flat.value || std::ranges::any_of(flat.stride, [](std::int64_t stride) { return stride < 0; }))
    return false;
  Coordinate rest = flat;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t base = signed_of(shape[axis]);
    const auto next_digit = [&](std::int64_t& number) { return std::exchange(number, number / base) % base; };
    std::int64_t highest = split[axis].offset = next_digit(rest.offset);
    for (std::size_t k = 0; k < 3; ++k) {
      split[axis].stride[k] = next_digit(rest.stride[k]);
      highest += split[axis].stride[k] * signed_of(program.extent[k] - 1);
    }
    if (highest >= base) return false;
  }
  return true;
}

// `a` times `factor`, plus `addend`.
Coordinate Lowering::scaled(const Coordinate& a, std::int64_t factor, const Coordinate& addend) {
  if (factor == 0) return addend;
  if (!a.value && !addend.value) {
    Coordinate sum{a.offset * factor + addend.offset};
    for (std::size_t k = 0; k < 3; ++k) sum.stride[k] = a.stride[k] * factor + addend.stride[k];
    return sum;
  }
  const auto is_zero = [](const Coordinate& c) { return !c.value && c.offset == 0 && c.stride == Strides{}; };
  if (is_zero(a)) return addend;
  const Value product = value_of(a) * index_constant(static_cast<std::uint64_t>(factor));
  return {.value = product + value_of(addend)};
}

Value Lowering::value_of(const Coordinate& coordinate) {
  if (coordinate.value) return coordinate.value;
  if (coordinate.stride == Strides{}) return index_constant(static_cast<std::uint64_t>(coordinate.offset));
  std::int64_t highest = coordinate.offset;
  for (std::size_t k = 0; k < 3; ++k)
    highest += std::max<std::int64_t>(coordinate.stride[k], 0) * signed_of(program.extent[k] - 1);
  return emit(program, {.op = Op::index,
                        .type = ElementType::u64,
                        .access = add_access(nullptr, coordinate, static_cast<std::uint64_t>(highest) + 1)});
}

Value Lowering::index_constant(std::uint64_t number) { return constant(program, ElementType::u64, number); }

std::uint16_t Lowering::add_access(Handle handle, const Coordinate& coordinate, std::uint64_t reach) {
  return static_cast<std::uint16_t>(
      program.accesses.add({handle, coordinate.offset, coordinate.stride, reach}));
}

}  // namespace tatu::detail
