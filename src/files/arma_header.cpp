// As in "ARMA_MAT_BIN_FN008\n2 3\n".

#include "core/element_type.hpp"
#include "files/failure.hpp"
#include "files/header.hpp"

namespace tatu::detail::files {
namespace {

std::string arma_code(ElementType type) {
  const char* const integer = is_signed(type) ? "IS" : "IU";
  const char* const floating = is_complex(type) ? "FC" : "FN";
  return (is_integer(type) ? integer : floating) + std::to_string(1000 + size_of(type)).substr(1);
}

ElementType read_arma_code(Cursor& cursor) {
  for (std::size_t index = 0; index < element_type_count; ++index) {
    const auto type = static_cast<ElementType>(index);
    if (cursor.accept(arma_code(type))) return type;
  }
  fail("the header's element type " + excerpt(cursor.ahead(5)) + " is not one of tatu's");
}

Shape read_arma_shape(Cursor& cursor, bool has_slices, bool is_text) {
  Shape shape;
  shape.rows = cursor.read_size("the number of rows");
  shape.cols = cursor.read_size("the number of columns");
  if (has_slices) shape.slices = cursor.read_size("the number of slices");
  int end = cursor.get();
  while (is_text && (end == ' ' || end == '\t' || end == '\r')) end = cursor.get();
  if (end == '\r') fail("its line ends have been changed to CRLF, which ruins a binary file");
  if (end != '\n') fail("line " + std::to_string(cursor.line()) + ": the header does not end after the size");
  return shape;
}

bool accept_field(Cursor& cursor, bool& has_slices) {
  has_slices = cursor.accept("FL3_BIN");
  return has_slices || cursor.accept("FLD_BIN");
}

}  // namespace

Header read_arma_header(Cursor& cursor) {
  Header header;
  const bool is_cube = cursor.accept("CUB_");
  const bool is_dense = is_cube || cursor.accept("MAT_");
  header.is_text = is_dense && cursor.accept("TXT_");
  if (!is_dense || (!header.is_text && !cursor.accept("BIN_"))) {
    bool has_slices = false;
    fail(accept_field(cursor, has_slices) ? "it holds a field, not one matrix"
                                          : "its header is not that of a dense matrix or a cube");
  }
  header.type = read_arma_code(cursor);
  header.shape = read_arma_shape(cursor, is_cube, header.is_text);
  return header;
}

std::string arma_header(ElementType type, const Shape& shape, uword dims, bool is_text) {
  return std::string(arma_magic) + (dims == 3 ? "CUB_" : "MAT_") + (is_text ? "TXT_" : "BIN_") +
         arma_code(type) + '\n' + std::to_string(shape.rows) + ' ' + std::to_string(shape.cols) +
         (dims == 3 ? ' ' + std::to_string(shape.slices) : "") + '\n';
}

Shape read_field_header(Cursor& cursor) {
  bool has_slices = false;
  if (!accept_field(cursor, has_slices)) fail("it does not hold a field");
  return read_arma_shape(cursor, has_slices, false);
}

std::string field_header(const Shape& shape) {
  const bool has_slices = shape.slices > 1 || (shape.slices == 0 && shape.rows * shape.cols != 0);
  return std::string(arma_magic) + (has_slices ? "FL3_BIN\n" : "FLD_BIN\n") + std::to_string(shape.rows) +
         '\n' + std::to_string(shape.cols) + '\n' + (has_slices ? std::to_string(shape.slices) + '\n' : "");
}

}  // namespace tatu::detail::files
