#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <type_traits>

namespace tatu {

using u8 = unsigned char;
using s8 = signed char;
using u16 = unsigned short;
using s16 = short;
using u32 = unsigned int;
using s32 = int;
using u64 = unsigned long long;
using s64 = long long;
using uword = u64;
using sword = s64;
using cx_float = std::complex<float>;
using cx_double = std::complex<double>;

namespace detail {

/// In the order of `ElementTypes`.
enum class ElementType : std::uint8_t { u8, s8, u16, s16, u32, s32, u64, s64, f32, f64, c32, c64 };
using ElementTypes = std::tuple<u8, s8, u16, s16, u32, s32, u64, s64, float, double, cx_float, cx_double>;

template <class T>
inline constexpr bool is_cx = std::is_same_v<T, cx_float> || std::is_same_v<T, cx_double>;

template <class T>
inline constexpr bool is_element = std::is_same_v<T, float> || std::is_same_v<T, double> || is_cx<T> ||
                                   (std::is_integral_v<T> && !std::is_same_v<T, bool>);

/// The type of a complex number's parts, and otherwise `T` itself.
template <class T>
using Pod = std::conditional_t<is_cx<T>, std::conditional_t<sizeof(T) == 8, float, double>, T>;

// Integers map by size and sign, so that `long` and `long long` both work.
template <class T>
constexpr ElementType element_type_of() {
  static_assert(is_element<T>, "elements are float, double, their complex forms, or 8- to 64-bit integers");
  if constexpr (is_cx<T>) {
    return sizeof(T) == 8 ? ElementType::c32 : ElementType::c64;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? ElementType::f32 : ElementType::f64;
  } else {
    static_assert(sizeof(T) <= 8, "integer elements have at most 64 bits");
    return static_cast<ElementType>(2 * __builtin_ctz(sizeof(T)) + (std::is_signed_v<T> ? 1 : 0));
  }
}

/// The type in which two types meet. Integers take the greater size, with a sign if either has one.
constexpr ElementType promoted(ElementType a, ElementType b) {
  const ElementType low = a < b ? a : b;
  const ElementType high = a < b ? b : a;
  if (high == ElementType::c32 && low == ElementType::f64) return ElementType::c64;
  if (high >= ElementType::f32) return high;
  return static_cast<ElementType>(static_cast<int>(high) | (static_cast<int>(low) & 1));
}

template <class A, class B>
using Promoted = std::conditional_t<
    std::is_same_v<A, B>, A,
    std::tuple_element_t<static_cast<std::size_t>(promoted(element_type_of<A>(), element_type_of<B>())),
                         ElementTypes>>;

/// One real or integer of any type, in the low bytes.
using Bits = std::uint64_t;

template <class T>
Bits to_bits(T value) {
  Bits bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  return bits;
}

template <class T>
T from_bits(Bits bits) {
  T value;
  std::memcpy(&value, &bits, sizeof(T));
  return value;
}

/// One element of any type.
struct Scalar {
  Bits real = 0;
  Bits imag = 0;
};

template <class T>
Scalar to_scalar(const T& value) {
  if constexpr (is_cx<T>) {
    return {to_bits(value.real()), to_bits(value.imag())};
  } else {
    return {to_bits(value)};
  }
}

}  // namespace detail
}  // namespace tatu
