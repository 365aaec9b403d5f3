#include "files/layout.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/element_type.hpp"
#include "files/failure.hpp"
#include "files/sample.hpp"

namespace tatu::detail::files {
namespace {

using Names = TableOptions::Names;

// Whether text that is no number could be a name. Not so "4x", "$4", "<0.1", "-" or "#DIV/0!", which stand
// for values.
bool is_word(std::string_view text) {
  constexpr std::array<std::string_view, 6> truths = {"TRUE", "FALSE", "True", "False", "WAHR", "FALSCH"};
  const bool is_error =
      text.starts_with("Err:") || (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')));
  if (is_error || std::ranges::find(truths, text) != truths.end()) return false;
  for (const char letter : text) {
    if (is_digit(letter)) return false;
    // In UTF-8, the other bytes beyond ASCII go on with a character, or start a sign such as a minus or a
    // currency's.
    const auto byte = static_cast<unsigned char>(letter);
    if (((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || (byte > 0xc2 && byte != 0xe2)) return true;
  }
  return false;
}

// What the fields of a line are.
struct Census {
  Census(std::string_view line, Dialect dialect) {
    Cells cells(line, dialect);
    while (const auto cell = cells.next()) {
      ++fields;
      if (!cell->is_absent()) filled = fields;
      if (fields == 1) starts_empty = cell->text.empty();
      ends_quoted = cell->is_quoted;
      quoted += cell->is_quoted && cell->text.find(',') == std::string_view::npos ? 1U : 0U;
      is_counting =
          is_counting &&
          (cell->text.empty() ? fields == 1 : cell->text == std::to_string(fields - (starts_empty ? 2 : 1)));
      if (is_missing(cell->text) || (numbers != 0 && fields > judged_bytes)) continue;
      const bool is_number = reads_as_number(cell->text, dialect.has_pairs);
      const bool is_name = !is_number && is_word(cell->text);
      numbers += is_number ? 1 : 0;
      has_text |= !is_number;
      words += is_name ? 1 : 0;
      starts_with_word |= is_name && fields == 1;
    }
  }

  uword fields = 0;
  uword filled = 0;  // As far as the last that is not absent.
  uword numbers = 0;
  uword words = 0;
  uword quoted = 0;         // With no comma that calls for it.
  bool is_counting = true;  // 0, 1, 2 and so on, perhaps after an empty field.
  bool starts_empty = false;
  bool ends_quoted = false;
  bool has_text = false;
  bool starts_with_word = false;
};

// Tells titles and names from rows of data, by a row that is data.
class Judge {
 public:
  Judge(std::string_view model, Dialect dialect, bool is_lenient)
      : dialect_(dialect), model_(model, dialect), is_lenient_(is_lenient) {}

  // A row with a damaged number must fail, not vanish.
  [[nodiscard]] bool is_heading(const Record& record) const {
    if (is_comment(record.text)) return true;
    const Census census(record.text, dialect_);
    if (census.numbers == 0) return census.words != 0 || (census.has_text && !has_width(census.filled));
    return !is_lenient_ && census.starts_with_word && census.words >= census.numbers &&
           !has_width(census.fields);
  }

  [[nodiscard]] bool could_name_columns(const Record& record) const {
    const Census census(record.text, dialect_);
    return has_width(census.filled) || (census.filled > 1 && has_width(census.fields));
  }

  // The header among the headings, or else the line after them.
  [[nodiscard]] std::size_t find_header(std::span<const Record> records, std::size_t headings) const {
    if (headings == 0) return 0;
    std::optional<std::size_t> comment;
    for (std::size_t i = 0; i < headings; ++i) {
      if (!could_name_columns(records[i])) continue;
      if (!is_comment(records[i].text)) return i;
      comment = i;
    }
    const bool is_next = headings < records.size() && Census(records[headings].text, dialect_).has_text;
    if (is_next && !is_lenient_) return headings;
    return comment.value_or(headings - 1);
  }

 private:
  [[nodiscard]] bool has_width(uword count) const { return count >= model_.filled && count <= model_.fields; }

  Dialect dialect_;
  Census model_;
  bool is_lenient_;
};

// Numbers can name columns too. `rows` starts with the row in doubt.
void question_first_row(std::string_view rows, Layout& layout) {
  const Position position{layout.doubtful_line, 1};
  const Census first(cut_line(rows, layout.dialect.line_end), layout.dialect);
  if (first.numbers == 0 || (!first.is_counting && first.quoted != first.fields)) return;
  const std::string_view next_line = cut_line(rows, layout.dialect.line_end);
  const Census next(next_line, layout.dialect);
  if (next.filled == 0) return;
  const bool is_set_off = first.quoted == first.fields && !next.ends_quoted;
  const bool has_fractions =
      next_line.find_first_of(layout.dialect.separator == ',' ? "." : ".,") != std::string_view::npos;
  // pandas counts columns so. But many tables start with 0 or 0,1, and some of integers with 0,1,2.
  const int signs =
      !first.is_counting ? 0 : (first.starts_empty ? 2 : int{first.fields > 2} + int{has_fractions});
  const std::string advice = "; say which with csv_name and csv_opts::with_header or no_header";
  if (is_set_off || signs == 2) fail_at(position, "this row may be data or the columns' names" + advice);
  if (signs == 1)
    layout.warnings.push_back(
        located(position, "this row loads as data, but may be the names that pandas gives columns" + advice));
}

// Whether lines such as "1,5" are in doubt: each could be one number, and a lone name or a "1,05" speaks for
// that.
bool could_be_one_column(std::string_view rows, char line_end, bool has_one_name) {
  bool has_comma = false;
  bool has_padding = false;
  while (!rows.empty()) {
    const std::string_view row = trimmed(cut_line(rows, line_end));
    if (is_missing(row)) continue;
    if (row.starts_with(',') || row.ends_with(',') || row.find('.') != std::string_view::npos ||
        !reads_as_number(row, false))
      return false;
    const std::size_t zero = row.find(",0");
    has_comma |= row.find(',') != std::string_view::npos;
    has_padding |= zero != std::string_view::npos && zero + 2 < row.size() && is_digit(row[zero + 2]);
  }
  return has_padding || (has_comma && has_one_name);
}

// For a table that nothing names the columns of. `title` is the record above it, if there is one.
void require_clear_columns(const Sample& sample, const Record* title, const Record& row, Dialect dialect) {
  const Census above(title != nullptr && !is_comment(title->text) ? title->text : "", dialect);
  if (dialect.separator == ',' && !sample.declared_separator &&
      could_be_one_column(sample.from(row), dialect.line_end, above.fields == 1 && above.filled == 1)) {
    fail_at({row.line, 1},
            "the commas may mark decimals or separate two columns; load one column with ssv_ascii, or give "
            "two a name each");
  }
  if (above.filled == 0) return;
  // In a title, a blank follows the comma. Between blanks, only quotes tell names from a title.
  const bool is_list = dialect.separator == blanks
                           ? above.quoted == above.fields
                           : title->text.find(std::string{dialect.separator, ' '}) == std::string_view::npos;
  const uword width = Census(row.text, dialect).fields;
  if (is_list && above.filled > 1 && above.words == above.filled)
    fail_at({title->line, 1}, miscounted_names(above.filled, width));
  if (above.words == 0 && above.fields == width && title->text.find(' ') == std::string_view::npos)
    fail_at({title->line, 1}, "this row may be a title or damaged data; a title can start with \"# \"");
}

void require_text(Input& input) {
  Cursor cursor(input);
  if (cursor.accept("\xff\xfe") || cursor.accept("\xfe\xff")) fail("it is in UTF-16: save it as UTF-8");
  if (cursor.ahead(4096).find('\0') != std::string_view::npos)
    fail("it is not text, and has no header that tatu knows; bare elements load with raw_binary");
}

}  // namespace

TableOptions::TableOptions(file_type type) {
  if (type == raw_ascii) separator = blanks;
  if (type == ssv_ascii) separator = ';';
}

TableOptions::TableOptions(file_type type, csv_opts::opts options) : TableOptions(type) {
  if (type != csv_ascii && type != ssv_ascii) fail("csv_name goes with csv_ascii or ssv_ascii");
  is_transposed = options.has(csv_opts::trans);
  is_lenient = options.has(csv_opts::strict);
  if (options.has(csv_opts::semicolon)) separator = ';';
  if (options.has(csv_opts::with_header)) names = Names::present;
  if (options.has(csv_opts::no_header)) names = Names::absent;
}

std::string miscounted_names(uword names, uword columns) {
  return "the header has " + counted(names, "name") + " for " + counted(columns, "column");
}

Layout find_layout(Input& input, ElementType type, const TableOptions& options) {
  require_text(input);
  const Sample sample(input, is_complex(type), options.names == Names::present);
  const std::vector<Record>& records = sample.records;
  Layout layout;
  layout.start = layout.end = input.size();
  if (records.empty() && options.names == Names::present) fail("it is empty, and so has no header");
  if (records.empty()) return layout;

  const bool is_only_names = options.names == Names::present && records.size() == 1;
  const char separator = options.separator.value_or(
      sample.declared_separator.value_or(separator_of(records.back().text, !is_only_names)));
  layout.dialect = {separator, sample.line_end, is_complex(type)};
  const Judge judge(records.back().text, layout.dialect, options.is_lenient);
  std::size_t first_row = 0;
  while (options.names != Names::absent && first_row < records.size() && judge.is_heading(records[first_row]))
    ++first_row;
  // With no number to head, they are faulty rows.
  if (options.names == Names::unknown && first_row == records.size()) first_row = 0;
  const std::size_t header = judge.find_header(records, first_row);
  const bool has_names = header < first_row && judge.could_name_columns(records[header]);
  const Record* const above = first_row == 0 ? nullptr : &records[first_row - 1];
  if (options.names == Names::present) {
    Cells cells(records[header].text, layout.dialect);
    while (const auto cell = cells.next()) {
      layout.names.push_back(name_in(*cell));
      if (!cell->is_absent()) layout.named_columns = layout.names.size();
    }
    layout.names_line = records[header].line;
    // Words below the names, such as units, are passed over only if numbers follow and words are errors.
    if (header >= first_row || first_row == records.size() || options.is_lenient) first_row = header + 1;
  } else if (has_names) {
    if (judge.could_name_columns(*above)) layout.named_columns = Census(above->text, layout.dialect).filled;
    if (Census(records[header].text, layout.dialect).starts_empty) {
      layout.warnings.push_back(
          located({records[header].line, 1},
                  "this column has no name, like the row labels of pandas and R, and loads as data"));
    }
  } else if (options.names == Names::unknown) {
    require_clear_columns(sample, above, records[first_row], layout.dialect);
    if (above == nullptr && separator != blanks) {
      layout.doubtful_line = records[0].line;
      question_first_row(sample.from(records[0]), layout);
    }
  }
  const bool is_named = has_names || options.names == Names::present;
  for (std::size_t i = header + 1; is_named && i < first_row; ++i) {
    if (is_comment(records[i].text)) continue;
    layout.warnings.push_back(
        located({records[i].line, 1}, "what stands between the names and line " +
                                          std::to_string(records[first_row].line) +
                                          " is taken for more of the header, and is left out"));
    break;
  }
  // Empty rows above the first are the table's, unless they follow a mere title.
  const Record start = first_row == 0
                           ? sample.top
                           : (is_named ? after(records[first_row - 1], sample.line_end) : records[first_row]);
  layout.start = std::min(start.offset, layout.end);
  layout.line = start.line;
  return layout;
}

}  // namespace tatu::detail::files
