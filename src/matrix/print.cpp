// Printing, in Armadillo's formats.

#include <cmath>
#include <iomanip>
#include <iostream>
#include <span>
#include <sstream>

#include "core/element_type.hpp"
#include "tatu/detail/matrix.hpp"

namespace tatu::detail {
namespace {

struct CellFormat {
  std::streamsize width;
  std::ios::fmtflags notation;
};

// The first element that needs an exponent decides, and otherwise the widest.
template <class T>
CellFormat format_for(std::span<const T> elements) {
  CellFormat format{9, std::ios::fixed};
  for (const T element : elements) {
    const long double magnitude = std::abs(static_cast<long double>(element));
    if (!std::isfinite(magnitude)) continue;
    if (std::is_integral_v<T> && magnitude >= 1e10L) return {21, std::ios::scientific};
    if (magnitude >= 100 || (magnitude > 0 && magnitude <= static_cast<T>(0.0001))) {
      return {13, std::ios::scientific};
    }
    if (magnitude >= 10) format.width = 10;
  }
  return format;
}

template <class T>
void print_element(std::ostream& out, T element, bool is_raw) {
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(element)) return void(out << "nan");
    if (element == 0) return void(is_raw ? out << T{0} : out << "0");
  }
  out << +element;
}

template <class T>
void print_rows(std::ostream& out, std::span<const T> elements, uword rows, bool is_raw) {
  // A stream of our own takes the changes of format, and the user's keeps its state.
  std::ostringstream line;
  line.imbue(out.getloc());
  std::streamsize width = out.width(0);
  if (is_raw) {
    line.flags(out.flags());
    line.precision(out.precision());
    line.fill(out.fill());
  } else {
    const CellFormat format = format_for(elements);
    line.flags(format.notation | std::ios::right | std::ios::dec);
    line.precision(4);
    width = format.width;
  }
  for (uword row = 0; row < rows; ++row) {
    line.str("");
    for (uword index = row; index < elements.size(); index += rows) {
      if (width == 0 && index != row) line << ' ';
      line.width(width);
      print_element(line, elements[index], is_raw);
    }
    out << line.view() << '\n';
  }
}

}  // namespace

void Matrix::print_to(std::ostream& out, std::string_view header, bool is_raw) const {
  const std::streamsize width = out.width();
  if (!header.empty()) out << header << '\n';
  if (empty()) {
    out.width(0);
    out << "[matrix size: " << size_ << "]\n";
  } else {
    out.width(width);
    with_type(type_.element, [&]<class T>(T) {
      print_rows<T>(out, {static_cast<const T*>(host_elements()), count_}, size_.n_rows, is_raw);
    });
  }
  out.flush();
}

void Matrix::print(std::string_view header) const { print(std::cout, header); }
void Matrix::print(std::ostream& out, std::string_view header) const { print_to(out, header, false); }
void Matrix::raw_print(std::string_view header) const { raw_print(std::cout, header); }
void Matrix::raw_print(std::ostream& out, std::string_view header) const { print_to(out, header, true); }

std::ostream& operator<<(std::ostream& out, const Matrix& matrix) {
  matrix.print(out);
  return out;
}

}  // namespace tatu::detail

std::ostream& tatu::operator<<(std::ostream& out, SizeMat size) {
  return out << std::to_string(size.n_rows) + 'x' + std::to_string(size.n_cols);
}
