#pragma once

#include <cstdint>
#include <cstring>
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

namespace detail {

enum class ElementType : std::uint8_t { u8, s8, u16, s16, u32, s32, u64, s64, f32, f64 };

template <class T>
inline constexpr bool is_element = std::is_same_v<T, float> || std::is_same_v<T, double> ||
                                   (std::is_integral_v<T> && !std::is_same_v<T, bool>);

// Integers map by size and sign, so that `long` and `long long` both work.
template <class T>
constexpr ElementType element_type_of() {
  static_assert(is_element<T>, "the element type must be float, double or an 8- to 64-bit integer");
  if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? ElementType::f32 : ElementType::f64;
  } else if constexpr (sizeof(T) == 1) {
    return std::is_signed_v<T> ? ElementType::s8 : ElementType::u8;
  } else if constexpr (sizeof(T) == 2) {
    return std::is_signed_v<T> ? ElementType::s16 : ElementType::u16;
  } else if constexpr (sizeof(T) == 4) {
    return std::is_signed_v<T> ? ElementType::s32 : ElementType::u32;
  } else {
    static_assert(sizeof(T) == 8, "integer elements have at most 64 bits");
    return std::is_signed_v<T> ? ElementType::s64 : ElementType::u64;
  }
}

/// One element of any type, in the low bytes.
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

}  // namespace detail
}  // namespace tatu
