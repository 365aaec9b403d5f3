// Judges the factors of a product, and splits them into halves.

#pragma once

#include <cuda_fp16.h>

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "layout.cuh"

namespace tatu::detail::cuda {

constexpr uint32_t split_threads = 256;
// A thread takes groups of 8 terms, whose halves fill 16 bytes.
constexpr uint32_t group_terms = 8;
constexpr uint32_t line_groups = chunk_terms / group_terms;
// Once scaled, so 2^-8 to 2^-9 of the line's peak.
constexpr float faint_below = 64;

// Over each set of `lanes` neighbours.
template <uint32_t lanes, class T, class Merge>
__device__ T merged(T value, Merge merge) {
  for (uint32_t distance = 1; distance < lanes; distance *= 2)
    value = merge(value, __shfl_xor_sync(all_lanes, value, distance));
  return value;
}

template <uint32_t lanes, class T>
__device__ T sum_of(T value) {
  return merged<lanes>(value, [](T a, T b) { return a + b; });
}

template <uint32_t lanes, class T>
__device__ T max_of(T value) {
  return merged<lanes>(value, [](T a, T b) { return max(a, b); });
}

// The two factors of one term of a sampled sum.
__device__ inline float2 factors_of(const TensorJob& job, uint32_t sample, uint64_t term) {
  const auto element = [&](const SplitFactor& factor, uint64_t place) {
    const uint64_t line = place * (factor.lines - 1) / (sampled_sums - 1);
    return factor.elements[line * factor.line_stride + term * factor.term_stride];
  };
  return {element(job.a, sample), element(job.b, 3 * sample % sampled_sums)};
}

// Each warp looks at one element of the result, and each lane at a run of its terms. Sums with few terms
// that count are refused here only to spare the passes below. A float sum loses less than the halves do if
// it stays small for most of its way, so those are refused too whose neighbouring terms cancel, or whose
// last terms dominate.
__device__ inline void sample_sums(const TensorJob& job) {
  constexpr uint32_t run = least_terms / 32;
  static_assert(split_threads == 32 * sampled_sums);
  const uint32_t warp = threadIdx.x / 32;
  const uint64_t lane = threadIdx.x % 32;
  const uint64_t first = lane == 31 ? job.terms - run : lane * (job.terms / run) / 32 * run;

  double terms[run];
  double sum = 0;
  double magnitudes = 0;
  double squares = 0;
  double peak = 0;
  bool is_whole = true;
  for (uint32_t k = 0; k < run; ++k) {
    const auto [a, b] = factors_of(job, warp, first + k);
    is_whole &= (a == rintf(a)) & (b == rintf(b));
    terms[k] = double{a} * b;
    sum += terms[k];
    magnitudes += fabs(terms[k]);
    squares += terms[k] * terms[k];
    peak = max(peak, fabs(terms[k]));
  }
  peak = max_of<32>(peak);
  uint32_t strong = 0;
  for (const double term : terms) strong += fabs(term) > 0x1p-18 * peak;

  const bool is_dense = sum_of<32>(strong) >= least_terms / 16;
  const bool does_grow = 4 * sum_of<32>(sum * sum) >= sum_of<32>(squares);
  // A sum of random signs comes to about the mean magnitude times the root of the count.
  const double mean = sum_of<32>(lane == 31 ? 0 : magnitudes) / (least_terms - run);
  const bool does_end_dominate = lane == 31 && magnitudes > 8 * mean * sqrtf(job.terms);
  const bool is_refused = __syncthreads_or(!is_dense || !does_grow || does_end_dominate);
  is_whole = __syncthreads_and(is_whole);
  if (threadIdx.x != 0) return;
  job.verdict->is_sample_refused = is_refused;
  job.verdict->is_sample_whole = is_whole;
  job.verdict->most_faint[0] = job.verdict->most_faint[1] = 0;
}

// Short runs cannot show that terms cancel over a long period. So a block follows one whole sum, a
// stretch to each thread, and compares the mean square of its running value with that of a random walk.
__device__ inline void follow_sum(const TensorJob& job, uint32_t sample) {
  const uint64_t terms = job.terms;
  const uint64_t first = threadIdx.x * terms / split_threads;
  const uint32_t count = (threadIdx.x + 1) * terms / split_threads - first;
  double running = 0;
  double sum_of_running = 0;
  double squares_of_running = 0;
  double squares = 0;
#pragma unroll 16
  for (uint32_t k = 0; k < count; ++k) {
    const auto [a, b] = factors_of(job, sample, first + k);
    const double term = double{a} * b;
    running += term;
    sum_of_running += running;
    squares_of_running += running * running;
    squares += term * term;
  }
  using Scan = cub::BlockScan<double, split_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  using Sum = cub::BlockReduce<double, split_threads>;
  __shared__ Scan::TempStorage for_scan;
  __shared__ Sum::TempStorage for_sums[2];
  double before = 0;
  Scan(for_scan).ExclusiveSum(running, before);
  const double strayed =
      Sum(for_sums[0]).Sum(squares_of_running + before * (2 * sum_of_running + count * before));
  const double of_random_walk = Sum(for_sums[1]).Sum(squares) * terms / 2;
  if (threadIdx.x == 0)
    job.verdict->straying[sample] = of_random_walk > 0 ? fmin(strayed / of_random_walk, 100.0) : 1;
}

constexpr uint32_t sampling_blocks = sampled_sums + 1;

// The first blocks sample, and the others clear what the next two kernels add to.
__global__ void __launch_bounds__(split_threads) begin_split(const __grid_constant__ TensorJob job) {
  if (blockIdx.x < sampled_sums) return follow_sum(job, blockIdx.x);
  if (blockIdx.x == sampled_sums) return sample_sums(job);
  const uint32_t line = (blockIdx.x - sampling_blocks) * split_threads + threadIdx.x;
  for (const SplitFactor* factor : {&job.a, &job.b}) {
    if (line < factor->tiles * tile_lines) factor->peaks[line] = factor->faint_counts[line] = 0;
  }
}

// The floats of a panel, which a block reads in the order of memory whichever way the factor lies.
class Source {
 public:
  // Those of A come first.
  __device__ Source(const TensorJob& job, uint32_t index)
      : side(index >= job.a.tiles * job.chunks), factor(side == 0 ? job.a : job.b) {
    __shared__ float shared[tile_lines][chunk_terms + 1];
    elements_ = shared;
    index -= side * job.a.tiles * job.chunks;
    const bool is_along_terms = factor.term_stride == 1;
    tile = is_along_terms ? index / job.chunks : index % factor.tiles;
    chunk = is_along_terms ? index % job.chunks : index / factor.tiles;
    terms = min(job.terms - min(job.terms, chunk * chunk_terms), chunk_terms);
    if (is_along_terms) {
      load<split_threads / chunk_terms, 0>(threadIdx.x / chunk_terms, threadIdx.x % chunk_terms);
    } else {
      load<0, split_threads / tile_lines>(threadIdx.x % tile_lines, threadIdx.x / tile_lines);
    }
    __syncthreads();
  }

