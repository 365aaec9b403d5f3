#include "files/cells.hpp"

#include <algorithm>
#include <array>

namespace tatu::detail::files {
namespace {

// Apostrophes in front count too, so that one more can always be told from the name's own.
bool is_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos && text.find_first_of("=+-@") == first;
}

}  // namespace

std::optional<Cell> Cells::next() {
  while (!rest_.empty() && is_space(rest_.front()) && (rest_.front() != '\t' || dialect_.separator != '\t'))
    rest_.remove_prefix(1);
  if (is_done_ || (rest_.empty() && dialect_.separator == blanks)) return std::nullopt;
  if (rest_.starts_with('"')) {
    if (const std::size_t close = closing_quote(rest_); close != std::string_view::npos) {
      const std::size_t end = field_end(close);
      const bool is_whole_field = trimmed(rest_.substr(close, end - close)).size() == 1;
      return take(is_whole_field ? Cell{rest_.substr(1, close - 1), true} : Cell{rest_.substr(0, end)}, end);
    }
  }
  const bool is_pair = dialect_.has_pairs && rest_.starts_with('(');
  const std::size_t end = field_end(is_pair ? std::min(rest_.find(')'), rest_.size()) : 0);
  return take({trimmed(rest_.substr(0, end))}, end);
}

std::size_t Cells::field_end(std::size_t from) const {
  if (dialect_.separator != blanks) return std::min(rest_.find(dialect_.separator, from), rest_.size());
  while (from < rest_.size() && !is_space(rest_[from])) ++from;
  return from;
}

Cell Cells::take(Cell cell, std::size_t end) {
  is_done_ = end == rest_.size();
  rest_.remove_prefix(is_done_ ? end : end + 1);
  return cell;
}

std::size_t count_fields(std::string_view line, Dialect dialect) {
  std::size_t count = 0;
  for (Cells cells(line, dialect); cells.next();) ++count;
  return count;
}

std::size_t closing_quote(std::string_view text) {
  std::size_t quote = text.find('"', 1);
  while (quote != std::string_view::npos && text.substr(quote).starts_with("\"\""))
    quote = text.find('"', quote + 2);
  return quote;
}

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 10> marks = {"",     "NA",  "<NA>", "N/A",  "n/a",
                                                      "#N/A", "#NV", "NULL", "null", "None"};
  return std::ranges::find(marks, trimmed(text)) != marks.end();
}

bool is_comment(std::string_view line) {
  line = trimmed(line);
  return line == "#" || line.starts_with("# ");
}

std::string field_for(std::string name) {
  if (is_like_formula(name)) name.insert(0, 1, '\'');
  // A reader would take such starts for a mark of the encoding, a complex number or a comment.
  const bool is_plain = !name.empty() && trimmed(name) == name && !name.starts_with(byte_order_mark) &&
                        name.find_first_of("(\xfe\xff") != 0 && !is_comment(name) &&
                        name.find_first_of(",;|\"\t\r\n") == std::string::npos;
  if (is_plain) return name;
  std::string field = "\"";
  for (const char letter : name) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::string name_in(const Cell& cell) {
  std::string name;
  for (std::size_t i = 0; i < cell.text.size(); ++i) {
    name += cell.text[i];
    if (cell.is_quoted && cell.text[i] == '"') ++i;
  }
  return name.starts_with('\'') && is_like_formula(name) ? name.substr(1) : name;
}

}  // namespace tatu::detail::files
