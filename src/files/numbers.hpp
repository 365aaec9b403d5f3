// One number from text. No locale takes part.
#pragma once

#include <string>
#include <string_view>

#include "tatu/types.hpp"

namespace tatu::detail::files {

/// What came of giving a number to an element type, from best to worst.
enum class Fit : std::uint8_t { good, rounded_to_zero, not_whole, out_of_range, not_a_number };

constexpr bool has_value(Fit fit) { return fit <= Fit::rounded_to_zero; }

/// A complex number is "(1,2)", "1+2i", "(1+2j)", "2i" or a real. An integer may be "2.0" or "1e3".
Fit read_number(std::string_view text, ElementType type, void* value);

/// What is wrong, to follow the number in a message.
std::string complaint(Fit fit, ElementType type);

}  // namespace tatu::detail::files
