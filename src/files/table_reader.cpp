// The text is cut into chunks of whole lines, which all threads read twice: to count the rows, and then to
// put each number in its place. So the matrix is the only large allocation.

#include "files/table_reader.hpp"

#include <algorithm>
#include <exception>
#include <functional>
#include <utility>

#include "backends/cpu/parallel.hpp"
#include "files/any_row.hpp"
#include "files/failure.hpp"
#include "files/plain_row.hpp"

namespace tatu::detail::files {
namespace {

constexpr uword chunk_bytes = 1 << 18;
constexpr uword no_line = ~uword{0};

// Where rows are, and where they may be missing.
struct Landmarks {
  uword first_blank = no_line;
  uword first_of_separators = no_line;
  uword last_row = 0;
};

struct Chunk {
  uword start = 0;
  uword end = 0;
  uword lines = 0;
  uword rows = 0;
  uword fields = 0;                // Of its first row, or if rows may be short, of its longest.
  uword empty_at_end = ~uword{0};  // The fields at the end of every row that hold nothing.
  uword first_line = 0;
  uword first_row = 0;
  Landmarks landmarks;  // Its own lines count from 0.
  Sightings sightings;
  std::exception_ptr failure;
};

// Where a table's elements go, in bytes.
struct Grid {
  std::byte* origin = nullptr;
  uword row_step = 0;
  uword column_step = 0;
  uword slice_rows = ~uword{0};

  [[nodiscard]] std::byte* row(uword index, uword width) const {
    if (index < slice_rows) return origin + index * row_step;
    return origin + index / slice_rows * width * column_step + index % slice_rows * row_step;
  }
};

enum class Line : std::uint8_t { row, comment, blank, separators };

Line kind_of(std::string_view line, char separator) {
  if (!is_blank(line, separator))
    return trimmed(line).front() == '#' && is_comment(line) ? Line::comment : Line::row;
  return separator != blanks && line.find(separator) != std::string_view::npos ? Line::separators
                                                                               : Line::blank;
}

uword count_empty_at_end(std::string_view line, char separator) {
  uword count = 0;
  for (; separator != blanks && !line.empty() && (line.back() == separator || is_space(line.back()));
       line.remove_suffix(1))
    count += line.back() == separator ? 1U : 0U;
  return count;
}

class TableReader {
 public:
  TableReader(Input& input, const Layout& layout, ElementType type, bool is_lenient)
      : input_(input), layout_(layout), type_(type), is_lenient_(is_lenient) {
    cut_chunks();
    for_each_chunk([&](Chunk& chunk, std::string& text) { count_rows(chunk, text); });
    uword line = layout.line;
    for (Chunk& chunk : chunks_) {
      chunk.first_line = std::exchange(line, line + chunk.lines);
      chunk.first_row = std::exchange(rows_, rows_ + chunk.rows);
      for (uword Landmarks::*first : {&Landmarks::first_blank, &Landmarks::first_of_separators}) {
        if (landmarks_.*first == no_line && chunk.landmarks.*first != no_line)
          landmarks_.*first = chunk.first_line + chunk.landmarks.*first;
      }
      if (chunk.rows != 0) landmarks_.last_row = chunk.first_line + chunk.landmarks.last_row;
    }
  }

  [[nodiscard]] uword rows() const { return rows_; }

  // Those of the first row, or if rows may be short, of the longest.
  [[nodiscard]] uword fields() const {
    uword fields = 0;
    for (const Chunk& chunk : chunks_) {
      if (fields == 0 || is_lenient_) fields = std::max(fields, chunk.fields);
    }
    return fields;
  }

  // A separator at the end of every row adds no column, unless that has a name.
  [[nodiscard]] uword find_width() const {
    uword empty_at_end = fields();
    for (const Chunk& chunk : chunks_) empty_at_end = std::min(empty_at_end, chunk.empty_at_end);
    return std::max(fields() - empty_at_end, layout_.named_columns);
  }

