// Netpbm's grey map: "P5", the width, the height and the value of white, and one blank.

#include <bit>

#include "core/text.hpp"
#include "files/failure.hpp"
#include "files/header.hpp"

namespace tatu::detail::files {

Header read_pgm_header(Cursor& cursor) {
  const auto read = [&](std::string_view what) {
    for (cursor.skip_spaces(); cursor.peek() == '#'; cursor.skip_spaces()) cursor.pass_line();
    return cursor.read_size(what);
  };
  const uword cols = read("the width");
  const uword rows = read("the height");
  const uword white = read("the value of white");
  if (white == 0 || white > 0xffff || !is_space(cursor.get()))
    fail("the PGM header does not end with a value of white from 1 to 65535");
  return {.type = white > 0xff ? ElementType::u16 : ElementType::u8,
          .shape = {rows, cols},
          .is_row_major = true,
          .is_swapped = std::endian::native == std::endian::little};
}

std::string pgm_header(const Shape& shape) {
  return std::string(pgm_magic) + '\n' + std::to_string(shape.cols) + ' ' + std::to_string(shape.rows) +
         "\n255\n";
}

}  // namespace tatu::detail::files
