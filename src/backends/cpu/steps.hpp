#pragma once

#include <cstddef>
#include <cstdint>

#include "backend/clustering.hpp"
#include "backend/program.hpp"

namespace tatu::detail::cpu {

/// The interpreter takes at most this many elements through a program at a time.
inline constexpr std::size_t step_elements = 512;
/// In bytes. No routine needs alignment.
inline constexpr std::size_t widest_vector = 64;
/// The random routines round their count up to a multiple of this many bytes.
inline constexpr std::size_t widest_batch = 512;

inline constexpr std::size_t plain_types = 10;  ///< All but the complex ones.

/// Ignores the operands that its function lacks. `result` may be one of them, if of the same size.
using Apply = void(void* result, const void* a, const void* b, const void* c, std::size_t count);

/// The 32 lanes of XORWOW at the start of a row.
struct XorwowLanes {
  alignas(64) std::uint32_t word[5][32];
  std::uint32_t weyl;
};

/// The blocks of a draw that a step covers: those that `listed` numbers, or if it is null a run from the
/// first.
struct Blocks {
  tatu_draw draw;
  const std::uint64_t* listed;
  bool is_2x32 = false;  ///< Which Philox.
};

/// One step of a transform.
struct Transforming {
  const void* operands[4];
  std::size_t count;
  const tatu_draw* draw;
  const void* table;
};

/// `result` may be an operand.
using TransformStep = void(void* result, const Transforming& job);

/// The routines for reals and words of one width.
struct SizedSteps {
  /// `result` must not overlap `words`.
  using Sample = void(void* result, const void* words, std::size_t count, const Blocks& blocks);

  Sample* sample[5];   ///< By `Distribution`.
  Apply* truncate[2];  ///< To unsigned, and to signed.
  Apply* part[2];
  Apply* complex;
};

/// A matrix whose neighbours lie any number of elements apart.
struct Grid {
  std::byte* first;
  std::int64_t down;
  std::int64_t across;
};

/// For a source too, which is only read.
inline Grid packed_grid(const void* first, std::size_t pitch) {
  return {static_cast<std::byte*>(const_cast<void*>(first)), 1, static_cast<std::int64_t>(pitch)};
}

/// The two must not overlap, unless they are the same.
using Copy = void(const Grid& target, const Grid& source, std::size_t rows, std::size_t cols);

/// c = alpha * a * b + beta * c, where a column of `c` is contiguous. With a `beta` of 0 it does not read
/// `c`.
struct SmallProduct {
  static constexpr std::size_t longest = 32;  ///< Of the three sizes. Up to here BLAS is no quicker.
  static constexpr bool suits(std::size_t rows, std::size_t cols, std::size_t terms) {
    return rows <= longest && cols <= longest && terms <= longest;
  }

  Grid c, a, b;
  std::size_t rows, cols, terms;
  double alpha = 1;
  double beta = 0;
};

/// The running state of some reductions side by side: two planes for each term, with a slot for each.
struct Totals {
  std::byte* planes;
  std::size_t plane_bytes;  ///< Includes a vector to spare.
  Bits divisor;
  std::uint64_t place = 0;  ///< Of the next value along its line.
};

/// The next few values of reductions that lie side by side.
struct Rounds {
  static constexpr std::size_t most = 8;

