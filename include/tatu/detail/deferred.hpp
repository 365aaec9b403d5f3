#pragma once

#include "tatu/vectors.hpp"

namespace tatu::detail {

/// What a generator returns: a matrix whose values are fixed, and computed on first use. It has a type of
/// its own so that `mat X = randu<mat>(...)` runs a constructor, which computes them.
template <class M>
class Deferred : public M {
 public:
  Deferred(SizeMat size, const Generator& generator) { this->defer(size, generator); }
  Deferred(uword length, const Generator& generator) { this->defer(this->vector_size(length), generator); }

  using M::operator=;
};

template <class M>
using DeferredIfMatrix = std::enable_if_t<std::is_base_of_v<Matrix, M>, Deferred<M>>;

template <class T>
using IfElement = std::enable_if_t<is_element<T>, T>;

}  // namespace tatu::detail
