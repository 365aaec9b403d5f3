#include "backends/cuda/tensor_product.hpp"

#include <algorithm>
#include <new>
#include <numeric>
#include <optional>

#include "backend/trace.hpp"
#include "backends/cuda/tensor_job.hpp"
#include "core/rounding.hpp"

namespace tatu::detail::cuda {
namespace {

constexpr uword tile_elements = uword{tile_lines} * tile_lines;

std::uint32_t count_of_parts(uword size, uword part) {
  return static_cast<std::uint32_t>(divide_up(size, part));
}

// Of the kernels that multiply, in the time that a multiprocessor takes for a chunk.
uword steps_for(const TensorJob& job, uword stretches, uword multiprocessors) {
  constexpr uword task_end = 4;
  constexpr uword launch = 8;
  constexpr uword tiles_added_in_a_step = 8;
  const uword tasks = job.tiles * stretches;
  return divide_up(tasks, multiprocessors) * (divide_up(job.chunks, stretches) + task_end) +
         (stretches == 1 ? 0 : launch + tasks / tiles_added_in_a_step);
}

std::uint32_t quickest_stretches(const TensorJob& job, uword multiprocessors) {
  // With many tiles there is little to gain, and the stretches' sums would take much memory.
  const uword most = std::min<uword>(job.chunks / 4, 4 * multiprocessors / job.tiles);
  std::uint32_t best = 1;
  for (std::uint32_t stretches = 2; stretches <= most; ++stretches) {
    if (steps_for(job, stretches, multiprocessors) < steps_for(job, best, multiprocessors)) best = stretches;
  }
  return best;
}

uword split_lines(const TensorJob& job) {
  return uword{job.a.tiles + (job.is_symmetric ? 0 : job.b.tiles)} * tile_lines;
}

// The times are in microseconds, and fitted to an H200. The margin covers the H100's slower memory.
bool is_clearly_quicker(const TensorJob& job, uword multiprocessors) {
  const double terms = job.terms;
  const double share = job.is_symmetric && job.a.lines >= least_rank_update ? 0.55 : 1;
  const double cublas = 10 + share * terms * job.a.lines * job.b.lines / 25e6;
  const double sampling = terms / 1e3;
  const double split = 30 + sampling + terms * static_cast<double>(split_lines(job)) / 23e4;
  const double product = 0.5 * static_cast<double>(steps_for(job, job.stretches, multiprocessors));
  return cublas > 1.2 * (split + product);
}

SplitFactor split_factor_of(const Factor& factor, bool is_right) {
  const auto [down, across] = factor.strides();
  const uword lines = is_right ? factor.cols() : factor.rows();
  return {.elements = factor.block.pointer<float>(),
          .line_stride = is_right ? across : down,
          .term_stride = is_right ? down : across,
          .lines = static_cast<std::uint32_t>(lines),
          .tiles = count_of_parts(lines, tile_lines)};
}

// All but its workspace.
TensorJob job_of(const Multiplication& work, bool is_symmetric, uword multiprocessors) {
  TensorJob job{.a = split_factor_of(work.a, false),
                .b = split_factor_of(work.b, true),
                .is_symmetric = is_symmetric,
                .terms = static_cast<std::uint32_t>(work.a.cols()),
                .chunks = 2 * count_of_parts(work.a.cols(), 2 * chunk_terms),
                .c = work.c.pointer<float>(),
                .c_pitch = work.c.pitch,
                .alpha = narrowed<float>(work.alpha),
                .beta = narrowed<float>(work.beta)};
  job.tiles = is_symmetric ? job.a.tiles * (job.a.tiles + 1) / 2 : job.a.tiles * job.b.tiles;
  job.stretches = quickest_stretches(job, multiprocessors);
  return job;
}

// Takes a job's workspace from the pool, and points the job at it.
std::optional<Buffer> workspace_for(TensorJob& job, Backend& backend) {
  const uword line_words = uword{job.chunks} * chunk_terms + 2;
  const uword sums = job.stretches == 1 ? 0 : tile_elements * job.a.tiles * job.b.tiles * job.stretches;
  std::optional<Buffer> workspace;
  try {
    workspace.emplace(backend, (split_lines(job) * line_words + sums) * sizeof(float) + sizeof(Verdict));
  } catch (const std::bad_alloc&) {
    return std::nullopt;
  }
  auto* next = static_cast<std::uint32_t*>(workspace->handle());
  const auto take = [&](uword words) { return std::exchange(next, next + words); };
  const auto place = [&](SplitFactor& factor) {
    const uword count = uword{factor.tiles} * tile_lines;
    factor.halves = take(count * job.chunks * chunk_terms);
    factor.peaks = take(count);
    factor.faint_counts = take(count);
  };
  place(job.a);
  if (job.is_symmetric) {
    job.b = job.a;
  } else {
    place(job.b);
  }
  job.stretch_sums = reinterpret_cast<float*>(take(sums));
  job.verdict = reinterpret_cast<Verdict*>(next);
  return workspace;
}

// A sum that stays near 0 loses little in SGEMM, while the tensor cores' truncations may all lean one way.
bool do_sums_stray(const Verdict& verdict) {
  constexpr float least_mean = 0.2F;  // One product of random signs in about 10^4 has less.
  const auto& samples = verdict.straying;
  return std::reduce(std::begin(samples), std::end(samples)) >= least_mean * sampled_sums &&
         std::ranges::count_if(samples, [](float one) { return one < least_mean / 10; }) < 2;
}

// Whether in every sum an eighth of the terms have no faint factor. Then what small elements lose to the
// halves' narrow range does not show, and no sum is a copy of one element, which would have to be exact.
bool is_accepted(const TensorJob& job, Backend& backend) {
  Verdict verdict{};
  backend.download(&verdict, {job.verdict}, sizeof(verdict));
  const uword faint = uword{verdict.most_faint[0]} + verdict.most_faint[job.is_symmetric ? 0 : 1];
  return do_sums_stray(verdict) && verdict.is_sample_refused == 0 && faint <= job.terms - job.terms / 8;
}

}  // namespace

TensorProduct::TensorProduct(Backend& backend) {
  backend.with_queue([&](void*) { multiprocessors_ = tensor_multiprocessors(); });
}

bool TensorProduct::try_multiply(const Multiplication& work, bool is_symmetric) const {
  // With none smaller than a tile, no size that fits in memory overflows the job's 32 bits.
  if (multiprocessors_ == 0 || work.c.type != ElementType::f32 || work.slices != 1 ||
      std::min(work.c.rows, work.c.cols) < tile_lines || work.a.cols() < least_terms)
    return false;
  TensorJob job = job_of(work, is_symmetric, multiprocessors_);
  if (!is_clearly_quicker(job, multiprocessors_)) return false;
  Backend& backend = *work.c.backend;
  const std::optional<Buffer> workspace = workspace_for(job, backend);
  if (!workspace) return false;

  trace::record(trace::Event::kernel, backend, std::string("split into halves"),
                [&] { backend.with_queue([&](void* stream) { queue_split(job, stream); }); });
  if (!is_accepted(job, backend)) return false;
  trace::record(trace::Event::library, backend, std::string("product on tensor cores"), [&] {
    backend.with_queue([&](void* stream) { queue_product(job, multiprocessors_, stream); });
  });
  return true;
}

}  // namespace tatu::detail::cuda
