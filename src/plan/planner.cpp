#include "plan/planner.hpp"

#include <limits>
#include <span>

#include "backend/curand.hpp"
#include "core/element_type.hpp"

namespace tatu::detail {
namespace {

/// Turns a graph into one program. What a library computes runs first, and becomes an input.
class Planner {
 public:
  Planner(const Node& root, Backend& backend, Handle target) : root_(root), backend_(backend) {
    program_.output = target;
    program_.count = root.count;
    program_.code.reserve(8);
    program_.scalars.reserve(16);
  }

  void run() {
    lower(root_);
    const bool is_in_place = program_.code.back().op == Op::load && program_.inputs.back() == program_.output;
    if (!is_in_place) backend_.run(program_);
  }

 private:
  using Value = std::uint16_t;

  Value lower(const Node& node) {
    return std::visit([&](const auto& operation) { return lower(operation, node.type); }, node.operation);
  }

  Value lower(const Constant& constant, ElementType type) {
    return emit(Op::constant, type, 0, add_scalars({{constant.value}}));
  }

  Value lower(const Identity& identity, ElementType type) {
    return emit(Op::identity, type, 0, add_scalars({{identity.rows}}));
  }

  Value lower(const Draw& draw, ElementType type) {
    const auto& [sampler, cursor] = draw;
    const std::uint16_t argument =
        add_scalars({{cursor.seed, cursor.stream, cursor.position, static_cast<Bits>(cursor.engine)}});
    add_scalars(sampler.parameters);
    const ElementType word = integer_type(size_of(type), false);
    if (!traits_of(cursor.engine).is_curand) {
      const Value words = emit(cursor.engine == Engine::philox ? Op::philox : Op::xorwow, word, 0, argument);
      return emit(sampler.op, type, words, argument);
    }
    const Handle drawn = space_for(type);
    backend_.curand().generate(sampler, cursor, drawn, program_.count);
    if (sampler.op == Op::integer) return emit(Op::integer, type, load(drawn, word), argument);
    if (sampler.op == Op::uniform) return emit(Op::rescale, type, load(drawn, type), argument);
    return load(drawn, type);
  }

  Value lower(const Convert& convert, ElementType type) {
    Value value = lower(*convert.operand);
    if (is_real(type_of(value)) && !is_real(type)) {
      value = emit(Op::truncate, integer_type(size_of(type_of(value)), is_signed(type)), value);
      if (type_of(value) != type) value = emit(Op::clamp, type_of(value), value, add_limits(type));
    }
    return type_of(value) == type ? value : emit(Op::cast, type, value);
  }

  // The output itself serves if its elements have the right size, since kernels may work in place.
  Handle space_for(ElementType type) {
    if (size_of(type) == size_of(root_.type)) return program_.output;
    return temporaries_.emplace_back(backend_, program_.count * size_of(type)).handle();
  }

  Value load(Handle input, ElementType type) {
    program_.inputs.push_back(input);
    return emit(Op::load, type, 0, static_cast<std::uint16_t>(program_.inputs.size() - 1));
  }

  Value emit(Op op, ElementType type, Value operand, std::uint16_t argument = 0) {
    program_.code.push_back({op, type, operand, argument});
    return static_cast<Value>(program_.code.size() - 1);
  }

  std::uint16_t add_scalars(std::span<const Bits> scalars) {
    const auto first = static_cast<std::uint16_t>(program_.scalars.size());
    for (const Bits scalar : scalars) program_.scalars.push_back(scalar);
    return first;
  }

  std::uint16_t add_limits(ElementType integer) {
    return with_type(integer, [&]<class T>(T) {
      if constexpr (std::is_integral_v<T>) {
        return add_scalars({{static_cast<Bits>(s64{std::numeric_limits<T>::min()}),
                             static_cast<Bits>(std::numeric_limits<T>::max())}});
      }
      return std::uint16_t{};
    });
  }

  [[nodiscard]] ElementType type_of(Value value) const { return program_.code[value].type; }

  const Node& root_;
  Backend& backend_;
  Program program_;
  std::vector<Buffer> temporaries_;
};

}  // namespace

void evaluate(const Node& root, Backend& backend, Handle target) {
  if (root.count == 0) return;
  const auto* constant = std::get_if<Constant>(&root.operation);
  if (constant != nullptr && constant->value == 0)
    return backend.clear(target, root.count * size_of(root.type));
  Planner(root, backend, target).run();
}

}  // namespace tatu::detail
