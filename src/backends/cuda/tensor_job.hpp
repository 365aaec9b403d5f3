// What the kernels of the float product on tensor cores take.
//
// Each line (a row of A, a column of B) is scaled by a power of two, and each element is split into two
// halves, high + low. Three products of halves then give a term to about 22 bits, where a float has 24. In a
// long sum that is less than what float additions lose, and the `Verdict` says whether the sums are such.

#pragma once

#include <cstdint>

namespace tatu::detail::cuda {

/// The rows and columns of the result that one block computes.
inline constexpr std::uint32_t tile_lines = 128;
/// The terms that a tensor core sums by itself.
inline constexpr std::uint32_t chunk_terms = 32;
/// Shorter sums lose too little in floats.
inline constexpr std::uint32_t least_terms = 512;

struct SplitFactor {
  const float* elements{};
  std::uint64_t line_stride{};
  std::uint64_t term_stride{};
  std::uint32_t lines{};
  std::uint32_t tiles{};
  /// For each line of whole tiles, the bits of its largest magnitude.
  std::uint32_t* peaks{};
  /// Likewise, how many of its elements are far below that.
  std::uint32_t* faint_counts{};
  /// Tile by tile and chunk by chunk, as shared memory will hold them, in as many bytes as floats take.
  void* halves{};
};

inline constexpr std::uint32_t sampled_sums = 8;

struct Verdict {
  std::uint32_t is_sample_refused{};
  std::uint32_t is_sample_whole{};
  /// In any line of A, and of B.
  std::uint32_t most_faint[2]{};
  /// How far each sampled sum strays from 0 on its way, where terms of random signs give 1 on average.
  float straying[sampled_sums]{};
};

struct TensorJob {
  SplitFactor a{};
  SplitFactor b{};  ///< The same as `a` if the result is symmetric.
  bool is_symmetric{};
  std::uint32_t terms{};
  std::uint32_t chunks{};     ///< Even, since they are multiplied in pairs.
  std::uint32_t tiles{};      ///< Of the result, or of its lower triangle.
  std::uint32_t stretches{};  ///< Into which each sum is cut, to occupy the card.
  float* stretch_sums{};      ///< A matrix of whole tiles for each, if there are several.
  Verdict* verdict{};
  float* c{};
  std::uint64_t c_pitch{};
  float alpha{};
  float beta{};
};

/// Of the current card, or 0 if the kernels do not suit it.
std::uint32_t tensor_multiprocessors();
/// Queues the work that sets the verdict and, unless that refuses, the halves.
void queue_split(const TensorJob& job, void* stream);
void queue_product(const TensorJob& job, std::uint32_t multiprocessors, void* stream);

}  // namespace tatu::detail::cuda
