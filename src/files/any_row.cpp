#include "files/any_row.hpp"

#include <algorithm>
#include <cmath>

#include "core/element_type.hpp"
#include "core/per_thread.hpp"
#include "files/numbers.hpp"

namespace tatu::detail::files {
namespace {

// As in "1,234", where `mark` is the comma.
bool could_separate_thousands(std::string_view text, char mark) {
  text.remove_prefix(text.find_first_not_of("+-"));
  const std::size_t place = text.find(mark);
  return place >= 1 && place <= 3 && text.size() == place + 4 && !text.starts_with('0') &&
         std::ranges::count_if(text, is_digit) + 1 == std::ssize(text);
}

Fit read_with_comma(std::string_view text, ElementType type, std::byte* target) {
  auto& pointed = per_thread<std::string>();
  pointed = text;
  std::ranges::replace(pointed, ',', '.');
  return read_number(pointed, type, target);
}

std::string advice_on(const AnyRow& row, std::string_view text, Position position) {
  if (!is_complex(row.type) && text.find_first_of("ij,") != std::string_view::npos && !is_missing(text)) {
    cx_double value;
    if (has_value(read_number(text, ElementType::c64, &value)) && std::isfinite(value.real()))
      return " that a real matrix holds";
  }
  if (text.find_first_not_of("+-0123456789., '") == std::string_view::npos &&
      text.find_first_of(", '") != std::string_view::npos)
    return "; check the file's separator, and that none is between thousands";
  if (position.line == row.layout.doubtful_line && !is_digit(text.front()))
    return "; if this row is a header, load with csv_name and csv_opts::with_header";
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
  return is_ascii ? "" : "; only ASCII signs, digits and spaces count";
}

void read_field(const AnyRow& row, std::string_view text, Position position, std::byte* target,
                Sightings& seen) {
  const ElementType type = row.type;
  const auto sight = [&](std::optional<Sighting>& first) {
    if (!first) first = {position, excerpt(text)};
  };
  const std::size_t comma = text.find(',');
  const bool has_comma =
      comma != std::string_view::npos && row.layout.dialect.separator != blanks && !text.starts_with('(');
  const Fit fit = has_comma ? read_with_comma(text, type, target) : read_number(text, type, target);
  if (has_value(fit)) {
    if (fit == Fit::rounded_to_zero) sight(seen.tiny);
    if (!seen.has_sure_point && text.find('.') != std::string_view::npos) {
      sight(seen.point);
      seen.has_sure_point = !could_separate_thousands(text, '.');
    }
    if (has_comma) sight(seen.comma);
    if (has_comma && !seen.has_sure_comma) seen.has_sure_comma = !could_separate_thousands(text, ',');
  } else if (fit != Fit::not_a_number || (!is_missing(text) && !row.is_lenient)) {
    fail_at(position, excerpt(text) + complaint(fit, type) + advice_on(row, text, position));
  } else if (is_integer(type)) {
    fail_at(position, (text.empty() ? "the field is empty" : excerpt(text) + " is not a number") + ", and " +
                          std::string(name_of(type)) + " has no NaN");
  } else {
    read_number(is_complex(type) ? "(nan,nan)" : "nan", type, target);
  }
}

}  // namespace

std::string advice_on_counts(uword one, uword other, char separator) {
  return separator == ',' && one + other == 3 ? "; one column with decimal commas needs ssv_ascii" : "";
}

void Sightings::add_later(const Sightings& later) {
  if (!point) point = later.point;
  if (!comma) comma = later.comma;
  if (!tiny) tiny = later.tiny;
  has_sure_point |= later.has_sure_point;
  has_sure_comma |= later.has_sure_comma;
}

void AnyRow::read(std::string_view row, uword line, std::byte* target, uword step, Sightings& seen) const {
  const auto reject_length = [&](uword column) {
    const uword fields = count_fields(row, layout.dialect);
    fail_at({line, column + 1}, "the row has " + counted(fields, "field") + ", and the table has " +
                                    counted(width, "column") +
                                    advice_on_counts(fields, width, layout.dialect.separator));
  };
  Cells cells(row, layout.dialect);
  for (uword column = 0; column < width; ++column, target += step) {
    const auto cell = cells.next();
    if (!cell && !is_lenient) reject_length(column);
    if (cell && !cell->is_quoted && cell->text.starts_with('"') &&
        closing_quote(cell->text) == std::string_view::npos)
      fail_at({line, column + 1}, "the quote is not closed in this line");
    read_field(*this, cell ? trimmed(cell->text) : "", {line, column + 1}, target, seen);
  }
  for (uword column = width; const auto cell = cells.next(); ++column) {
    if (!cell->is_absent()) reject_length(column);
  }
}

void AnyRow::settle(const Sightings& seen, std::vector<std::string>& warnings) const {
  if (seen.comma && seen.point) {
    fail_at(seen.comma->position, seen.comma->text + " has a comma, but " + seen.point->text + " in line " +
                                      std::to_string(seen.point->position.line) +
                                      " has a point; use one decimal mark, and none between thousands");
  }
  // Semicolons are what the countries with decimal commas separate fields by.
  if (seen.comma && !seen.has_sure_comma && layout.dialect.separator != ';') {
    fail_at(seen.comma->position, "the comma in " + seen.comma->text +
                                      " may mark decimals or thousands; use a decimal point, and no "
                                      "mark between thousands");
  }
  if (seen.point && !seen.has_sure_point && layout.dialect.separator == ';') {
    warnings.push_back(
        located(seen.point->position,
                "the point in " + seen.point->text + " is taken to mark decimals, but may mark thousands"));
  }
  if (seen.tiny)
    warnings.push_back(located(seen.tiny->position, seen.tiny->text + complaint(Fit::rounded_to_zero, type)));
}

}  // namespace tatu::detail::files
