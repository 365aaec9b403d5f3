#include "backend/program.hpp"

#include <limits>

#include "core/element_type.hpp"
#include "kernels/arithmetic.h"

namespace tatu::detail {

Bits start_of(Reducer reducer, ElementType type) {
  return with_type(type, [&]<class T>(T) {
    using Limits = std::numeric_limits<T>;
    if (for_values(reducer) == Reducer::min)
      return to_bits(Limits::has_infinity ? Limits::infinity() : Limits::max());
    if (for_values(reducer) == Reducer::max)
      return to_bits(Limits::has_infinity ? static_cast<T>(-Limits::infinity()) : Limits::min());
    return to_bits(static_cast<T>(reducer == Reducer::product ? 1 : 0));
  });
}

const Primitive& primitive_of(Function function) {
#define TATU_ARITHMETIC_ROW(name, operands, types, expression) {#name, #expression},
#define TATU_ROW_OF_ONE(name, accuracy) {#name, #name "(a)"},
#define TATU_ROW_OF_TWO(name, accuracy) {#name, #name "(a, b)"},
  static constexpr Primitive table[] = {TATU_ARITHMETIC(TATU_ARITHMETIC_ROW) TATU_MATH_FUNCTIONS(
      TATU_ROW_OF_ONE) TATU_MATH_FUNCTIONS_OF_TWO(TATU_ROW_OF_TWO)};
  static_assert(std::size(table) == static_cast<std::size_t>(Function::greater));
  return table[static_cast<std::size_t>(function)];
}

std::string_view name_of(Distribution distribution) {
  constexpr std::array names = {"words",   "uniform",    "rescale",     "normal",    "integer",
                                "exp",     "reciprocal", "exponential", "bernoulli", "alias",
                                "permute", "gamma",      "poisson"};
  return names[static_cast<std::size_t>(distribution)];
}

std::string Program::name() const {
  constexpr std::array families = {"philox", "philox2x32", "xorwow", "cmrg", "ranlux"};
  constexpr std::array reducers = {"sum", "mean", "norm",         "product",
                                   "min", "max",  "place_of_min", "place_of_max"};
  std::string text;
  const auto mention = [&](std::string_view word) {
    const std::string part = std::string(word) + '_';
    if (text.size() < 48 && text.find(part) == std::string::npos) text += part;
  };
  for (const Instruction& instruction : code) {
    const Op op = instruction.op;
    if (is_draw(op) && op != Op::sample) mention(families[instruction.literal]);
    if (is_draw(op) || op == Op::transform) {
      const Distribution distribution = distribution_of(instruction);
      mention(distribution == Distribution::integer ? "modulo" : name_of(distribution));
    }
    if (op == Op::apply) mention(primitive_of(static_cast<Function>(instruction.variant)).name);
    if (op == Op::truncate || op == Op::cast) mention("convert");
    if (op == Op::gather) mention("gather");
    if (op == Op::running_sum) mention("cumsum");
  }
  const Instruction& last = code.back();
  text += last.op == Op::reduce ? reducers[last.variant] : (last.op == Op::store ? "store" : "scatter");
  return text + '_' + std::string(name_of(last.type));
}

}  // namespace tatu::detail
