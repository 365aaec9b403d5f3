// The host's products, by CBLAS.

#include <cblas.h>

#include <algorithm>
#include <vector>

#include "backends/cpu/blas_threads.hpp"
#include "backends/cpu/fortran.hpp"
#include "core/rounding.hpp"
#include "linalg/multiply.hpp"

#define TATU_BLAS(name) form_for<T>(cblas_s##name, cblas_d##name, cblas_c##name, cblas_z##name)

namespace tatu::detail::cpu {
namespace {

constexpr uword least_strip = 32;  // The results that a thread takes of a matrix times a vector.

CBLAS_TRANSPOSE flag_of(Transpose transpose) {
  return std::array{CblasNoTrans, CblasTrans, CblasConjTrans}[static_cast<std::size_t>(transpose)];
}

template <class Call>
void with_library(std::initializer_list<Block> arguments, const Call& call) {
  const auto is_smaller = [](const Block& a, const Block& b) { return a.rows * a.cols < b.rows * b.cols; };
  const BlasThreads threads(std::max(arguments, is_smaller), BlasThreads::Use::shared);
  with_field(arguments.begin()->type, call);
}

// CBLAS takes a real by value, and a complex number by address.
template <class T>
auto passed(const T& scalar) {
  if constexpr (is_cx<T>) {
    return &scalar;
  } else {
    return scalar;
  }
}

template <class T>
void multiply_by_vector(const Multiplication& gemv) {
  const T alpha = narrowed<T>(gemv.alpha);
  const T beta = narrowed<T>(gemv.beta);
  const Block& a = gemv.a.block;
  // Some builds of OpenBLAS multiply the old elements by a beta of 0, which keeps NaN.
  T* const y = gemv.c.pointer<T>();
  const uword span = gemv.c.span();
  const uword step = gemv.c.step();
  if (beta == T{} && step == 1) {
    std::fill_n(y, span, T{});
  } else if (beta == T{}) {
    for (uword k = 0; k < span; k += step) y[k] = 0;
  }
  const T* x = gemv.b.block.pointer<T>();
  uword x_step = gemv.b.block.step();
  // OpenBLAS 0.3.21 reads one element more of it, which a user's memory need not have.
  std::vector<T> padded(is_cx<T> && !gemv.a.is_transposed() ? a.cols + 1 : 0);
  if (!padded.empty()) {
    for (uword k = 0; k < a.cols; ++k) padded[k] = x[k * x_step];
    x = padded.data();
    x_step = 1;
  }
  TATU_BLAS(gemv)
  (CblasColMajor, flag_of(gemv.a.transpose), as_int(a.rows), as_int(a.cols), passed(alpha), TATU_MEMORY(a), x,
   as_int(x_step), passed(beta == T{} ? T{1} : beta), y, as_int(step));
}

template <class T>
void multiply_slice(const Multiplication& work) {
  if (const auto gemv = as_matrix_times_vector(work)) return multiply_by_vector<T>(*gemv);
  const T alpha = narrowed<T>(work.alpha);
  const T beta = narrowed<T>(work.beta);
  TATU_BLAS(gemm)
  (CblasColMajor, flag_of(work.a.transpose), flag_of(work.b.transpose), as_int(work.c.rows),
   as_int(work.c.cols), as_int(work.a.cols()), passed(alpha), TATU_MEMORY(work.a.block),
   TATU_MEMORY(work.b.block), passed(beta), TATU_MEMORY(work.c));
}

// On OpenMP's threads or on BLAS's, whichever are awake.
void multiply_in_strips(const Multiplication& gemv) {
  constexpr uword elements_per_thread = 65536;
  constexpr uword most_strips = 64;  // OpenBLAS has buffers for only so many callers.
  const uword terms = gemv.a.cols();
  const BlasThreads threads(gemv.a.block, BlasThreads::Use::either);
  const auto multiply_strip = [&](uword first, uword end) {
    Multiplication strip = gemv;
    strip.a = gemv.a.part(first, 0, end - first, terms);
    strip.c =
        gemv.c.cols == 1 ? gemv.c.part(first, 0, end - first, 1) : gemv.c.part(0, first, 1, end - first);
    with_field(gemv.c.type, [&]<class T>(T) { multiply_by_vector<T>(strip); });
  };
  if (!threads.is_single()) return multiply_strip(0, gemv.a.rows());
  in_parallel(
      gemv.a.rows(),
      std::max<uword>({least_strip, elements_per_thread / terms, divide_up(gemv.a.rows(), most_strips)}), 16,
      multiply_strip);
}

class HostBlas final : public Blas {
 public:
  void multiply(const Multiplication& work) override {
    if (const auto gemv = as_matrix_times_vector(work); gemv && gemv->a.rows() >= 2 * least_strip)
      return multiply_in_strips(*gemv);
    with_library({work.a.block, work.b.block, work.c}, [&]<class T>(T) {
      for (uword slice = 0; slice < work.slices; ++slice) multiply_slice<T>(work.slice(slice));
    });
  }

