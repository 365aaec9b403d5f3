// The CLBlast module.

#include <clblast.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <stdexcept>
#include <string>

#include "backends/opencl/clblast_tuning.hpp"
#include "backends/opencl/substitution.hpp"
#include "core/rounding.hpp"
#include "linalg/array.hpp"
#include "linalg/multiply.hpp"

#define TATU_MEMORY(block) static_cast<cl_mem>((block).handle), (block).offset, (block).pitch

namespace tatu::detail::opencl {
namespace {

using clblast::StatusCode;

constexpr auto by_columns = clblast::Layout::kColMajor;
constexpr uword results_to_fill_a_device = uword{1} << 21;
constexpr uword shortest_part = 256;
// In terms. A smaller product seldom needs padded copies, and if it does CLBlast finds the memory itself.
constexpr uword least_padded = uword{1} << 27;

clblast::Transpose flag_of(Transpose transpose) {
  using enum clblast::Transpose;
  return std::array{kNo, kYes, kConjugate}[static_cast<std::size_t>(transpose)];
}

void check(StatusCode status) {
  if (status == StatusCode::kTempBufferAllocFailure || status == StatusCode::kOpenCLOutOfHostMemory)
    throw std::bad_alloc();
  if (status == StatusCode::kInvalidLocalThreadsTotal || status == StatusCode::kInvalidLocalThreadsDim ||
      status == StatusCode::kInvalidLocalMemUsage) {
    throw std::runtime_error(
        "matrix multiplication: the device's work-groups have too few threads or too little local memory for "
        "CLBlast");
  }
  if (status != StatusCode::kSuccess)
    throw std::runtime_error("CLBlast failed with status " + std::to_string(static_cast<int>(status)));
}

[[noreturn]] void throw_too_large() {
  throw std::length_error("matrix multiplication: CLBlast cannot count 2^31 elements or more");
}

void require_short_indices(const Block& block, uword slices, uword slice_stride) {
  if (block.offset + (slices - 1) * slice_stride + block.span() > INT_MAX) throw_too_large();
}

class Clblast final : public Blas {
 public:
  explicit Clblast(JitBackend& backend) : backend_(backend), substitution_(backend) {
    backend.with_queue([](void* queue) { tune_clblast(static_cast<cl_command_queue>(queue)); });
  }

  void multiply(const Multiplication& work) override {
    // CLBlast gives each result one thread, however long its sum and however few the results.
    if (work.slices == 1 && (work.c.rows == 1 || work.c.cols == 1)) return multiply_by_sums(work);
    const uword parts =
        std::min(results_to_fill_a_device / (work.c.rows * work.c.cols), work.a.cols() / shortest_part);
    if (work.slices == 1 && parts >= 4) return multiply_in_parts(work, parts);
    gemm(work);
  }

  void solve(Side side, const Triangular& t, const Block& b) override {
    const uword size = t.matrix.rows();
    if (size <= substitution_.most_rows()) return substitution_.solve(side, t, b);
    const bool is_left = side == Side::left;
    struct Half {
      uword first;
      uword count;
    };
    Half early{0, round_up(divide_up(size, 2), substitution_.most_rows())};
    Half late{early.count, size - early.count};
    if (t.acts_as_lower() != is_left) std::swap(early, late);
    const auto entries = [&](Half rows, Half cols) {
      return t.matrix.part(rows.first, cols.first, rows.count, cols.count);
    };
    const auto unknowns = [&](Half half) {
      return is_left ? b.from(half.first, 0).top(half.count) : b.from(0, half.first).left(half.count);
    };
    solve(side, {entries(early, early), t.stored, t.has_unit_diagonal}, unknowns(early));
    const Factor known{unknowns(early)};
    multiply({unknowns(late), is_left ? entries(late, early) : known, is_left ? known : entries(early, late),
              -1, 1});
    solve(side, {entries(late, late), t.stored, t.has_unit_diagonal}, unknowns(late));
  }

 private:
  void multiply_in_parts(const Multiplication& work, uword wanted) {
    const Block& c = work.c;
    const uword length = round_up(work.a.cols() / wanted, 64);
    const uword whole = work.a.cols() / length;
    const uword rest = work.a.cols() % length;
    const Array sums(backend_, c.type, c.rows * c.cols, whole + (rest != 0 ? 1 : 0));
    const auto terms = [&](uword index, uword count) {
      return Multiplication{Block::packed(backend_, c.type, sums.handle, c.rows, c.cols, index * sums.pitch),
                            work.a.part(0, index * length, c.rows, count),
                            work.b.part(index * length, 0, count, c.cols)};
    };
    Multiplication batch = terms(0, length);
    batch.slices = whole;
    batch.a.slice_stride = terms(1, length).a.block.offset - work.a.block.offset;
    batch.b.slice_stride = terms(1, length).b.block.offset - work.b.block.offset;
    batch.c_slice_stride = sums.pitch;
    gemm(batch);
    if (rest != 0) gemm(terms(whole, rest));
    finish_multiplication(
        work, graph::reshaped(graph::reduce(graph::Statistic::sum, sums.values(), 1, 2), {c.rows, c.cols}));
  }

  void gemm(const Multiplication& work) {
    const Block& a = work.a.block;
    const Block& b = work.b.block;
    const Block& c = work.c;
    require_short_indices(a, work.slices, work.a.slice_stride);
    require_short_indices(b, work.slices, work.b.slice_stride);
    require_short_indices(c, work.slices, work.c_slice_stride);
    const auto call = [&](auto routine, auto&&... rest) {
      check(routine(by_columns, flag_of(work.a.transpose), flag_of(work.b.transpose), c.rows, c.cols,
                    work.a.cols(), rest...));
    };
    const std::scoped_lock lock(mutex_);
    backend_.with_queue([&](void* opaque) {
      auto* queue = static_cast<cl_command_queue>(opaque);
      with_field(c.type, [&]<class T>(T) {
        const T alpha = narrowed<T>(work.alpha);
        const T beta = narrowed<T>(work.beta);
        if (work.slices != 1) {
          return call(clblast::GemmStridedBatched<T>, alpha, TATU_MEMORY(a), work.a.slice_stride,
                      TATU_MEMORY(b), work.b.slice_stride, beta, TATU_MEMORY(c), work.c_slice_stride,
                      work.slices, &queue, nullptr);
        }
        std::size_t bytes = 0;
        if (c.rows * c.cols >= least_padded / work.a.cols())
          call(clblast::GemmTempBufferSize<T>, a.offset, a.pitch, b.offset, b.pitch, c.offset, c.pitch,
               &queue, bytes);
        if (bytes / sizeof(T) > INT_MAX) throw_too_large();
        // In few sizes, so that the pool has them all.
        const Buffer padded(
            backend_,
            bytes == 0 ? 0 : std::min(std::bit_ceil(bytes), round_up(bytes, std::size_t{128} << 20)));
        call(clblast::Gemm<T>, alpha, TATU_MEMORY(a), TATU_MEMORY(b), beta, TATU_MEMORY(c), &queue, nullptr,
             static_cast<cl_mem>(padded.handle()));
      });
    });
  }

  Backend& backend_;
  Substitution substitution_;
  std::mutex mutex_;
};

}  // namespace
}  // namespace tatu::detail::opencl

tatu::detail::Blas* tatu::detail::tatu_open_blas(Backend& backend) {
  return new opencl::Clblast(static_cast<JitBackend&>(backend));
}
