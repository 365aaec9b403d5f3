// Products with few rows or few columns, for which BLAS libraries leave most of a tile empty.

#include <bit>

#include "backend/jit/kernel_algorithms.hpp"
#include "core/rounding.hpp"
#include "linalg/array.hpp"
#include "linalg/multiply.hpp"

namespace tatu::detail {
namespace {

constexpr uword always_thin = 4;
constexpr uword widest_thin = 16;
constexpr std::size_t least_terms = 8;   // Of a thread.
constexpr std::size_t sector_lanes = 8;  // So many neighbours read whole sectors of memory.

tatu_layout layout_of(const Factor& factor, bool is_flipped) {
  const auto [down, across] = factor.strides();
  return {factor.block.offset, is_flipped ? across : down, is_flipped ? down : across};
}

}  // namespace

bool KernelAlgorithms::try_multiply(const Multiplication& work, bool is_symmetric) {
  const ElementType type = work.c.type;
  const auto [cols, rows] = std::minmax(work.c.rows, work.c.cols);
  // With more columns the arithmetic counts, unless the tiles are so few that they leave the device idle.
  const bool is_thin = cols <= always_thin ||
                       (cols <= widest_thin && (rows <= widest_thin || rows * work.a.cols() <= 1 << 18));
  const std::size_t threads = backend_.block_threads();
  const std::size_t own_rows = cols <= always_thin ? 4 : (cols <= 10 ? 2 : 1);
  if (!is_real(type) || work.slices != 1 || !is_thin ||
      own_rows * cols * threads * size_of(type) > shared_room())
    return false;

  // With few rows, it computes the transpose.
  const bool is_flipped = work.c.rows < work.c.cols;
  const Factor& a = is_flipped ? work.b : work.a;
  const Factor& b = is_flipped ? work.a : work.b;
  tatu_product_job job{layout_of(a, is_flipped),
                       layout_of(b, is_flipped),
                       layout_of({work.c}, is_flipped),
                       rows,
                       work.a.cols(),
                       1,
                       1,
                       scalar_of(type, work.alpha.real()).real,
                       scalar_of(type, work.beta.real()).real};
  const std::size_t wanted = backend_.target().resident_threads / 2;
  const std::size_t row_groups = divide_up(rows, own_rows);
  const bool is_transposed = job.a.across == 1;
  const std::size_t least_lanes = is_transposed ? std::min(std::bit_ceil(job.terms), sector_lanes) : 1;
  const std::size_t most_lanes =
      is_transposed ? threads : divide_up(threads, std::min(std::bit_ceil(row_groups), warp));
  const std::size_t useful_lanes = std::bit_floor(std::min(wanted / row_groups, job.terms / 2));
  job.term_lanes = std::min(std::max(useful_lanes, least_lanes), most_lanes);
  const std::size_t blocks = divide_up(row_groups, threads / job.term_lanes);
  // Parts take a second kernel, which a short sum does not repay.
  const std::size_t most_parts = job.terms / (least_terms * job.term_lanes);
  job.parts = most_parts < 8 ? 1 : std::clamp<std::size_t>(wanted / (blocks * threads), 1, most_parts);

  const Routine routine = Routine("thin_product", {"jobs.h", "thin_product.h"})
                              .define("tatu_real", type)
                              .define("tatu_word", unsigned_type(type))
                              .define("TATU_ROWS", own_rows)
                              .define("TATU_COLS", cols)
                              .define("TATU_AHEAD", cols <= always_thin ? 4 : 2)
                              .of_points(rows * job.terms);
  if (job.parts == 1) {
    backend_.launch(routine, blocks, {a.block.handle, b.block.handle, work.c.handle}, job);
    return true;
  }
  const Array parts(backend_, type, rows * cols, job.parts);
  job.c = layout_of({Block::packed(backend_, type, nullptr, work.c.rows, work.c.cols)}, is_flipped);
  job.alpha = scalar_of(type, 1).real;
  job.beta = 0;
  backend_.launch(routine, blocks * job.parts, {a.block.handle, b.block.handle, parts.handle}, job);
  const Expression sums = reduce_axes(
      Reducer::sum, graph::reshaped(parts.values(), {work.c.rows, work.c.cols, job.parts}), along_slices);
  finish_multiplication(work, is_symmetric ? mirrored(sums, false) : sums);
  return true;
}

}  // namespace tatu::detail
