#pragma once

#include <initializer_list>

#include "backend/program.hpp"
#include "core/element_type.hpp"

namespace tatu::detail {

/// The result of an instruction. Operators and functions on values add instructions to their program.
struct Value {
  Program* program = nullptr;
  // Bit fields make one word of these, which is written at once and so can be read at once.
  std::uint64_t id : 16 = 0;
  ElementType type : 8 = {};
  bool is_flag : 1 = false;  ///< It is 0 or 1, in an unsigned type of any width.

  explicit operator bool() const { return program != nullptr; }
};

/// A complex number goes through a kernel as its parts. Anything else has no `imag`.
struct Parts {
  Value real;
  Value imag = {};
};

[[gnu::always_inline]] inline Value emit(Program& program, const Instruction& instruction) {
  return {&program, static_cast<std::uint16_t>(program.code.add(instruction)), instruction.type};
}

[[gnu::always_inline]] inline Value emit(const Instruction& instruction,
                                         std::initializer_list<Value> operands) {
  const Value result = emit(*operands.begin()->program, instruction);
  Instruction& added = result.program->code[result.id];
  for (const Value& operand : operands) added.operands[added.operand_count++] = operand.id;
  return result;
}

/// A kernel argument.
inline Value constant(Program& program, ElementType type, Bits bits) {
  return emit(
      program,
      {.op = Op::constant, .type = type, .argument = static_cast<std::uint16_t>(program.scalars.add(bits))});
}

/// A number in the code, with the type of `like`.
template <class T>
Value literal(Value like, T number) {
  return emit(*like.program,
              {.op = Op::literal, .type = like.type, .literal = scalar_of(like.type, number).real});
}

inline Value cast(Value value, ElementType type) {
  if (value.type == type) return value;
  Value result = emit({.op = Op::cast, .type = type}, {value});
  result.is_flag = value.is_flag && !is_signed(type);
  return result;
}

/// A function that backends have, of operands of one type.
template <class... Rest>
Value call(Function function, Value a, Rest... rest) {
  const bool compares = is_comparison(function);
  Value result = emit({.op = Op::apply,
                       .type = compares ? unsigned_type(a.type) : a.type,
                       .variant = static_cast<std::uint8_t>(function)},
                      {a, rest...});
  result.is_flag = compares;
  return result;
}

#define TATU_VALUE_OPERATOR(op, function, first, second)                                         \
  inline Value operator op(Value a, Value b) { return call(Function::function, first, second); } \
  inline Value operator op(Value a, double b) { return a op literal(a, b); }                     \
  inline Value operator op(double a, Value b) { return literal(b, a) op b; }
TATU_VALUE_OPERATOR(+, add, a, b)
TATU_VALUE_OPERATOR(-, subtract, a, b)
TATU_VALUE_OPERATOR(*, multiply, a, b)
TATU_VALUE_OPERATOR(/, divide, a, b)
TATU_VALUE_OPERATOR(<, less, a, b)
TATU_VALUE_OPERATOR(>, less, b, a)
TATU_VALUE_OPERATOR(<=, less_equal, a, b)
TATU_VALUE_OPERATOR(>=, less_equal, b, a)
#undef TATU_VALUE_OPERATOR

inline Value operator-(Value a) { return call(Function::negate, a); }
inline Value equal(Value a, Value b) { return call(Function::equal, a, b); }
inline Value equal(Value a, double b) { return equal(a, literal(a, b)); }

/// Whether it is not zero.
inline Value truth(Value a) { return a.is_flag ? a : call(Function::not_equal, a, literal(a, 0)); }

inline Value of_flags(Function function, Value a, Value b) {
  Value result = call(function, a, cast(b, a.type));
  result.is_flag = true;
  return result;
}
inline Value both(Value a, Value b) { return of_flags(Function::min, a, b); }
inline Value either(Value a, Value b) { return of_flags(Function::max, a, b); }

inline Value select(Value flag, Value a, Value b) {
  return emit({.op = Op::apply, .type = a.type, .variant = static_cast<std::uint8_t>(Function::select)},
              {cast(flag, unsigned_type(a.type)), a, b});
}

/// Any function, on reals or integers.
Value apply_real(Function function, Value a, Value b = {});
/// Any function for which the graph allows complex operands.
Parts apply_complex(Function function, Parts a, Parts b);
/// With `saturate` as `conv_to` does, and otherwise as C++ does.
Parts convert(Parts value, ElementType type, bool saturate);

}  // namespace tatu::detail
