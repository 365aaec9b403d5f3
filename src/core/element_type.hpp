#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "tatu/types.hpp"

namespace tatu::detail {

inline constexpr std::size_t element_type_count = 10;

/// Calls `function` with a zero of the C++ type that `type` stands for.
template <class Function>
constexpr decltype(auto) with_type(ElementType type, Function&& function) {
  switch (type) {
    case ElementType::u8: return function(u8{});
    case ElementType::s8: return function(s8{});
    case ElementType::u16: return function(u16{});
    case ElementType::s16: return function(s16{});
    case ElementType::u32: return function(u32{});
    case ElementType::s32: return function(s32{});
    case ElementType::u64: return function(u64{});
    case ElementType::s64: return function(s64{});
    case ElementType::f32: return function(float{});
    case ElementType::f64: break;
  }
  return function(double{});
}

constexpr std::size_t size_of(ElementType type) {
  return with_type(type, [](auto zero) { return sizeof(zero); });
}

constexpr bool is_real(ElementType type) { return type == ElementType::f32 || type == ElementType::f64; }

constexpr bool is_signed(ElementType type) {
  return with_type(type, [](auto zero) { return std::is_signed_v<decltype(zero)>; });
}

/// The 4- or 8-byte integer type.
constexpr ElementType integer_type(std::size_t bytes, bool with_sign) {
  if (bytes == 4) return with_sign ? ElementType::s32 : ElementType::u32;
  return with_sign ? ElementType::s64 : ElementType::u64;
}

constexpr std::string_view name_of(ElementType type) {
  constexpr std::array<std::string_view, element_type_count> names = {"u8",  "s8",  "u16", "s16", "u32",
                                                                      "s32", "u64", "s64", "f32", "f64"};
  return names[static_cast<std::size_t>(type)];
}

}  // namespace tatu::detail
