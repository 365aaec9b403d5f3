#pragma once

#include <string_view>

#include "tatu/detail/deferred.hpp"
#include "tatu/typedefs.hpp"

namespace tatu {

/// The default stream, which all threads share.
namespace rng {

/// Restarts the stream of every engine. The seed is 0 until it is set.
void set_seed(u64 seed);
/// Seeds from the operating system, and returns the seed so that the run can be repeated.
u64 set_seed_random();
/// "philox" (the default), "xorwow", "curand" or "curand_philox". Each goes on from where it last was.
void set_engine(std::string_view name);

}  // namespace rng

// Each draws a scalar, or a matrix of a length, of rows and columns, or of a size.
#define TATU_DRAW(name, Scalar)                                                                        \
  template <class T = Scalar>                                                                          \
  detail::IfElement<T> name(const distr_param& parameters = {}) {                                      \
    return detail::from_bits<T>(                                                                       \
        detail::draw_scalar(detail::element_type_of<T>(), detail::Generator::Kind::name, parameters)); \
  }                                                                                                    \
  template <class M = Col<Scalar>>                                                                     \
  detail::DeferredIfMatrix<M> name(uword length, const distr_param& parameters = {}) {                 \
    return {length, {detail::Generator::Kind::name, parameters}};                                      \
  }                                                                                                    \
  template <class M = Mat<Scalar>>                                                                     \
  detail::DeferredIfMatrix<M> name(SizeMat size, const distr_param& parameters = {}) {                 \
    return {size, {detail::Generator::Kind::name, parameters}};                                        \
  }                                                                                                    \
  template <class M = Mat<Scalar>>                                                                     \
  detail::DeferredIfMatrix<M> name(uword rows, uword cols, const distr_param& parameters = {}) {       \
    return name<M>(SizeMat(rows, cols), parameters);                                                   \
  }

/// Uniform in [a, b); by default [0, 1).
TATU_DRAW(randu, double)
/// Normal with a mean and a standard deviation; by default 0 and 1.
TATU_DRAW(randn, double)
/// Integers in [a, b]; by default from 0 to `INT_MAX`, or to the largest that the type holds exactly.
TATU_DRAW(randi, sword)
#undef TATU_DRAW

}  // namespace tatu
