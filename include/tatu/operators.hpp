#pragma once

#include "tatu/detail/operand.hpp"

namespace tatu {
namespace detail {

template <class Result, class A>
Result mapped(Function function, A&& a) {
  return Result(graph::map(function, std::forward<A>(a).expression()));
}

template <class Result>
Result mapped(Function function, Expression&& a, Expression&& b) {
  return Result(graph::map(function, std::move(a), std::move(b)));
}

/// An expression of the complex type of a real operand and a complex scalar.
template <class A, class T>
using ComplexLike = std::enable_if_t<std::is_same_v<ElemOf<A>, T>, Like<A, std::complex<T>>>;

}  // namespace detail

// A function of two operands, or of an operand and a scalar of its element type on either side. The last
// arguments give the result's element type, if it is not the promoted one.
#define TATU_OF_TWO(name, function, ...)                                                       \
  template <class A, class B, class Result = detail::LikeBoth<A, B __VA_ARGS__>>               \
  Result name(A&& a, B&& b) {                                                                  \
    return detail::mapped<Result>(detail::Function::function, std::forward<A>(a).expression(), \
                                  std::forward<B>(b).expression());                            \
  }
#define TATU_WITH_SCALAR(name, function, Scalar, Expr, ...)                                    \
  template <class A __VA_ARGS__, class Result = Expr>                                          \
  Result name(A&& a, const Scalar& b) {                                                        \
    return detail::mapped<Result>(detail::Function::function, std::forward<A>(a).expression(), \
                                  detail::scalar(b));                                          \
  }                                                                                            \
  template <class A __VA_ARGS__, class Result = Expr>                                          \
  Result name(const Scalar& a, A&& b) {                                                        \
    return detail::mapped<Result>(detail::Function::function, detail::scalar(a),               \
                                  std::forward<A>(b).expression());                            \
  }
#define TATU_COMMA ,
#define TATU_ARITHMETIC_WITH_SCALAR(name, function)                      \
  TATU_WITH_SCALAR(name, function, detail::ElemOf<A>, detail::Like<A>, ) \
  TATU_WITH_SCALAR(name, function, std::complex<T>, detail::ComplexLike<A TATU_COMMA T>, , class T)
#define TATU_RELATION(name, function)  \
  TATU_OF_TWO(name, function, , uword) \
  TATU_WITH_SCALAR(name, function, detail::ElemOf<A>, detail::Like<A TATU_COMMA uword>, )

TATU_OF_TWO(operator+, add, )
TATU_OF_TWO(operator-, subtract, )
TATU_OF_TWO(operator%, multiply, )
TATU_OF_TWO(operator/, divide, )
TATU_ARITHMETIC_WITH_SCALAR(operator+, add)
TATU_ARITHMETIC_WITH_SCALAR(operator-, subtract)
TATU_ARITHMETIC_WITH_SCALAR(operator*, multiply)
TATU_ARITHMETIC_WITH_SCALAR(operator/, divide)

// These give 1 or 0.
TATU_RELATION(operator==, equal)
TATU_RELATION(operator!=, not_equal)
TATU_RELATION(operator<, less)
TATU_RELATION(operator<=, less_equal)
TATU_RELATION(operator>, greater)
TATU_RELATION(operator>=, greater_equal)
TATU_OF_TWO(operator&&, logical_and, , uword)
TATU_OF_TWO(operator||, logical_or, , uword)

#undef TATU_RELATION
#undef TATU_ARITHMETIC_WITH_SCALAR

template <class A>
detail::Like<A> operator+(A&& a) {
  return detail::Like<A>(std::forward<A>(a).expression());
}

template <class A>
detail::Like<A> operator-(A&& a) {
  return detail::mapped<detail::Like<A>>(detail::Function::negate, std::forward<A>(a));
}

}  // namespace tatu
