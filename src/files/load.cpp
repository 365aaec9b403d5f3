#include "files/load.hpp"

#include "files/binary.hpp"
#include "files/coordinates.hpp"
#include "files/failure.hpp"
#include "files/table_reader.hpp"
#include "matrix/storage.hpp"
#include "tatu/field.hpp"

namespace tatu::detail {
namespace files {
namespace {

std::string holding(const Shape& found) { return "it holds " + text_of(found) + " elements"; }

// The header, if the input starts with one that `type` allows.
std::optional<Header> find_header(Cursor& cursor, file_type type) {
  const auto allows = [&](file_type one) { return type == one || type == auto_detect; };
  if (allows(npy_binary) && cursor.accept(npy_magic)) return read_npy_header(cursor);
  if (allows(pgm_binary) && cursor.ahead(3).size() == 3 && is_space(cursor.ahead(3).back()) &&
      cursor.accept(pgm_magic))
    return read_pgm_header(cursor);
  cursor.accept(byte_order_mark);
  cursor.skip_spaces();
  if ((allows(arma_binary) || allows(arma_ascii)) && cursor.accept(arma_magic)) {
    const Header header = read_arma_header(cursor);
    if (allows(header.is_text ? arma_ascii : arma_binary)) return header;
  }
  return std::nullopt;
}

Header require_header(Cursor& cursor, file_type type) {
  const auto header = find_header(cursor, type);
  if (!header) fail("it lacks the header of this file type");
  return *header;
}

Elements read_after(const Header& header, Cursor& cursor, ElementType type) {
  return header.is_text ? read_table(cursor, header, type) : read_binary(cursor, header, type);
}

// A stream goes on as its writer pleases. In a file, anything but another array shows that a header is wrong.
void finish_at(Cursor& cursor, Source source, bool is_text) {
  cursor.input().leave_at(cursor.offset());
  if (source.stream != nullptr || !cursor.input().can_look_ahead(~uword{0})) return;
  cursor.skip_spaces();
  if (cursor.peek() == Cursor::end_of_input || cursor.accept(arma_magic) || cursor.accept(npy_magic) ||
      cursor.accept(pgm_magic))
    return;
  constexpr std::string_view cause = "there is more data than the header claims";
  is_text ? fail_at({cursor.line(), 1}, cause) : fail(std::string(cause));
}

Elements read_bare(Input& input, ElementType type) {
  const uword bytes = input.size();
  if (bytes % size_of(type) != 0)
    fail("it has " + counted(bytes, "byte") + ", and an element takes " + std::to_string(size_of(type)));
  Cursor cursor(input);
  return read_binary(cursor, {.type = type, .shape = {bytes / size_of(type), 1}}, type);
}

Elements read_elements(Input& input, Source source, file_type format, ElementType type) {
  if (format == auto_detect || format == arma_binary || format == arma_ascii || format == npy_binary ||
      format == pgm_binary) {
    Cursor cursor(input);
    const auto header = format == auto_detect ? find_header(cursor, format) : require_header(cursor, format);
    if (header) {
      Elements elements = read_after(*header, cursor, type);
      finish_at(cursor, source, header->is_text);
      return elements;
    }
    if (cursor.peek() == Cursor::end_of_input) fail("it is empty");
  }
  const TableOptions options(format);
  Elements elements = format == raw_binary ? read_bare(input, type)
                      : format == coord_ascii
                          ? read_coordinates(input, type)
                          : read_table(input, find_layout(input, type, options), type, options);
  input.leave_at(input.size());
  return elements;
}

}  // namespace

std::pair<Header, uword> locate_elements(const std::string& name, file_type type) {
  const auto input = Input::open(name);
  Cursor cursor(*input);
  const auto header = find_header(cursor, type);
  if (!header || header->is_text) fail("it lacks the header of a binary file of this type");
  const uword offset = cursor.offset();
  cursor.jump(bytes_after(cursor, *header));
  finish_at(cursor, name, false);
  return {*header, offset};
}

Shape shape_for(Form form, const Shape& found) {
  if (form != Form::cube && found.slices != 1) fail(holding(found) + ", which need a cube");
  if (!is_vector(form)) return found;
  if (!is_vector_or_empty(found)) fail(holding(found) + ", which are not a vector");
  return form == Form::row ? Shape{1, found.count()} : Shape{found.count(), 1};
}

/// Gives a matrix what has been read.
class Loader {
 public:
  Loader(Matrix& matrix, Source source) : matrix_(matrix), source_(source) {}

