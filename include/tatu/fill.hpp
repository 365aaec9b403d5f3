#pragma once

#include "tatu/detail/generator.hpp"

namespace tatu::fill {

/// A constructor's last argument, which says how the matrix starts. `Tag` tells the forms apart.
template <class Tag>
struct fill_class {
  Tag tag;
};

template <detail::Generator::Kind kind>
struct kind_tag {
  template <class T>
  [[nodiscard]] detail::Generator generator() const {
    return {kind};
  }
};

template <class Value>
struct value_tag {
  template <class T>
  [[nodiscard]] detail::Generator generator() const {
    return detail::Generator::constant(
        T(static_cast<std::conditional_t<detail::is_cx<Value>, T, detail::Pod<T>>>(value)));
  }

  Value value;
};

template <class Value>
constexpr fill_class<value_tag<Value>> value(Value number) {
  return {{number}};
}

inline constexpr auto zeros = value(0);
inline constexpr auto ones = value(1);
inline constexpr fill_class<kind_tag<detail::Generator::Kind::none>> none{};
inline constexpr fill_class<kind_tag<detail::Generator::Kind::identity>> eye{};
inline constexpr fill_class<kind_tag<detail::Generator::Kind::randu>> randu{};
inline constexpr fill_class<kind_tag<detail::Generator::Kind::randn>> randn{};

}  // namespace tatu::fill
