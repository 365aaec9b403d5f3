// Printing, in Armadillo's formats.

#include <cmath>
#include <iomanip>
#include <iostream>
#include <span>
#include <sstream>

#include "expr/build.hpp"
#include "tatu/detail/operand.hpp"

namespace tatu::detail {
namespace {

// In brief, a long dimension shows this many at its start, and its last.
constexpr uword brief_edge = 3;

struct Elision {
  bool rows = false;
  bool cols = false;
};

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
CellFormat format_for(std::span<const std::complex<T>> /*elements*/) {
  return {27, std::ios::scientific | std::ios::showpos};
}

template <class T>
void print_element(std::ostream& out, std::complex<T> element, bool is_raw) {
  if (element == T{0} && !is_raw) return void(out << "(0,0)");
  std::ostringstream pair;
  pair.flags(out.flags());
  pair.precision(out.precision());
  const auto print_part = [&](T part) -> std::ostream& {
    if (std::isfinite(part)) return pair << part;
    return pair << (std::isnan(part) ? "nan" : (part > 0 ? "+inf" : "-inf"));
  };
  pair << '(';
  print_part(element.real()) << ',';
  print_part(element.imag()) << ')';
  out << pair.view();
}

template <class T>
void print_rows(std::ostream& out, std::span<const T> elements, uword rows, std::streamsize width,
                bool is_raw, Elision elided = {}) {
  // A stream of our own takes the changes of format, and the user's keeps its state.
  std::ostringstream line;
  line.imbue(out.getloc());
  if (is_raw) {
    line.flags(out.flags());
    line.precision(out.precision());
    line.fill(out.fill());
  } else {
    const CellFormat format = format_for(elements);
    line.flags(format.notation | std::ios::right | std::ios::dec);
    line.precision(is_cx<T> ? 3 : 4);
    width = format.width;
  }
  for (uword row = 0; row < rows; ++row) {
    line.str("");
    if (elided.rows && row == brief_edge) {
      for (uword col = 0; col < elements.size() / rows; ++col) {
        line << (elided.cols && col == brief_edge ? "   ..." : "") << std::setw(static_cast<int>(width))
             << ':';
      }
      line << std::string(elided.cols ? 0 : static_cast<std::size_t>(width) - 1, ' ') << '\n';
    }
    for (uword index = row; index < elements.size(); index += rows) {
      if (width == 0 && index != row) line << ' ';
      if (elided.cols && index / rows == brief_edge) line << "   ...";
      line.width(width);
      print_element(line, elements[index], is_raw);
    }
    out << line.view() << '\n';
  }
}

}  // namespace

std::ostream& standard_output() { return std::cout; }

void graph::print(std::ostream& out, const Expression& a, std::string_view header, bool is_raw,
                  bool is_cube) {
  const Shape shape = a.shape();
  with_any_type(a.type(), [&]<class T>(T) {
    std::vector<T> elements(shape.count());
    read(a, elements.data());
    const std::streamsize width = out.width();
    if (!header.empty()) out << header << '\n';
    out.width(0);
    if (elements.empty()) {
      is_cube ? out << "[cube size: " << SizeCube(shape) << "]\n"
              : out << "[matrix size: " << SizeMat(shape) << "]\n";
      return;
    }
    const std::size_t per_slice = shape.rows * shape.cols;
    for (uword slice = 0; slice < shape.slices; ++slice) {
      if (is_cube) out << (slice == 0 ? "" : "\n") << "[cube slice: " << std::to_string(slice) << "]\n";
      print_rows(out, std::span<const T>(elements).subspan(slice * per_slice, per_slice), shape.rows,
                 is_cube ? 0 : width, is_raw);
    }
  });
  out.flush();
}

void graph::brief_print(std::ostream& out, const Expression& a, std::string_view header, bool is_cube) {
  const Shape shape = a.shape();
  if (!header.empty()) out << header << '\n';
  is_cube ? out << "[cube size: " << SizeCube(shape) << "]\n"
          : out << "[matrix size: " << SizeMat(shape) << "]\n";
  const Elision elided{shape.rows > brief_edge + 2, shape.cols > brief_edge + 2};
  const auto ends = [](const Expression& whole, uword axis) {
    return join(axis, {head(whole, axis, brief_edge, ""), tail(whole, axis, 1, "")});
  };
  for (uword slice = 0; slice < shape.slices && shape.count() != 0; ++slice) {
    if (slice == 2 && shape.slices > 3) {
      out << "\n[cube slice: ...]\n";
      slice = shape.slices - 1;
    }
    if (is_cube) out << (slice == 0 ? "" : "\n") << "[cube slice: " << std::to_string(slice) << "]\n";
    Expression corners = box(a, {}, {}, span(slice), "");
    if (elided.rows) corners = ends(corners, 0);
    if (elided.cols) corners = ends(corners, 1);
    with_any_type(a.type(), [&]<class T>(T) {
      std::vector<T> elements(corners.shape().count());
      read(corners, elements.data());
      print_rows(out, std::span<const T>(elements), corners.shape().rows, 0, false, elided);
    });
  }
  out.flush();
}

}  // namespace tatu::detail

std::ostream& tatu::operator<<(std::ostream& out, SizeMat size) { return out << detail::text_of(size); }

std::ostream& tatu::operator<<(std::ostream& out, SizeCube size) {
  return out << detail::text_of({size.n_rows, size.n_cols}) + 'x' + std::to_string(size.n_slices);
}
