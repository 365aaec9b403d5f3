#pragma once

#include <limits>
#include <type_traits>

namespace tatu {

/// The bounds (a, b) of `randu` and `randi`, or the mean and standard deviation of `randn`.
struct distr_param {
  static_assert(std::numeric_limits<long double>::digits >= 64, "bounds must hold any 64-bit integer");

  constexpr distr_param() = default;

  template <class A, class B, class = std::enable_if_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>>>
  constexpr explicit distr_param(A first, B second)
      : a(static_cast<long double>(first)), b(static_cast<long double>(second)), given(true) {}

  long double a = 0;
  long double b = 1;
  bool given = false;
};

}  // namespace tatu
