#pragma once

#include <iosfwd>

#include "tatu/types.hpp"

namespace tatu {

/// The dimensions of a matrix, as `size(A)` returns them.
struct SizeMat {
  // Explicit, so that `mat A({2, 3})` is a list of elements.
  constexpr explicit SizeMat(uword rows, uword cols) : n_rows(rows), n_cols(cols) {}

  uword n_rows;
  uword n_cols;
};

constexpr SizeMat size(uword rows, uword cols) { return SizeMat(rows, cols); }
constexpr bool operator==(SizeMat a, SizeMat b) { return a.n_rows == b.n_rows && a.n_cols == b.n_cols; }
constexpr bool operator!=(SizeMat a, SizeMat b) { return !(a == b); }
std::ostream& operator<<(std::ostream& out, SizeMat size);

}  // namespace tatu
