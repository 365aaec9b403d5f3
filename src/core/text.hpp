// Letters and blanks. No locale takes part.
#pragma once

#include <string_view>

namespace tatu::detail {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_space(int letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace tatu::detail
