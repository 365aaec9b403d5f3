#include "files/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/element_type.hpp"
#include "core/text.hpp"

namespace tatu::detail::files {
namespace {

// A real's magnitude, exactly: the digits times a power of ten. No digit at either end is a zero.
struct Decimal {
  std::string digits;
  sword power = 0;
};

// `text` is a finite real.
Decimal decimal_of(std::string_view text) {
  constexpr sword beyond_any_length = sword{1} << 56;
  const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
  const std::string_view exponent = text.substr(mantissa.size());
  Decimal decimal;
  for (const char letter : exponent) {
    if (is_digit(letter)) decimal.power = std::min(10 * decimal.power + (letter - '0'), beyond_any_length);
  }
  if (exponent.find('-') != std::string_view::npos) decimal.power = -decimal.power;
  bool is_fraction = false;
  for (const char letter : mantissa) {
    if (is_digit(letter) && (letter != '0' || !decimal.digits.empty())) decimal.digits += letter;
    if (is_fraction) --decimal.power;
    is_fraction |= letter == '.';
  }
  for (; decimal.digits.ends_with('0'); ++decimal.power) decimal.digits.pop_back();
  return decimal;
}

// Spells out an integer that is written as a real, which may have more digits than a double holds.
Fit spell_integer(std::string_view text, std::string& spelled) {
  constexpr sword most_digits = 20;
  double real = 0;
  if (std::from_chars(text.begin(), text.end(), real).ptr != text.end()) return Fit::not_a_number;
  if (text.find_first_of("nN") != std::string_view::npos) return Fit::not_whole;  // NaN or an infinity.
  const auto [digits, power] = decimal_of(text);
  spelled = "0";
  if (digits.empty()) return Fit::good;
  if (power < 0) return Fit::not_whole;
  if (power > most_digits) return Fit::out_of_range;
  spelled = (text.starts_with('-') ? "-" : "") + digits + std::string(static_cast<std::size_t>(power), '0');
  return Fit::good;
}

template <class T>
Fit read_part(std::string_view text, T& value) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (text.empty()) return Fit::not_a_number;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc() && end == text.end()) return Fit::good;
  if constexpr (std::is_integral_v<T>) {
    std::string spelled;
    if (const Fit fit = spell_integer(text, spelled); fit != Fit::good) return fit;
    const bool fits =
        std::from_chars(spelled.data(), spelled.data() + spelled.size(), value).ec == std::errc();
    return fits ? Fit::good : Fit::out_of_range;
  } else {
    if (end != text.end()) return Fit::not_a_number;
    const Decimal decimal = decimal_of(text);
    if (std::ssize(decimal.digits) + decimal.power > 0) return Fit::out_of_range;
    value = text.starts_with('-') ? -T(0) : T(0);
    return Fit::rounded_to_zero;
  }
}

// Where the imaginary part of "1e-3+2" starts.
std::size_t second_sign(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if ((text[i] == '+' || text[i] == '-') && text[i - 1] != 'e' && text[i - 1] != 'E') return i;
  }
  return 0;
}

template <class T>
Fit read_complex(std::string_view text, std::complex<T>& value) {
  std::size_t comma = std::string_view::npos;
  if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
    comma = text.find(',');
  }
  std::string_view real = text;
  std::string_view imag = "0";
  if (comma != std::string_view::npos) {
    real = text.substr(0, comma);
    imag = text.substr(comma + 1);
  } else if (text.ends_with('i') || text.ends_with('j')) {
    const std::size_t cut = second_sign(text);
    real = cut == 0 ? "0" : text.substr(0, cut);
    imag = text.substr(cut, text.size() - 1 - cut);
    if (imag.starts_with("+-")) imag.remove_prefix(1);  // Armadillo writes a negative zero so.
  }
  T parts[2] = {};
  const Fit fit = std::max(read_part(trimmed(real), parts[0]), read_part(trimmed(imag), parts[1]));
  value = {parts[0], parts[1]};
  return fit;
}

}  // namespace

Fit read_number(std::string_view text, ElementType type, void* value) {
  return with_any_type(type, [&]<class T>(T number) {
    Fit fit = Fit::good;
    if constexpr (is_cx<T>) {
      fit = read_complex(text, number);
    } else {
      fit = read_part(text, number);
    }
    std::memcpy(value, &number, sizeof(T));
    return fit;
  });
}

std::string complaint(Fit fit, ElementType type) {
  const std::string name(name_of(part_type(type)));
  switch (fit) {
    case Fit::rounded_to_zero: return " is too small for " + name + ", and becomes 0";
    case Fit::not_whole: return " is not a whole number, which " + name + " needs";
    case Fit::out_of_range: return " is out of the range of " + name;
    default: return " is not a number";
  }
}

}  // namespace tatu::detail::files
