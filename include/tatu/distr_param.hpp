#pragma once

#include <limits>
#include <type_traits>

#include "tatu/types.hpp"

namespace tatu {
namespace detail {

/// A double or a 64-bit integer, exactly. A `long double` would do, but is slow to copy and compare.
class Number {
 public:
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T> && !std::is_same_v<T, long double>>>
  constexpr explicit Number(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      real_ = static_cast<double>(value);
    } else {
      integer_ = static_cast<u64>(+value);
      if constexpr (std::is_signed_v<T>) real_ = value < 0 ? -0x1p64 : 0;
    }
  }

  constexpr operator long double() const {
    static_assert(std::numeric_limits<long double>::digits >= 64);
    return static_cast<long double>(integer_) + real_;
  }

  /// Whether both were given alike.
  [[nodiscard]] constexpr bool is(Number other) const {
    return real_ == other.real_ && integer_ == other.integer_;
  }

 private:
  double real_ = 0;
  u64 integer_ = 0;
};

}  // namespace detail

/// The bounds (a, b) of `randu` and `randi`, or the mean and standard deviation of `randn`.
struct distr_param {
  constexpr distr_param() = default;
  template <class A, class B>
  constexpr explicit distr_param(A first, B second) : a(first), b(second), given(true) {}

  detail::Number a{0};
  detail::Number b{1};
  bool given = false;
};

}  // namespace tatu
