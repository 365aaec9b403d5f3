#pragma once

#include "tatu/typedefs.hpp"

namespace tatu {

// Each takes a length, rows and columns, those and slices, or a size.
#define TATU_GENERATOR(name, generator)                                \
  template <class M = vec>                                             \
  detail::DeferredMatrix<M> name(uword length) {                       \
    return {length, generator};                                        \
  }                                                                    \
  template <class M = mat>                                             \
  detail::DeferredMatrix<M> name(SizeMat size) {                       \
    return {size, generator};                                          \
  }                                                                    \
  template <class M = mat>                                             \
  detail::DeferredMatrix<M> name(uword rows, uword cols) {             \
    return name<M>(SizeMat(rows, cols));                               \
  }                                                                    \
  template <class M = cube>                                            \
  detail::DeferredCube<M> name(SizeCube size) {                        \
    return {size, generator};                                          \
  }                                                                    \
  template <class M = cube>                                            \
  detail::DeferredCube<M> name(uword rows, uword cols, uword slices) { \
    return name<M>(SizeCube(rows, cols, slices));                      \
  }

TATU_GENERATOR(zeros, detail::Generator::constant(typename M::elem_type(0)))
TATU_GENERATOR(ones, detail::Generator::constant(typename M::elem_type(1)))
TATU_GENERATOR(eye, detail::Generator{detail::Generator::Kind::identity})
#undef TATU_GENERATOR

namespace detail {

template <class M>
Deferred<M> sequence(Expression column) {
  return Deferred<M>(graph::as_vector(std::move(column), M::is_row));
}

}  // namespace detail

/// `count` evenly spaced values, of which the last is exactly `end`.
template <class M = vec>
detail::DeferredMatrix<M> linspace(typename M::pod_type start, typename M::pod_type end, uword count = 100) {
  return detail::sequence<M>(detail::graph::linspace(detail::element_type_of<typename M::elem_type>(),
                                                     static_cast<double>(start), static_cast<double>(end),
                                                     count));
}

/// From 10^start to 10^end.
template <class M = vec>
detail::DeferredMatrix<M> logspace(typename M::pod_type start, typename M::pod_type end, uword count = 50) {
  return detail::sequence<M>(detail::graph::logspace(detail::element_type_of<typename M::elem_type>(),
                                                     static_cast<double>(start), static_cast<double>(end),
                                                     count));
}

/// `start`, `start + step` and so on, as far as `end`.
template <class M = vec, class Step>
detail::DeferredMatrix<M> regspace(typename M::pod_type start, Step step, typename M::pod_type end) {
  using detail::Number;
  return detail::sequence<M>(detail::graph::regspace(detail::element_type_of<typename M::elem_type>(),
                                                     Number(start), Number(step), Number(end)));
}

/// In steps of 1 or -1.
template <class M = vec>
detail::DeferredMatrix<M> regspace(typename M::pod_type start, typename M::pod_type end) {
  return regspace<M>(start, start <= end ? 1 : -1, end);
}

}  // namespace tatu
