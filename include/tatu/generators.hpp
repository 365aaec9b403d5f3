#pragma once

#include "tatu/detail/deferred.hpp"
#include "tatu/typedefs.hpp"

namespace tatu {

// Each takes a length, rows and columns, or a size.
#define TATU_GENERATOR(name, generator)                      \
  template <class M = vec>                                   \
  detail::DeferredIfMatrix<M> name(uword length) {           \
    return {length, generator};                              \
  }                                                          \
  template <class M = mat>                                   \
  detail::DeferredIfMatrix<M> name(SizeMat size) {           \
    return {size, generator};                                \
  }                                                          \
  template <class M = mat>                                   \
  detail::DeferredIfMatrix<M> name(uword rows, uword cols) { \
    return name<M>(SizeMat(rows, cols));                     \
  }

TATU_GENERATOR(zeros, detail::Generator::constant(typename M::elem_type(0)))
TATU_GENERATOR(ones, detail::Generator::constant(typename M::elem_type(1)))
TATU_GENERATOR(eye, detail::Generator{detail::Generator::Kind::identity})
#undef TATU_GENERATOR

}  // namespace tatu