  void multiply_symmetric(const Multiplication& work, bool is_hermitian) override {
    if (suits_rank_update(work, is_hermitian)) {
      with_library({work.a.block, work.b.block, work.c}, [&]<class T>(T) {
        form_for<T>(cblas_ssyrk, cblas_dsyrk, cblas_cherk, cblas_zherk)(
            CblasColMajor, CblasLower, flag_of(work.a.transpose), as_int(work.c.rows), as_int(work.a.cols()),
            narrowed<Pod<T>>(work.alpha), TATU_MEMORY(work.a.block), 0, TATU_MEMORY(work.c));
      });
    } else {
      multiply(work);
    }
    mirror(work.c, is_hermitian);
  }

  void solve(Side side, const Triangular& t, const Block& b) override {
    const CBLAS_UPLO stored = t.stored == Triangle::upper ? CblasUpper : CblasLower;
    const CBLAS_DIAG diagonal = t.has_unit_diagonal ? CblasUnit : CblasNonUnit;
    const CBLAS_TRANSPOSE transpose = flag_of(t.matrix.transpose);
    with_library({t.matrix.block, b}, [&]<class T>(T) {
      if (side == Side::left && b.cols == 1) {
        TATU_BLAS(trsv)
        (CblasColMajor, stored, transpose, diagonal, as_int(b.rows), TATU_MEMORY(t.matrix.block),
         b.pointer<T>(), 1);
      } else {
        TATU_BLAS(trsm)
        (CblasColMajor, side == Side::left ? CblasLeft : CblasRight, stored, transpose, diagonal,
         as_int(b.rows), as_int(b.cols), passed(T{1}), TATU_MEMORY(t.matrix.block), TATU_MEMORY(b));
      }
    });
  }
};

template <class T, class Convert>
void mirror_in_tiles(const Block& block, const Convert& convert) {
  constexpr uword tile = 32;
  T* const a = block.pointer<T>();
  const uword pitch = block.pitch;
  for (uword left = 0; left < block.cols; left += tile) {
    for (uword top = 0; top <= left; top += tile) {
      for (uword col = left; col < std::min(left + tile, block.cols); ++col) {
        for (uword row = top, end = std::min(top + tile, col); row < end; ++row)
          a[row + col * pitch] = convert(a[col + row * pitch]);
      }
    }
  }
}

}  // namespace

void mirror(const Block& a, bool is_hermitian) {
  with_field(a.type, [&]<class T>(T) {
    if constexpr (is_cx<T>) {
      if (is_hermitian) {
        for (uword k = 0; k < a.rows; ++k) a.from(k, k).pointer<T>()->imag(0);
        return mirror_in_tiles<T>(a, [](T element) { return std::conj(element); });
      }
    }
    mirror_in_tiles<T>(a, std::identity());
  });
}

}  // namespace tatu::detail::cpu

tatu::detail::Blas* tatu::detail::tatu_open_blas(Backend& /*backend*/) { return new cpu::HostBlas; }