  // Calls `visit(line in the tile, group in the line, its elements)` for this thread's groups.
  template <class Visit>
  __device__ void for_each_group(Visit visit) const {
    const uint32_t group = threadIdx.x % line_groups;
#pragma unroll
    for (uint32_t first = 0; first < tile_lines; first += split_threads / line_groups) {
      const uint32_t line = first + threadIdx.x / line_groups;
      visit(line, group, &elements_[line][group * group_terms]);
    }
  }

  uint32_t side;
  const SplitFactor& factor;
  uint32_t tile;
  uint32_t chunk;
  uint32_t terms;  // The rest are zeros, as are lines past the last.

 private:
  template <uint32_t line_step, uint32_t term_step>
  __device__ void load(uint32_t line, uint32_t term) {
    constexpr uint32_t count = tile_lines * chunk_terms / split_threads;
    const uint32_t lines = factor.lines - tile * tile_lines;
    const float* const first = factor.elements + (tile * tile_lines + line) * factor.line_stride +
                               (chunk * chunk_terms + term) * factor.term_stride;
    const uint64_t step = line_step * factor.line_stride + term_step * factor.term_stride;
    float loaded[count];
    if (lines >= tile_lines && terms == chunk_terms) {
      for (uint32_t k = 0; k < count; ++k) loaded[k] = __ldg(first + k * step);
    } else {
      for (uint32_t k = 0; k < count; ++k)
        loaded[k] =
            line + k * line_step < lines && term + k * term_step < terms ? __ldg(first + k * step) : 0;
    }
    for (uint32_t k = 0; k < count; ++k) elements_[line + k * line_step][term + k * term_step] = loaded[k];
  }

