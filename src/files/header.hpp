// What files say about their elements. Nothing here moves any.
#pragma once

#include <string>
#include <string_view>

#include "files/input.hpp"

namespace tatu::detail::files {

struct Header {
  ElementType type = ElementType::f64;
  Shape shape;
  bool is_text = false;
  /// Whether the last index runs fastest.
  bool is_row_major = false;
  /// Whether the bytes of each real or integer are in the opposite of this machine's order.
  bool is_swapped = false;
};

inline constexpr std::string_view arma_magic = "ARMA_";
inline constexpr std::string_view npy_magic = "\x93NUMPY";
inline constexpr std::string_view pgm_magic = "P5";

// A reader starts after the magic, and leaves the cursor at the first element.

Header read_arma_header(Cursor& cursor);
std::string arma_header(ElementType type, const Shape& shape, uword dims, bool is_text);
/// Each matrix of the field follows with a header of its own.
Shape read_field_header(Cursor& cursor);
std::string field_header(const Shape& shape);

Header read_npy_header(Cursor& cursor);
/// For column-major elements.
std::string npy_header(ElementType type, const Shape& shape, uword dims);

Header read_pgm_header(Cursor& cursor);
/// For row-major bytes.
std::string pgm_header(const Shape& shape);

}  // namespace tatu::detail::files
