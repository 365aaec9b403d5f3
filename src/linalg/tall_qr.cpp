// Shifted Cholesky QR, after Fukaya and others (2020). A pass divides the matrix by the Cholesky factor of
// A' A, which is backward stable while the quotient stays small. It leaves columns that are closer to
// orthogonal, and exactly so to rounding if they were close before. Both conditions are checked.

#include "linalg/tall_qr.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "backend/jit/jit_backend.hpp"
#include "backend/trace.hpp"
#include "core/rounding.hpp"

namespace tatu::detail::linalg {
namespace {

#include "kernels/tall_qr.h"

constexpr uword most_tall_cols = 64;
constexpr uword least_tall_elements = 2048;
constexpr int most_passes = 4;

uword width_for(uword cols) { return std::max<uword>(8, std::bit_ceil(cols)); }

/// A small matrix on the host, by rows. LAPACK would take longer to call.
struct Square {
  explicit Square(uword side) : size(side), elements(side * side) {}

  double* operator[](uword row) { return &elements[row * size]; }
  const double* operator[](uword row) const { return &elements[row * size]; }
  /// From column `first` on.
  void add_to_row(uword row, double factor, const double* other, uword first) {
    double* const target = (*this)[row];
    for (uword col = first; col < size; ++col) target[col] += factor * other[col];
  }