  float (*elements_)[chunk_terms + 1];
};

// Compared as bits, NaN is the largest.
__global__ void __launch_bounds__(split_threads) find_peaks(const __grid_constant__ TensorJob job) {
  if (job.verdict->is_sample_refused) return;
  const Source source(job, blockIdx.x);
  source.for_each_group([&](uint32_t line, uint32_t group, const float* elements) {
    uint32_t peak = 0;
    for (uint32_t k = 0; k < group_terms; ++k) peak = max(peak, __float_as_uint(elements[k]) & 0x7FFFFFFF);
    peak = max_of<line_groups>(peak);
    if (group == 0) atomicMax(&source.factor.peaks[source.tile * tile_lines + line], peak);
  });
}

// Whole numbers past 2048 need their low halves, so their products are not exact where those of floats may
// be. Past 2^26 the sums are too large to be exact in floats either.
__device__ inline bool can_split(float peak, bool is_whole) {
  return isfinite(peak) && !(is_whole && peak > 2048 && peak < 0x1p26F);
}

// Goes backwards, to start with what `find_peaks` left in the cache.
__global__ void __launch_bounds__(split_threads) write_halves(const __grid_constant__ TensorJob job) {
  const Verdict so_far = *job.verdict;
  if (so_far.is_sample_refused) return;
  const Source source(job, gridDim.x - 1 - blockIdx.x);
  const SplitFactor& factor = source.factor;
  auto* const panel = reinterpret_cast<uint4*>(panel_of(factor, source.tile, source.chunk, job.chunks));
  uint32_t most_faint = 0;
  source.for_each_group([&](uint32_t line, uint32_t group, const float* elements) {
    const uint32_t peak = __ldg(&factor.peaks[source.tile * tile_lines + line]);
    const float scale = power_of_two(shift_for(peak));
    alignas(uint4) __half2 high[group_terms / 2];
    alignas(uint4) __half2 low[group_terms / 2];
    uint32_t strong = 0;
    for (uint32_t k = 0; k < group_terms / 2; ++k) {
      const float x = elements[2 * k] * scale;
      const float y = elements[2 * k + 1] * scale;
      high[k] = __floats2half2_rn(x, y);
      low[k] = __floats2half2_rn(x - __low2float(high[k]), y - __high2float(high[k]));
      strong += (fabsf(x) >= faint_below) + (fabsf(y) >= faint_below);
    }
    // Tensor cores read the pieces of a line in this order, which spreads eight lines over all banks.
    uint4* const pieces = panel + line * 2 * line_groups;
    pieces[group ^ (line % 8)] = *reinterpret_cast<const uint4*>(high);
    pieces[(line_groups + group) ^ (line % 8)] = *reinterpret_cast<const uint4*>(low);

    // A line that cannot be split counts as all faint, and a line of zeros, which is exact, as none.
    strong = sum_of<line_groups>(strong);
    const uint32_t faint =
        source.terms - (can_split(__uint_as_float(peak), so_far.is_sample_whole) ? strong : 0);
    if (group == 0 && peak != 0 && faint != 0) {
      const uint32_t before = atomicAdd(&factor.faint_counts[source.tile * tile_lines + line], faint);
      most_faint = max(most_faint, before + faint);
    }
  });
  most_faint = max_of<32>(most_faint);
  uint32_t* const record = &job.verdict->most_faint[source.side];
  if (threadIdx.x % 32 == 0 && most_faint != 0 && most_faint > __ldcg(record)) atomicMax(record, most_faint);
}

}  // namespace tatu::detail::cuda