  const void* values[most];  ///< Each has one for every slot.
  std::size_t count;
  std::uint64_t done;  ///< The rounds before these.
  void* results;       ///< Null unless they are the last.
};

struct ReduceSteps {
  void (*start)(const Totals& totals);
  /// Takes values into one reduction, which has the slots of a vector.
  void (*along)(const Totals& totals, const void* values, std::size_t count);
  void (*finish_along)(void* result, const Totals& totals);
  /// Those three at once, for each of `count` runs of `length` values.
  void (*segments)(void* results, const void* values, std::size_t length, std::size_t count, Bits divisor);
  /// For `count` slots. It needs no `start`.
  void (*across)(const Totals& totals, const Rounds& rounds, std::size_t count);
};

/// For reals, or keys, of one width.
struct ColumnSteps {
  /// Running sums along rows, which are kept as doubles in `sums`. The target may be the source.
  void (*sum_across)(void* target, const void* source, double* sums, std::size_t rows, std::size_t cols,
                     std::size_t pitch);
  /// The place of each of a few keys in a stable order. Both arrays are padded to `widest_vector` elements.
  void (*rank)(std::uint8_t* ranks, const void* keys, std::size_t count);
  /// Of each column of unsigned keys, up to `longest_sorted` rows. The target may be the source.
  void (*sort)(void* target, const void* source, std::size_t rows, std::size_t cols);
  std::size_t longest_sorted;
};

/// Contiguous matrices. The signal has zeros all round, and the result is the part of the full convolution
/// that starts at `first_row` and `first_col`.
struct Convolution {
  const void* signal;
  const void* filter;
  void* result;
  std::int64_t signal_rows, signal_cols, filter_rows, filter_cols, result_rows, first_row, first_col;
};
/// Fills a range of the result's elements.
using Convolve = void(const Convolution& job, std::int64_t first, std::int64_t end);
/// A polynomial at each point. Its coefficients start with that of the highest power.
using Horner = void(void* result, const void* points, std::size_t count, const void* coefficients,
                    std::size_t terms);

/// The routines for one instruction set.
struct Steps {
  void (*philox)(void* words, std::size_t count, const Blocks& blocks);
  /// Jumps each lane from a `tatu_xorwow_origin` by the polynomial in the same lane of `jumps`.
  void (*xorwow_jump)(XorwowLanes& lanes, const void* origin, const XorwowLanes& jumps);
  void (*xorwow)(void* words, std::size_t rows, XorwowLanes& lanes);
  SizedSteps sized[2];                     ///< For 4 and 8 bytes.
  TransformStep* const* transforms[2];     ///< Likewise, and by `Distribution` from `exp` on.
  Apply* const (*functions)[plain_types];  ///< By `Function`, and by the type of the last operand.
  Apply* const (*casts)[plain_types];      ///< By the types of the result and of the operand.
  const ReduceSteps (*reducers)[plain_types];
  ColumnSteps columns[2];  ///< For 4 and 8 bytes.
  /// As `sum_across`, down a column. Doubles are added in order, so that they round as in Armadillo.
  void (*sum_floats)(float* target, const float* source, std::size_t count);
  /// Of fewer than 2^16 bytes that are 0 or 1.
  std::size_t (*count_flags)(const std::uint8_t* flags, std::size_t count);
  Convolve* const* convolvers;                   ///< By type, from `u32` on.
  Horner* const* horners;                        ///< From `f32` on.
  Copy* copies[5];                               ///< For 1 to 16 bytes.
  void (*multiply[2])(const SmallProduct& job);  ///< For `f32` and `f64`.
  /// Fills a contiguous matrix with indices that go up by `down` and `across`.
  void (*enumerate)(std::uint64_t* result, std::int64_t first, std::int64_t down, std::int64_t across,
                    std::size_t rows, std::size_t cols);
  /// Repeats eight bytes.
  void (*fill)(void* result, std::size_t bytes, Bits pattern);
  /// Copies whole cache lines past the caches, and `fence` orders those copies before later stores.
  void (*stream)(void* aligned_target, const void* source, std::size_t bytes);
  void (*fence)();
  /// For 4 and 8 bytes: a range of the tiles that a search covers, or of the parts of another step.
  void (*cluster[2])(const Clustering& job, std::size_t first, std::size_t end);

  [[nodiscard]] Copy* copy(std::size_t size) const { return copies[__builtin_ctzl(size)]; }
};

/// An element of up to eight bytes, as a pattern for `fill`.
constexpr Bits repeated(Bits bits, std::size_t size) {
  for (std::size_t width = 8 * size; width < 64; width *= 2)
    bits = (bits & ((Bits{1} << width) - 1)) | bits << width;
  return bits;
}

extern const Steps baseline_steps;
extern const Steps avx2_steps;
extern const Steps avx512_steps;

}  // namespace tatu::detail::cpu
