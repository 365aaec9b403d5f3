#pragma once

#include <string_view>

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

namespace arma_rng = rng;

namespace detail {

template <class T>
T draw(Generator::Kind kind, const distr_param& parameters) {
  if constexpr (is_cx<T>) {
    return Deferred<Col<T>>(1, {kind, parameters}).get(0);
  } else {
    return from_bits<T>(draw_scalar(element_type_of<T>(), kind, parameters));
  }
}

}  // namespace detail

// Each draws a scalar, or takes a length, rows and columns, those and slices, or a size.
#define TATU_DRAW(name, Scalar)                                                                   \
  template <class T = Scalar>                                                                     \
  std::enable_if_t<detail::is_element<T>, T> name(const distr_param& p = {}) {                    \
    return detail::draw<T>(detail::Generator::Kind::name, p);                                     \
  }                                                                                               \
  template <class M = Col<Scalar>>                                                                \
  detail::DeferredMatrix<M> name(uword length, const distr_param& p = {}) {                       \
    return {length, {detail::Generator::Kind::name, p}};                                          \
  }                                                                                               \
  template <class M = Mat<Scalar>>                                                                \
  detail::DeferredMatrix<M> name(SizeMat size, const distr_param& p = {}) {                       \
    return {size, {detail::Generator::Kind::name, p}};                                            \
  }                                                                                               \
  template <class M = Mat<Scalar>>                                                                \
  detail::DeferredMatrix<M> name(uword rows, uword cols, const distr_param& p = {}) {             \
    return name<M>(SizeMat(rows, cols), p);                                                       \
  }                                                                                               \
  template <class M = Cube<Scalar>>                                                               \
  detail::DeferredCube<M> name(SizeCube size, const distr_param& p = {}) {                        \
    return {size, {detail::Generator::Kind::name, p}};                                            \
  }                                                                                               \
  template <class M = Cube<Scalar>>                                                               \
  detail::DeferredCube<M> name(uword rows, uword cols, uword slices, const distr_param& p = {}) { \
    return name<M>(SizeCube(rows, cols, slices), p);                                              \
  }

/// Uniform in [a, b); by default [0, 1).
TATU_DRAW(randu, double)
/// Normal with a mean and a standard deviation; by default 0 and 1.
TATU_DRAW(randn, double)
/// Integers in [a, b]; by default from 0 to `INT_MAX`, or to the largest that the type holds exactly.
TATU_DRAW(randi, sword)
#undef TATU_DRAW

}  // namespace tatu
