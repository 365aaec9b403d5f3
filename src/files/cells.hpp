// The fields of a line of text, and how a column's name is written as one.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "core/text.hpp"

namespace tatu::detail::files {

/// As a separator, any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// Whether it has nothing but blanks and separators, like a spreadsheet's empty row.
constexpr bool is_blank(std::string_view text, char separator) {
  while (!text.empty() && (is_space(text.front()) || text.front() == separator)) text.remove_prefix(1);
  return text.empty();
}

/// Removes the first line, and returns it without its end.
constexpr std::string_view cut_line(std::string_view& text, char line_end) {
  const std::string_view line = text.substr(0, text.find(line_end));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

struct Dialect {
  char separator = blanks;
  char line_end = '\n';
  /// Whether "(1,2)" is one field.
  bool has_pairs = false;
};

struct Cell {
  /// Without the blanks or the quotes round it.
  std::string_view text;
  bool is_quoted = false;

  [[nodiscard]] bool is_absent() const { return text.empty() && !is_quoted; }
};

class Cells {
 public:
  Cells(std::string_view line, Dialect dialect) : rest_(line), dialect_(dialect) {}

  std::optional<Cell> next();

 private:
  [[nodiscard]] std::size_t field_end(std::size_t from) const;
  Cell take(Cell cell, std::size_t end);

  std::string_view rest_;
  Dialect dialect_;
  bool is_done_ = false;
};

std::size_t count_fields(std::string_view line, Dialect dialect);
/// Where the quote that `text` starts with is closed, or `npos`.
std::size_t closing_quote(std::string_view text);
/// Whether it is empty, or says that there is no value, as "NA" does.
bool is_missing(std::string_view text);
/// A "#" with a blank after it, which a spreadsheet's "#N/A" lacks.
bool is_comment(std::string_view line);

/// A field that stays one field, and that no spreadsheet takes for a formula.
std::string field_for(std::string name);
/// Undoes `field_for`.
std::string name_in(const Cell& cell);

}  // namespace tatu::detail::files
