// What the examples from the docs run in. extract.py writes the calls.

#pragma once

#include <iomanip>
#include <sstream>
#include <tatu/tatu.hpp>

#include "support/catch.hpp"

#define CHECK_STATED(value, stated)                      \
  do {                                                   \
    const std::string text = tatu::test::text_of(value); \
    INFO("it is " << text);                              \
    CHECK(tatu::test::reads_as(text, stated));           \
  } while (false)

namespace tatu::test {

/// Runs it from the default generator's start, in a folder for its files. Unless `output` is null, that is
/// what it must print.
void run_example(void (*example)(), const char* output);

/// Whether both are the same but for blanks, once the numbers in `text` are rounded as those in `stated`.
bool reads_as(const std::string& text, const std::string& stated);

template <class T>
void write(std::ostream& out, const T& value) {
  if constexpr (detail::is_operand<T>) {
    const Mat<typename T::elem_type> matrix(value);
    out << '[';
    for (uword row = 0; row < matrix.n_rows; ++row) {
      for (uword col = 0; col < matrix.n_cols; ++col) out << ' ' << +matrix(row, col);
      if (row + 1 < matrix.n_rows) out << ';';
    }
    out << ']';
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    out << std::quoted(std::string_view(value));
  } else {
    out << value;
  }
}

template <class T>
std::string text_of(const T& value) {
  std::ostringstream out;
  write(out << std::boolalpha << std::setprecision(17), value);
  return out.str();
}

}  // namespace tatu::test
