#pragma once

#include <vector>

#include "tatu/cube.hpp"

namespace tatu {

/// Converts between element types, matrices, vectors, cubes, `std::vector` and scalars. To an integer it
/// truncates and saturates, and takes NaN and infinities to 0.
template <class Target, class = void>
struct conv_to {
  template <class A, class = detail::ElemOf<A>>
  static Target from(A&& source) {
    return detail::value_of<Target>(
        detail::graph::convert(std::forward<A>(source).expression(), detail::element_type_of<Target>()));
  }
};

/// The result holds the source's values of this moment. It is computed late, so that it fuses.
template <class Target>
struct conv_to<Target, std::void_t<detail::ElemOf<Target>>> {
  template <class A, class = detail::ElemOf<A>>
  static detail::Deferred<Target> from(A&& source) {
    using namespace detail;
    Expression converted =
        graph::convert(std::forward<A>(source).expression(), element_type_of<ElemOf<Target>>());
    if constexpr (is_vector(form_of<Target>)) {
      converted = graph::as_vector(std::move(converted), form_of<Target> == Form::row);
    } else if constexpr (form_of<Target> == Form::matrix && form_of<A> == Form::cube) {
      converted = graph::flattened(std::move(converted));
    }
    return Deferred<Target>(std::move(converted));
  }

  template <class T>
  static Target from(const std::vector<T>& source) {
    return from(Col<T>(source));
  }
};

template <class T>
struct conv_to<std::vector<T>> {
  template <class A, class = detail::ElemOf<A>>
  static std::vector<T> from(A&& source) {
    const detail::Expression column = conv_to<Col<T>>::from(std::forward<A>(source)).expression();
    std::vector<T> elements(column.shape().count());
    detail::graph::read(column, elements.data());
    return elements;
  }
};

}  // namespace tatu