  Elements read(uword width, const Shape& shape, bool is_transposed) {
    width_ = width;
    std::vector<std::string> warnings = layout_.warnings;
    settle_empty_rows(warnings);
    // Each field takes a byte. If there are too few, some row is short, and finding it needs no matrix.
    if (!is_lenient_ && checked_product(rows_, width) > layout_.end - layout_.start + 1) {
      for_each_chunk([&](Chunk& chunk, std::string& text) {
        cx_double unused;
        read_rows(chunk, text, {.origin = reinterpret_cast<std::byte*>(&unused)});
      });
    }
    Elements elements(type_, shape);
    Grid grid{elements.data(), size_of(type_), shape.rows * size_of(type_)};
    if (is_transposed) std::swap(grid.row_step, grid.column_step);
    if (shape.slices > 1) grid.slice_rows = shape.rows;
    for_each_chunk([&](Chunk& chunk, std::string& text) { read_rows(chunk, text, grid); });
    Sightings seen;
    for (const Chunk& chunk : chunks_) seen.add_later(chunk.sightings);
    any_row().settle(seen, warnings);
    elements.warnings = std::move(warnings);
    return elements;
  }

 private:
  [[nodiscard]] AnyRow any_row() const { return {layout_, type_, is_lenient_, width_}; }

  void cut_chunks() {
    for (uword start = layout_.start; start < layout_.end; start = chunks_.back().end) {
      Cursor cursor(input_, std::min(start + chunk_bytes, layout_.end));
      if (cursor.offset() < layout_.end) cursor.pass_line(nullptr, layout_.dialect.line_end);
      chunks_.emplace_back().start = start;
      chunks_.back().end = cursor.offset();
    }
  }

  // Whichever thread meets it, the failure is the first in the text.
  void for_each_chunk(const std::function<void(Chunk&, std::string& text)>& work) {
    cpu::in_parallel(chunks_.size(), 1, 1, [&](uword first, uword end) {
      try {
        for (std::string text; first < end; ++first) {
          text.resize(chunks_[first].end - chunks_[first].start);
          input_.read(chunks_[first].start, text.data(), text.size());
          work(chunks_[first], text);
        }
      } catch (const Failure&) {
        chunks_[first].failure = std::current_exception();
      }
    });
    for (const Chunk& chunk : chunks_) {
      if (chunk.failure) std::rethrow_exception(chunk.failure);
    }
  }

  // Calls `visit(row, line)`, and notes what it passes. Lines count from 0.
  template <class Visit>
  void for_each_row(Chunk& chunk, std::string_view text, const Visit& visit) const {
    Landmarks found;
    uword line = 0;
    for (; !text.empty(); ++line) {
      const std::string_view row = cut_line(text, layout_.dialect.line_end);
      const Line kind = kind_of(row, layout_.dialect.separator);
      if (kind == Line::row || (kind == Line::separators && is_lenient_)) {
        found.last_row = line;
        visit(row, line);
      } else if (kind != Line::comment) {
        uword& first = kind == Line::blank ? found.first_blank : found.first_of_separators;
        first = std::min(first, line);
      }
    }
    chunk.lines = line;
    chunk.landmarks = found;
  }

  void count_rows(Chunk& chunk, std::string_view text) const {
    for_each_row(chunk, text, [&](std::string_view row, uword /*line*/) {
      if (chunk.rows++ == 0 || is_lenient_)
        chunk.fields = std::max<uword>(chunk.fields, count_fields(row, layout_.dialect));
      if (chunk.empty_at_end != 0)
        chunk.empty_at_end = std::min(chunk.empty_at_end, count_empty_at_end(row, layout_.dialect.separator));
    });
  }

