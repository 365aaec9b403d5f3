// The arithmetic that backends have, in the order of `Function`: X(name, operands, types, expression).
//
// The types are `all`; `wrapping`, where integers of either sign go as unsigned; or `reals`. The planner
// sees to it that no integer division traps.

#define TATU_ARITHMETIC(X)                       \
  X(add, 2, wrapping, a + b)                     \
  X(subtract, 2, wrapping, a - b)                \
  X(multiply, 2, wrapping, (a) * (b))            \
  X(divide, 2, all, a / b)                       \
  X(negate, 1, wrapping, -a)                     \
  X(min, 2, all, a < b ? a : b)                  \
  X(max, 2, all, a > b ? a : b)                  \
  X(less, 2, all, TATU_FLAG(a < b))              \
  X(less_equal, 2, all, TATU_FLAG(a <= b))       \
  X(equal, 2, wrapping, TATU_FLAG(a == b))       \
  X(not_equal, 2, wrapping, TATU_FLAG(a != b))   \
  X(select, 3, wrapping, TATU_IS_SET(a) ? b : c) \
  X(sqrt, 1, reals, sqrt(a))                     \
  X(abs, 1, reals, tatu_fabs(a))
