#pragma once

#include <optional>
#include <utility>

#include "backend/block.hpp"

namespace tatu::detail {

/// `conjugate` is for complex elements only.
enum class Transpose : std::uint8_t { none, plain, conjugate };
enum class Triangle : std::uint8_t { upper, lower };
enum class Side : std::uint8_t { left, right };

constexpr Transpose adjoint_for(ElementType type) {
  return is_complex(type) ? Transpose::conjugate : Transpose::plain;
}

/// A block as a product reads it.
struct Factor {
  Block block;
  Transpose transpose = Transpose::none;
  uword slice_stride = 0;

  [[nodiscard]] bool is_transposed() const { return transpose != Transpose::none; }
  [[nodiscard]] uword rows() const { return is_transposed() ? block.cols : block.rows; }
  [[nodiscard]] uword cols() const { return is_transposed() ? block.rows : block.cols; }
  /// The distances between the elements of a column, and between those of a row.
  [[nodiscard]] std::pair<uword, uword> strides() const {
    return is_transposed() ? std::pair{block.pitch, uword{1}} : std::pair{uword{1}, block.pitch};
  }
  [[nodiscard]] Factor part(uword row, uword col, uword row_count, uword col_count) const {
    if (is_transposed()) {
      std::swap(row, col);
      std::swap(row_count, col_count);
    }
    return {block.part(row, col, row_count, col_count), transpose, slice_stride};
  }
};

inline Factor adjoint_of(const Block& block) { return {block, adjoint_for(block.type)}; }

/// c = alpha * a * b + beta * c, for each slice. With a `beta` of 0 it does not read `c`.
struct Multiplication {
  Block c;
  Factor a;
  Factor b;
  cx_double alpha = 1;
  cx_double beta = 0;
  uword slices = 1;
  uword c_slice_stride = 0;

  [[nodiscard]] Multiplication slice(uword index) const {
    Multiplication one{c, a, b, alpha, beta};
    one.c.offset += index * c_slice_stride;
    one.a.block.offset += index * a.slice_stride;
    one.b.block.offset += index * b.slice_stride;
    return one;
  }
};

/// The same as matrix times vector, if BLAS can take it so. Then `b` and `c` count by their `step`.
inline std::optional<Multiplication> as_matrix_times_vector(Multiplication work) {
  if (work.slices != 1) return std::nullopt;
  if (work.c.cols != 1) {
    if (work.c.rows != 1 || work.b.transpose == Transpose::conjugate) return std::nullopt;
    std::swap(work.a, work.b);
    work.a.transpose = work.a.is_transposed() ? Transpose::none : Transpose::plain;
  }
  return work.b.transpose == Transpose::conjugate ? std::nullopt : std::optional(work);
}

/// One triangle of a square block. The other is not read.
struct Triangular {
  Factor matrix;
  Triangle stored;  ///< Before any transposition.
  bool has_unit_diagonal = false;

  [[nodiscard]] bool acts_as_lower() const { return (stored == Triangle::lower) != matrix.is_transposed(); }
};

/// A device's products and triangular solves, of real or complex elements. No size is 0, and no output
/// overlaps an input. Call them through linalg/multiply.hpp.
class Blas {
 public:
  virtual ~Blas() = default;

  virtual void multiply(const Multiplication& work) = 0;
  /// For one slice with a `beta` of 0, where `b` is the transpose of `a`. The result is exactly symmetric.
  virtual void multiply_symmetric(const Multiplication& work, bool is_hermitian);
  /// Replaces `b` by the x for which t * x, or on the right x * t, is `b`.
  virtual void solve(Side side, const Triangular& t, const Block& b) = 0;

 protected:
  /// Sets at least the lower triangle of such a product.
  virtual void multiply_lower(const Multiplication& work, bool /*is_hermitian*/) { multiply(work); }
};

/// What a BLAS module exports.
extern "C" Blas* tatu_open_blas(Backend& backend);

}  // namespace tatu::detail
