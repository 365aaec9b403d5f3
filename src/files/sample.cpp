#include "files/sample.hpp"

#include <algorithm>

#include "files/cells.hpp"
#include "files/numbers.hpp"

namespace tatu::detail::files {
namespace {

constexpr std::string_view any_separator = ",;|\t \r\n";
constexpr std::size_t most_leading_lines = 1000;

// Whether a line holds numbers and nothing else, whatever separates them.
bool is_numeric(std::string_view line, bool is_complex_table) {
  constexpr std::string_view breaks = ",;|\t \r\n\"()";
  if (line.size() > judged_bytes) line = line.substr(0, line.find_last_of(breaks, judged_bytes));
  bool has_number = false;
  while (!line.empty()) {
    const std::string_view token = line.substr(0, line.find_first_of(breaks));
    line.remove_prefix(std::min(line.size(), token.size() + 1));
    if (is_missing(token)) continue;
    if (!reads_as_number(token, is_complex_table)) return false;
    has_number = true;
  }
  return has_number;
}

// A lone carriage return, as old Macs write, if one ends a line and no line feed is in sight.
char line_end_of(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);  // An editor may have added it.
  if (text.find('\n') != std::string_view::npos) return '\n';
  bool is_quoted = false;
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    is_quoted ^= text[i] == '"';
    if (!is_quoted && text[i] == '\r' && text[i + 1] != '\r') return '\r';
  }
  return '\n';
}

// The length of the first record, without its line end. It is all of `text` if that does not show the end.
std::size_t record_length(std::string_view text, char line_end, bool is_whole) {
  const auto is_break = [&](std::size_t i) {
    return i >= text.size() || any_separator.find(text[i]) != std::string_view::npos;
  };
  std::size_t end = std::min(text.find(line_end), text.size());
  for (std::size_t i = 0; (i = text.substr(0, end).find('"', i)) != std::string_view::npos; ++i) {
    if (i != 0 && !is_break(i - 1)) continue;
    const std::size_t close = closing_quote(text.substr(i));
    if (close == std::string_view::npos) return is_whole ? end : text.size();
    if (!is_break(i + close + 1)) return end;  // A stray quote must not swallow the rows below it.
    i += close;
    if (i > end) end = std::min(text.find(line_end, i), text.size());
  }
  return end;
}

// Excel's "sep=;".
std::optional<char> declared_in(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  const bool is_declaration =
      line.size() == 5 && line.starts_with("sep=") && line.find_first_of(",;|\t") == 4;
  return is_declaration ? std::optional(line.back()) : std::nullopt;
}

}  // namespace

Sample::Sample(Input& input, bool is_complex_table, bool has_header) {
  for (uword wanted = judged_bytes;; wanted *= 2) {
    text_.resize(input.reach(wanted));
    input.read(0, text_.data(), text_.size());
    is_whole_ = text_.size() < wanted;
    if (split(is_complex_table, has_header)) return;
  }
}

std::string_view Sample::from(const Record& record) const {
  const std::string_view rest = std::string_view(text_).substr(record.offset);
  return is_whole_ ? rest : rest.substr(0, rest.rfind(line_end));
}

bool Sample::split(bool is_complex_table, bool has_header) {
  std::string_view rest = text_;
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  line_end = line_end_of(rest);
  records.clear();
  top = {{}, text_.size() - rest.size(), 1};
  for (Record next = top; next.offset < text_.size() && records.size() < most_leading_lines;
       next = after(next, line_end)) {
    rest = std::string_view(text_).substr(next.offset);
    next.text = rest.substr(0, record_length(rest, line_end, is_whole_));
    if (next.text.size() == rest.size() && !is_whole_) return false;
    if (const auto separator = next.line == 1 ? declared_in(next.text) : std::nullopt) {
      declared_separator = separator;
      top = after(next, line_end);
    } else if (next.text.find_first_not_of(any_separator) != std::string_view::npos) {
      records.push_back(next);
      if ((!has_header || records.size() > 1) && is_numeric(next.text, is_complex_table)) return true;
    }
  }
  return is_whole_ || records.size() == most_leading_lines;
}

Record after(const Record& record, char line_end) {
  return {{},
          record.offset + record.text.size() + 1,
          record.line + 1 + static_cast<uword>(std::ranges::count(record.text, line_end))};
}

bool reads_as_number(std::string_view text, bool is_complex_table) {
  std::string pointed(trimmed(text));
  if (!pointed.starts_with('(')) std::ranges::replace(pointed, ',', '.');
  cx_double value;
  return read_number(pointed, is_complex_table ? ElementType::c64 : ElementType::f64, &value) !=
         Fit::not_a_number;
}

char separator_of(std::string_view row, bool may_be_blanks) {
  // What is in quotes or brackets is part of a field.
  std::string bare;
  char closer = 0;
  for (const char letter : row.substr(0, row.size() - (row.ends_with('\r') ? 1 : 0))) {
    if (closer == 0 && bare.size() > judged_bytes) break;
    if (closer == 0) bare += letter;
    if (closer != 0) {
      closer = letter == closer ? '\0' : closer;
    } else if (letter == '"' || (letter == '(' && may_be_blanks)) {
      closer = letter == '"' ? '"' : ')';
    }
  }
  const auto has = [&](std::string_view text) { return bare.find(text) != std::string::npos; };
  const auto splits_further = [&](char separator) {
    Cells cells(bare, {.separator = separator});
    while (const auto cell = cells.next()) {
      if (std::ranges::any_of(cell->text, is_space)) return true;
    }
    return false;
  };
  if (has(";")) return ';';
  if (has("|")) return '|';
  // Beside tabs, a comma that is inside a field is a decimal mark.
  if (has(",") && (!has("\t") || !splits_further(','))) return ',';
  if (has("\t") && (has(",") || !may_be_blanks || !splits_further('\t'))) return '\t';
  return may_be_blanks && splits_further(',') ? blanks : ',';
}

}  // namespace tatu::detail::files
