#pragma once

#include "tatu/generators.hpp"
#include "tatu/shapes.hpp"

namespace tatu {
namespace detail {

/// The first `count` of a random order of the integers below `length`, as a column.
Expression permutation(ElementType type, uword length, uword count, Rng* rng);
Expression shuffled(Expression a, uword dim, Rng* rng);

}  // namespace detail

/// `count` different integers below `length`, in random order. It costs nothing for those left out.
template <class M = uvec, class... Source, class = detail::IfSource<Source...>>
detail::DeferredMatrix<M> randperm(uword length, uword count, Source&&... rng) {
  using namespace detail;
  return sequence<M>(permutation(element_type_of<ElemOf<M>>(), length, count, source(rng...)));
}

/// The integers below `length`, in random order.
template <class M = uvec, class... Source, class = detail::IfSource<Source...>>
detail::DeferredMatrix<M> randperm(uword length, Source&&... rng) {
  return randperm<M>(length, length, rng...);
}

/// The rows of a matrix in random order, or with `dim` 1 its columns.
template <class A, class... Source, class = detail::IfSource<Source...>>
detail::IfMatrix<A, detail::Like<A>> shuffle(const A& a, uword dim, Source&&... rng) {
  return detail::Like<A>(detail::shuffled(a.expression(), dim, detail::source(rng...)));
}

/// The elements of a vector, or the rows of a matrix, in random order.
template <class A, class... Source, class = detail::IfSource<Source...>>
detail::IfMatrix<A, detail::Like<A>> shuffle(const A& a, Source&&... rng) {
  return shuffle(a, detail::default_dim(a), rng...);
}

}  // namespace tatu
