#pragma once

#include <cstdint>
#include <tuple>

#include "backend/backend.hpp"
#include "core/element_type.hpp"
#include "tatu/detail/linalg.hpp"

namespace tatu::detail {

/// A column-major matrix somewhere in a device's memory, as BLAS and LAPACK take it. It owns nothing.
struct Block {
  Backend* backend = nullptr;
  ElementType type{};
  Handle handle = nullptr;
  uword offset = 0;  ///< In elements, as is the pitch.
  uword rows = 0;
  uword cols = 0;
  uword pitch = 1;  ///< From one column to the next.

  /// With no gaps between its columns.
  static Block packed(Backend& backend, ElementType type, Handle handle, uword rows, uword cols,
                      uword offset = 0) {
    return {&backend, type, handle, offset, rows, cols, rows};
  }

  /// An output that is not wanted is an empty block.
  [[nodiscard]] bool is_empty() const { return rows == 0 || cols == 0; }
  [[nodiscard]] bool is_contiguous() const { return pitch == rows || cols == 1; }
  /// From the first element to just past the last.
  [[nodiscard]] uword span() const { return is_empty() ? 0 : (cols - 1) * pitch + rows; }
  /// Between the elements of a vector.
  [[nodiscard]] uword step() const { return cols == 1 ? 1 : pitch; }

  [[nodiscard]] Block part(uword row, uword col, uword row_count, uword col_count) const {
    return {backend, type, handle, offset + row + col * pitch, row_count, col_count, pitch};
  }
  /// All that lies below and to the right.
  [[nodiscard]] Block from(uword row, uword col) const { return part(row, col, rows - row, cols - col); }
  [[nodiscard]] Block top(uword count) const { return part(0, 0, count, cols); }
  [[nodiscard]] Block left(uword count) const { return part(0, 0, rows, count); }

  [[nodiscard]] Address address() const { return {handle, offset * size_of(type)}; }
  /// For the backends whose handles are pointers.
  template <class T = void>
  [[nodiscard]] T* pointer() const {
    return reinterpret_cast<T*>(address().pointer());
  }
};

/// Calls `function` with a zero of the C++ type that a real or complex `type` stands for.
template <class Function>
decltype(auto) with_field(ElementType type, Function&& function) {
  if (is_complex(type)) return type == ElementType::c32 ? function(cx_float{}) : function(cx_double{});
  return type == ElementType::f32 ? function(float{}) : function(double{});
}

/// The one for `T` of a routine's four forms, in the order S, D, C, Z.
template <class T, class... Forms>
constexpr auto form_for(Forms... forms) {
  return std::get<static_cast<int>(element_type_of<T>()) - static_cast<int>(ElementType::f32)>(
      std::tuple(forms...));
}

}  // namespace tatu::detail