  void read_rows(Chunk& chunk, std::string_view text, const Grid& grid) const {
    uword count = 0;
    for_each_row(chunk, text, [&](std::string_view row, uword line) {
      if (count == chunk.rows) fail("the file changed while it was read");
      std::byte* const target = grid.row(chunk.first_row + count++, width_);
      // The first decimal mark of either kind has to be sighted, and between semicolons the first sure point.
      const Sightings& seen = chunk.sightings;
      const char separator = layout_.dialect.separator;
      const bool knows_point = separator == ';' ? seen.has_sure_point : seen.point.has_value();
      const bool may_be_plain =
          read_plain_ != nullptr && (knows_point || row.find('.') == std::string_view::npos);
      const char mark = seen.has_sure_comma && separator != ',' ? ',' : '.';
      if (!may_be_plain || !read_plain_(row, {separator, mark, width_, grid.column_step}, target))
        any_row().read(row, chunk.first_line + line, target, grid.column_step, chunk.sightings);
    });
    if (count != chunk.rows) fail("the file changed while it was read");
  }

  // A spreadsheet writes a blank row as pandas writes a row of NaN, so the guess is named.
  void settle_empty_rows(std::vector<std::string>& warnings) const {
    const auto [blank, separators, last_row] = landmarks_;
    if (separators != no_line) {
      warnings.push_back(
          located({separators, 1},
                  "rows of only separators are left out as blank; csv_opts::strict would load them as NaN"));
    }
    if (width_ == 1 && blank < last_row && layout_.dialect.separator != blanks)
      warnings.push_back(
          located({blank, 1}, "blank lines are left out, though in one column they may be missing values"));
  }

  Input& input_;
  const Layout& layout_;
  ElementType type_;
  bool is_lenient_;
  PlainRowReader read_plain_ = plain_row_reader(type_);
  std::vector<Chunk> chunks_;
  Landmarks landmarks_;
  uword rows_ = 0;
  uword width_ = 0;
};

}  // namespace

Elements read_table(Input& input, const Layout& layout, ElementType type, const TableOptions& options) {
  TableReader reader(input, layout, type, options.is_lenient);
  const uword width = reader.find_width();
  if (layout.names_line != 0 && layout.names.size() < width) {
    fail_at({layout.names_line, layout.names.size() + 1},
            miscounted_names(layout.names.size(), width) +
                advice_on_counts(layout.names.size(), width, layout.dialect.separator));
  }
  const Shape shape = options.is_transposed ? Shape{width, reader.rows()} : Shape{reader.rows(), width};
  Elements elements = reader.read(width, shape, options.is_transposed);
  if (width < reader.fields() && width != layout.named_columns)
    elements.warnings.push_back(
        located({layout.line, width + 1}, "this column is empty in every row, and is left out"));
  return elements;
}

Elements read_table(Cursor& cursor, const Header& header, ElementType type) {
  require_countable(header.shape, type);
  Layout layout;
  layout.dialect.has_pairs = is_complex(header.type);
  layout.start = cursor.offset();
  layout.line = cursor.line();
  const uword rows = header.shape.cols == 0 ? 0 : header.shape.rows * header.shape.slices;
  std::string line;
  for (uword count = 0; count < rows; count += kind_of(line, blanks) == Line::row ? 1U : 0U) {
    // Each number takes a byte, so that much of a pipe is surely ours, and need not come byte by byte.
    cursor.input().reach(cursor.offset() + (rows - count) * header.shape.cols);
    line.clear();
    if (!cursor.pass_line(&line)) {
      fail_at({cursor.line(), 1}, "the header claims " + counted(rows, "row") + ", but the text ends after " +
                                      std::to_string(count));
    }
  }
  if (rows != 0 && !is_space(line.back()))
    layout.warnings.push_back(located({cursor.line() - 1, header.shape.cols},
                                      "the line has no end, so this number may have been cut short"));
  layout.end = cursor.offset();
  TableReader reader(cursor.input(), layout, type, false);
  if (reader.rows() != rows) fail("the file changed while it was read");
  return reader.read(header.shape.cols, header.shape, false);
}

}  // namespace tatu::detail::files