  uword size;
  std::vector<double> elements;
};

Square gram_of(JitBackend& backend, const Block& a) {
  const uword width = width_for(a.cols);
  const uword wanted =
      divide_up(backend.target().resident_threads, backend.block_threads() * (width < 64 ? 2 : 4));
  const uword blocks = std::min<uword>(divide_up(a.rows, TATU_GRAM_TILE / width), wanted);
  const Array shares(backend, ElementType::f64, a.cols * a.cols, blocks);
  backend.launch(tall_qr_routine("gram", a.type, a.cols), blocks, {a.handle, shares.handle},
                 tatu_tall_job{a.offset, a.rows, a.cols});
  Square gram(a.cols);
  graph::read(reduce_axes(Reducer::sum, shares.values(), across_rows), gram.elements.data());
  return gram;
}

void divide_rows(JitBackend& backend, const Block& a, const Square& r, const Array& q) {
  const uword width = width_for(a.cols);
  std::vector<double> packed;
  for (uword row = 0; row < r.size; ++row) {
    packed.push_back(1 / r[row][row]);
    packed.insert(packed.end(), r[row] + row + 1, r[row] + r.size);
    packed.resize(packed.size() + width - r.size);
  }
  packed.resize(width * (width + 1) / 2);
  backend.launch(tall_qr_routine("divide_rows", a.type, a.cols), divide_up(a.rows, backend.block_threads()),
                 {a.handle, column_on(backend, a.type, packed).handle, q.handle},
                 tatu_tall_job{a.offset, a.rows, a.cols});
}

// NaN fails it.
bool has_squares_within(const Square& gram, double least, double most) {
  for (uword k = 0; k < gram.size; ++k) {
    if (!(gram[k][k] >= least && gram[k][k] <= most)) return false;
  }
  return true;
}

// By Gershgorin's circles, the columns then have a condition number below 3, once they are of one length.
bool is_nearly_diagonal(const Square& gram) {
  std::vector<double> scales(gram.size);
  for (uword k = 0; k < gram.size; ++k) scales[k] = 1 / std::sqrt(gram[k][k]);
  for (uword row = 0; row < gram.size; ++row) {
    double sum = 0;
    for (uword col = 0; col < gram.size; ++col) sum += std::abs(gram[row][col]) * scales[col];
    if (sum * scales[row] > 1.75) return false;
  }
  return true;
}

// The upper factor, with the diagonal raised by a fraction first. A failure leaves NaN.
Square shifted_cholesky(Square a, double shift) {
  for (uword k = 0; k < a.size; ++k) a[k][k] *= 1 + shift;
  for (uword k = 0; k < a.size; ++k) {
    std::fill_n(a[k], k, 0);
    const double root = std::sqrt(a[k][k]);
    for (uword col = k; col < a.size; ++col) a[k][col] /= root;
    for (uword row = k + 1; row < a.size; ++row) a.add_to_row(row, -a[k][row], a[k], row);
  }
  return a;
}

Square upper_product(const Square& a, const Square& b) {
  Square product(a.size);
  for (uword row = 0; row < a.size; ++row) {
    for (uword k = row; k < a.size; ++k) product.add_to_row(row, a[row][k], b[k], k);
  }
  return product;
}

// Householder's reflectors are the lower factor of A - R, in an elimination that signs each row of R so that
// its pivot grows (Ballard and others, 2014). That needs only the top of A. LAPACK does not reflect a column
// that ends in zeros, which cannot be told from one that nearly does, so that is a failure.
bool try_take_signs(const Readback& top_by_rows, Square& r, Square& last_factor) {
  Square a(r.size);
  std::ranges::transform(top_by_rows.numbers(), a.elements.begin(), [](cx_double x) { return x.real(); });
  for (uword k = 0; k < a.size; ++k) {
    if (std::abs(a[k][k]) > 0.999 * r[k][k]) return false;
    if (!std::signbit(a[k][k])) {
      for (Square* upper : {&r, &last_factor})
        std::transform((*upper)[k] + k, (*upper)[k] + a.size, (*upper)[k] + k, std::negate());
    }
    a.add_to_row(k, -1, r[k], k);
    for (uword row = k + 1; row < a.size; ++row) a.add_to_row(row, -a[row][k] / a[k][k], a[k], k + 1);
  }
  return true;
}

bool suits_tall_qr(const JitBackend& backend, const Expression& a) {
  const auto [rows, cols, slices] = a.shape();
  const uword cells = width_for(cols) * width_for(cols) / 16;
  return is_real(a.type()) && backend.has_doubles() && cols <= most_tall_cols && rows >= 2 * cols &&
         rows * cols >= least_tall_elements && cells <= backend.block_threads() &&
         backend.target().shared_bytes >= 18 << 10;
}

}  // namespace

Routine tall_qr_routine(std::string_view name, ElementType type, uword cols) {
  return Routine(name, {"tall_qr.h"}).define("tatu_real", type).define("TATU_WIDTH", width_for(cols));
}

std::optional<ThinQr> try_tall_qr(Backend& backend, const Expression& a, Signs signs) {
  if (backend.is_host()) return std::nullopt;
  auto& device = static_cast<JitBackend&>(backend);
  if (!suits_tall_qr(device, a)) return std::nullopt;
  const bool is_float = a.type() == ElementType::f32;
  // The shift outweighs the rounding of A' A, and that of its factor to the matrix's type.
  const double shift = is_float ? 0x1p-32 : 0x1p-42;
  const double safe_square = is_float ? 0x1p140 : 0x1p800;

  const Contiguous source(backend, a);
  const uword cols = source.cols;
  const Readback top =
      signs == Signs::householder ? Readback(backend, adjoint(values_of(source.top(cols)))) : Readback();
  const Array q = source.room();
  Square r(cols);
  for (int pass = 0; pass < most_passes; ++pass) {
    const Block& rest = pass == 0 ? static_cast<const Block&>(source) : q;
    const Square gram = gram_of(device, rest);
    if (!has_squares_within(gram, 1 / safe_square, pass == 0 ? safe_square : 4)) break;
    const bool is_last = is_nearly_diagonal(gram);
    Square factor(cols);
    const auto subject = [&] { return "Cholesky factor of " + text_of({cols, cols}); };
    trace::record(trace::Event::host, backend, subject,
                  [&] { factor = shifted_cholesky(gram, is_last ? 0 : shift); });
    if (!is_last) divide_rows(device, rest, factor, q);
    r = pass == 0 ? factor : upper_product(factor, r);
    if (!is_last) continue;
    if (signs == Signs::householder && !try_take_signs(top, r, factor)) break;
    const Array by_rows = column_on(backend, a.type(), r.elements);
    divide_rows(device, rest, factor, q);
    return ThinQr{q, Array(backend, adjoint(graph::reshaped(by_rows.values(), {cols, cols})))};
  }
  return std::nullopt;
}

}  // namespace tatu::detail::linalg
