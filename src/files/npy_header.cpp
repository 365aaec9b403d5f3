// After the magic come the version, a length, and that many bytes of a Python dictionary such as
// {'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }.

#include <bit>
#include <utility>

#include "core/element_type.hpp"
#include "core/rounding.hpp"
#include "core/text.hpp"
#include "files/failure.hpp"
#include "files/header.hpp"

namespace tatu::detail::files {
namespace {

constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

std::string npy_code(ElementType type) {
  const char integer = is_signed(type) ? 'i' : 'u';
  const char floating = is_complex(type) ? 'c' : 'f';
  return (is_integer(type) ? integer : floating) + std::to_string(size_of(type));
}

ElementType type_of_npy_code(std::string_view code) {
  if (code == "b1") return ElementType::u8;
  for (std::size_t index = 0; index < element_type_count; ++index) {
    if (code == npy_code(static_cast<ElementType>(index))) return static_cast<ElementType>(index);
  }
  fail("NumPy's element type " + excerpt(code) + " is not one of tatu's");
}

class Dictionary {
 public:
  explicit Dictionary(Cursor& cursor) : cursor_(cursor) {}

  Header read() {
    bool has_type = false;
    bool has_order = false;
    bool has_shape = false;
    read_list("{", "}", [&] {
      const std::string key = read_string();
      expect(":");
      if (key == "descr" && !std::exchange(has_type, true)) return read_type();
      if (key == "fortran_order" && !std::exchange(has_order, true)) return read_order();
      if (key == "shape" && !std::exchange(has_shape, true)) return read_shape();
      fail("the .npy header has an unknown or a repeated key " + excerpt(key));
    });
    if (!has_type || !has_order || !has_shape) fail("the .npy header lacks descr, fortran_order or shape");
    return header_;
  }

 private:
  bool accept(std::string_view text) {
    cursor_.skip_spaces();
    return cursor_.accept(text);
  }
  void expect(std::string_view text) {
    if (!accept(text))
      fail("the .npy header lacks " + excerpt(text) + " at byte " + std::to_string(cursor_.offset()));
  }
  template <class ReadItem>
  void read_list(std::string_view open, std::string_view close, const ReadItem& read_item) {
    expect(open);
    while (!accept(close)) {
      read_item();
      if (!accept(",")) return expect(close);
    }
  }
  std::string read_string() {
    constexpr std::size_t longest = 64;
    const std::string_view quote = accept("\"") ? "\"" : "'";
    if (quote == "'") expect(quote);
    std::string text;
    while (!cursor_.accept(quote)) {
      if (text.size() == longest) fail("a string in the .npy header does not end");
      text += static_cast<char>(cursor_.get());
    }
    return text;
  }

  void read_type() {
    if (accept("[")) fail("it holds NumPy records, not plain numbers");
    const std::string text = read_string();
    const bool has_order = text.find_first_of("<>|=") == 0;
    header_.type = type_of_npy_code(std::string_view(text).substr(has_order ? 1 : 0));
    header_.is_swapped = text.starts_with(native_order == '<' ? '>' : '<');
  }
  void read_order() {
    header_.is_row_major = accept("False");
    if (!header_.is_row_major) expect("True");
  }
  void read_shape() {
    header_.shape = {1, 1, 1};
    uword dims = 0;
    read_list("(", ")", [&] {
      if (dims == 3) fail("the array has more than 3 dimensions");
      header_.shape[dims++] = cursor_.read_size("a dimension");
      cursor_.accept("L");  // Python 2 marks a long integer so.
    });
  }

  Cursor& cursor_;
  Header header_;
};

}  // namespace

Header read_npy_header(Cursor& cursor) {
  const int major = cursor.get();
  const int minor = cursor.get();
  const std::size_t length_bytes = major == 1 ? 2 : 4;
  if (cursor.ahead(length_bytes).size() < length_bytes) fail("it ends inside the .npy header");
  if (major < 1 || major > 3 || minor != 0)
    fail("version " + std::to_string(major) + '.' + std::to_string(minor) + " of .npy is not known");
  uword length = 0;
  for (std::size_t byte = 0; byte < length_bytes; ++byte)
    length |= static_cast<uword>(cursor.get()) << (8 * byte);
  const uword end = cursor.offset() + length;
  if (cursor.input().reach(end) < end) fail("it ends inside the .npy header");
  const Header header = Dictionary(cursor).read();
  while (cursor.offset() < end && is_space(cursor.peek())) cursor.get();
  if (cursor.offset() != end) fail("the .npy header does not have the length that it claims");
  return header;
}

std::string npy_header(ElementType type, const Shape& shape, uword dims) {
  constexpr std::size_t alignment = 64;
  constexpr std::size_t prefix = npy_magic.size() + 4;
  std::string extents = std::to_string(dims == 1 ? shape.count() : shape.rows) + (dims == 1 ? "," : "");
  for (uword axis = 1; axis < dims; ++axis) extents += ", " + std::to_string(shape[axis]);
  std::string text = std::string("{'descr': '") + (size_of(type) == 1 ? '|' : native_order) + npy_code(type) +
                     "', 'fortran_order': " + (dims == 1 ? "False" : "True") + ", 'shape': (" + extents +
                     "), }";
  text.resize(round_up(prefix + text.size() + 1, alignment) - prefix, ' ');
  text.back() = '\n';
  return std::string(npy_magic) +
         std::string{1, 0, static_cast<char>(text.size() % 256), static_cast<char>(text.size() / 256)} + text;
}

}  // namespace tatu::detail::files
