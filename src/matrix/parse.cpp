// Matrices from text such as "1 2; 3 4".

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/element_type.hpp"
#include "tatu/detail/matrix.hpp"

namespace tatu::detail {
namespace {

// Removes the text up to the next separator, and returns it.
std::string_view cut(std::string_view& text, std::string_view separators) {
  const std::string_view piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

template <class T>
T parse_number(std::string_view token) {
  if constexpr (is_cx<T>) {
    // As "(1,2)", or as a real.
    if (!token.starts_with('(') || !token.ends_with(')')) return parse_number<Pod<T>>(token);
    std::string_view parts = token.substr(1, token.size() - 2);
    const auto real = parse_number<Pod<T>>(cut(parts, ","));
    return {real, parse_number<Pod<T>>(parts)};
  } else {
    const bool has_plus = token.starts_with('+') && !token.starts_with("+-");
    const char* const start = token.begin() + (has_plus ? 1 : 0);
    T value{};
    auto [end, error] = std::from_chars(start, token.end(), value);
    // A real that is too small for its type rounds to zero.
    if (long double wide = 0; std::is_floating_point_v<T> && error == std::errc::result_out_of_range &&
                              std::from_chars(start, token.end(), wide).ec == std::errc() &&
                              std::abs(wide) < 1)
      error = {};
    if (error != std::errc() || end != token.end()) {
      throw std::invalid_argument("Mat::init(): \"" + std::string(token) + "\" is not a number that " +
                                  std::string(name_of(element_type_of<T>())) + " holds");
    }
    return value;
  }
}

template <class T>
std::vector<std::vector<T>> parse_rows(std::string_view text) {
  std::vector<std::vector<T>> rows;
  while (!text.empty()) {
    std::vector<T> row;
    for (std::string_view line = cut(text, ";"); !line.empty();) {
      if (const auto token = cut(line, is_cx<T> ? " \t\r\n" : " ,\t\r\n"); !token.empty())
        row.push_back(parse_number<T>(token));
    }
    if (row.empty()) continue;
    if (!rows.empty() && row.size() != rows.front().size()) {
      throw std::invalid_argument("Mat::init(): inconsistent number of columns in given string");
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

void Matrix::parse(std::string_view text) {
  with_any_type(type_, [&]<class T>(T) {
    const auto rows = parse_rows<T>(text);
    SizeMat size(rows.size(), rows.empty() ? 0 : rows.front().size());
    std::vector<T> elements;
    for (uword col = 0; col < size.n_cols; ++col) {
      for (const auto& row : rows) elements.push_back(row[col]);
    }
    // A vector takes its elements written either way.
    if (is_vector(form_) && (size.n_rows == 1 || size.n_cols == 1)) {
      size = SizeMat(vector_shape(elements.size()));
    }
    write_all(size, elements.data());
  });
}

}  // namespace tatu::detail
