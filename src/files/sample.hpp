// The first lines of a table, and what they show of the way it is written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/input.hpp"

namespace tatu::detail::files {

/// Enough to judge a line by, however long it is.
inline constexpr std::size_t judged_bytes = 1 << 16;

/// A line that is not blank, or several if a quoted name runs over their ends.
struct Record {
  std::string_view text;
  uword offset;
  uword line;
};

/// The start of a text, as far as the first row of numbers that cannot be the header.
class Sample {
 public:
  /// `has_header` says that there is sure to be one.
  Sample(Input& input, bool is_complex_table, bool has_header);

  /// The whole lines that it holds, from a record on.
  [[nodiscard]] std::string_view from(const Record& record) const;

  char line_end = '\n';
  std::optional<char> declared_separator;
  Record top{};  ///< Below the byte-order mark and the declaration.
  std::vector<Record> records;

 private:
  /// False if it needs more text.
  bool split(bool is_complex_table, bool has_header);

  std::string text_;
  bool is_whole_ = false;
};

/// Where the lines below a record start.
Record after(const Record& record, char line_end);
/// With either decimal mark.
bool reads_as_number(std::string_view text, bool is_complex_table);
char separator_of(std::string_view row, bool may_be_blanks);

}  // namespace tatu::detail::files