  [[nodiscard]] ElementType type() const { return matrix_.type_; }

  void store(Elements elements) const {
    const Shape shape = fitted(elements.shape);
    if (shape.count() != 0 && matrix_.backend().is_host() && !matrix_.is_alias()) {
      matrix_.ensure_storage().adopt(std::move(elements.buffer));
      matrix_.set_shape(shape);
    } else {
      matrix_.write_all(shape, elements.data());
    }
    for (const std::string& warning : elements.warnings) warn_about("load()", source_.name, warning);
  }

  [[nodiscard]] bool load(file_type format) const {
    return succeeds("load()", source_.name, [&] {
      const auto input = Input::open(source_);
      store(read_elements(*input, source_, format, type()));
    });
  }

 private:
  [[nodiscard]] Shape fitted(const Shape& found) const {
    const Shape shape = found == Shape{} ? matrix_.empty_shape() : shape_for(matrix_.form_, found);
    try {
      return matrix_.checked(shape);
    } catch (const std::logic_error&) {
      fail(holding(found) + ", and the size is fixed at " + text_of(matrix_.shape_));
    }
  }

  Matrix& matrix_;
  Source source_;
};

bool load(MatrixMaker& matrices, Source source, file_type type) {
  return succeeds("load()", source.name, [&] {
    if (type != auto_detect && type != arma_binary) fail("a field is loaded from arma_binary");
    const auto input = Input::open(source);
    Cursor cursor(*input);
    cursor.skip_spaces();
    if (!cursor.accept(arma_magic)) fail("it does not hold a field");
    const Shape shape = read_field_header(cursor);
    require_countable(shape, ElementType::u8);
    const uword least_each = arma_header(ElementType::u8, {}, 2, false).size();
    if (const uword end = checked_sum(cursor.offset(), checked_product(shape.count(), least_each));
        input->reach(end) < end)
      fail("the header claims " + text_of(shape) + " matrices, but it is too short for them");
    matrices.set_size(shape == Shape{} ? Shape{0, 0, 0} : shape);
    for (uword index = 0; index < shape.count(); ++index) {
      const Loader loader(matrices.at(index), source);
      try {
        loader.store(read_binary(cursor, require_header(cursor, arma_binary), loader.type()));
      } catch (const Failure& failure) {
        fail("matrix " + std::to_string(index) + ": " + failure.what());
      }
    }
    finish_at(cursor, source, false);
  });
}

}  // namespace files

bool Matrix::load(const std::string& name, file_type type) { return files::Loader(*this, name).load(type); }

bool Matrix::load(std::istream& in, file_type type) { return files::Loader(*this, in).load(type); }

bool Matrix::load(const csv_name& name, file_type type) {
  using namespace files;
  return succeeds("load()", &name.filename, [&] {
    const TableOptions options(type, name.opts);
    const auto input = Input::open(name.filename);
    Layout layout = find_layout(*input, type_, options);
    Elements elements = read_table(*input, layout, type_, options);
    const bool wants_names = options.names == TableOptions::Names::present && name.header_to_load != nullptr;
    const uword width = wants_names ? elements.shape[options.is_transposed ? 0 : 1] : 0;
    field<std::string> names(options.is_transposed ? Shape{width, 1} : Shape{1, width});
    for (uword column = 0; column < width; ++column) names[column] = std::move(layout.names[column]);
    Loader(*this, name.filename).store(std::move(elements));
    if (wants_names) *name.header_to_load = std::move(names);
  });
}

}  // namespace tatu::detail
