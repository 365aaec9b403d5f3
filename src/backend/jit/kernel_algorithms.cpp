#include "backend/jit/kernel_algorithms.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/rounding.hpp"

namespace tatu::detail {
namespace {

std::size_t parts_of(ElementType type) { return is_complex(type) ? 2 : 1; }
std::size_t exponents_of(ElementType type, Reducer reducer) {
  return reducer == Reducer::product && !is_integer(type) ? 1 : 0;
}

// Sets up scan_partial.h. By default it adds counts.
Routine scanning(Routine routine, ElementType type = ElementType::u32, ElementType wide = ElementType::u32,
                 Reducer reducer = Reducer::sum) {
  routine.define("tatu_part", is_integer(type) ? unsigned_type(type) : part_type(type))
      .define("tatu_wide", wide)
      .define("TATU_PARTS", parts_of(type))
      .define("TATU_IS_PRODUCT", reducer == Reducer::product ? 1 : 0)
      .define("TATU_IS_SCALED", exponents_of(type, reducer));
  return routine;
}

/// The keys and their places, which a sort moves to and fro between its results and spare memory.
class Passes {
 public:
  Passes(const Block& sorted, const Block& places, std::size_t count)
      : spare_keys_(*sorted.backend, count > 1 ? sorted.span() * size_of(sorted.type) : 0),
        spare_places_(*sorted.backend, count > 1 ? places.span() * size_of(places.type) : 0),
        from_{spare_keys_.handle(), spare_places_.handle()},
        to_{sorted.handle, places.handle} {
    if (count % 2 == 0) next();  // The last must end in the results.
  }

  [[nodiscard]] const std::array<Handle, 2>& from() const { return from_; }
  [[nodiscard]] const std::array<Handle, 2>& to() const { return to_; }
  void next() { std::swap(from_, to_); }

 private:
  Buffer spare_keys_;
  Buffer spare_places_;
  std::array<Handle, 2> from_;
  std::array<Handle, 2> to_;
};

}  // namespace

std::size_t KernelAlgorithms::most_items(std::size_t item_bytes, std::size_t other_bytes) const {
  const std::size_t per_thread = shared_room() / backend_.block_threads();
  const std::size_t items = (per_thread - other_bytes) / item_bytes;
  // More would take too many registers, and a processor's driver would spend seconds compiling them.
  return std::min<std::size_t>((items - 1) | 1, backend_.device().is_gpu ? 23 : 5);
}

void KernelAlgorithms::sort(const Block& source, const Block& sorted, const Block& places) {
  const std::size_t threads = backend_.block_threads();
  // With places, so many would leave registers for too few threads.
  const std::size_t most =
      std::min<std::size_t>(most_items(size_of(source.type), 0), places.is_empty() ? SIZE_MAX : 13);
  // Short columns share a block, and take the number of keys to a thread that wastes least.
  const auto lanes_for = [&](std::size_t items) { return std::bit_ceil(divide_up(source.rows, items)); };
  const std::size_t fewer = most * 2 / 3 | 1;
  const bool takes_fewer = lanes_for(fewer) <= threads && lanes_for(fewer) * fewer < lanes_for(most) * most;
  const std::size_t items = takes_fewer ? fewer : most;
  const auto routine = [&](std::string_view name) {
    return Routine(name, {"jobs.h", "sort_key.h", "merge_sort.h"})
        .define("tatu_key", unsigned_type(source.type))
        .define("tatu_place", place_type(source.rows))
        .define("TATU_HAS_PLACES", places.is_empty() ? 0 : 1)
        .define("TATU_ITEMS", items);
  };
  tatu_sort_job job{key_code_of(source.type, !places.is_empty()),
                    source.offset,
                    source.rows,
                    source.cols,
                    divide_up(source.rows, items * threads),
                    std::min(lanes_for(items), threads),
                    1,
                    0};
  // A pass for each byte costs about as much as one and a half merges.
  const auto merges = static_cast<std::size_t>(std::bit_width(job.pieces - 1));
  if (2 * merges > 3 * size_of(source.type) && source.span() <= INT32_MAX && has_room_for_digits())
    return sort_by_digits(source, sorted, places);

  const std::size_t pieces = job.pieces * job.cols;
  Passes passes(sorted, places, 1 + merges);
  const Buffer splits(backend_, merges != 0 ? pieces * sizeof(uword) : 0);
  const auto& from = passes.from();
  const auto& to = passes.to();
  job.is_last = merges == 0 ? 1 : 0;
  backend_.launch(routine("sort_pieces"), divide_up(pieces * job.lanes, threads),
                  {source.handle, to[0], to[1]}, job);
  if (merges == 0) return;
  const Routine split = routine("split_runs");
  const Routine merge = routine("merge_runs");
  for (; job.width < job.pieces; job.width *= 2) {
    passes.next();
    job.is_last = 2 * job.width >= job.pieces ? 1 : 0;
    backend_.launch(split, divide_up(pieces, threads), {from[0], splits.handle()}, job);
    backend_.launch(merge, pieces, {from[0], from[1], splits.handle(), to[0], to[1]}, job);
  }
}

std::size_t KernelAlgorithms::digit_count_bytes() const {
  return (divide_up(backend_.block_threads(), warp) + 2) * TATU_DIGITS * sizeof(u32);
}

void KernelAlgorithms::sort_by_digits(const Block& source, const Block& sorted, const Block& places) {
  const std::size_t threads = backend_.block_threads();
  const std::size_t key_bytes = size_of(source.type);
  const std::size_t items = std::min<std::size_t>(most_items(key_bytes, digit_count_bytes() / threads),
                                                  places.is_empty() ? 19 : 15);
  const auto routine = [&](std::string_view name) {
    return scanning({name, {"jobs.h", "sort_key.h", "scan_partial.h", "radix_sort.h"}})
        .define("tatu_key", unsigned_type(source.type))
        .define("TATU_HAS_PLACES", places.is_empty() ? 0 : 1)
        .define("TATU_ITEMS", items);
  };
  const Routine count = routine("count_digits");
  const Routine place = routine("place_by_digit");
  tatu_radix_job job{key_code_of(source.type, !places.is_empty()), source.offset, source.rows,
                     divide_up(source.rows, items * threads), 0};
  const uword tiles = job.tiles * source.cols;
  const Buffer counts(backend_, tiles * TATU_DIGITS * sizeof(u32));
  const Block sums = Block::packed(backend_, ElementType::u32, counts.handle(), tiles * TATU_DIGITS, 1);
  for (Passes passes(sorted, places, key_bytes); job.shift < 8 * key_bytes; job.shift += 8, passes.next()) {
    const Handle keys = job.shift == 0 ? source.handle : passes.from()[0];
    backend_.launch(count, tiles, {keys, sums.handle}, job);
    scan(sums, Reducer::sum, false, sums);
    backend_.launch(place, tiles, {keys, passes.from()[1], sums.handle, passes.to()[0], passes.to()[1]}, job);
    job.offset = 0;
  }
}

bool KernelAlgorithms::try_select(const Block& source, std::span<const uword> ranks, const Block& pairs) {
  // A column must be long enough to employ a block, and not so long that most of the device stays idle.
  const uword blocks = source.cols * ranks.size();
  const uword longest = std::min<uword>(std::max<uword>(blocks, 8) * 4096, INT32_MAX);
  if (ranks.size() > TATU_MOST_RANKS || source.rows <= 512 || source.rows > longest) return false;
  if (shared_room() < 12 << 10) return false;  // For its bins.
  const tatu_key_code code = key_code_of(source.type, false);
  const Bits infinity = scalar_of(is_real(source.type) ? source.type : ElementType::f64,
                                  std::numeric_limits<double>::infinity())
                            .real;
  tatu_select_job job{code,         source.offset,
                      source.rows,  is_real(source.type) ? infinity ^ code.if_clear : ~Bits{0},
                      ranks.size(), {}};
  std::ranges::copy(ranks, job.ranks);
  backend_.launch(scanning({"radix_select", {"jobs.h", "sort_key.h", "scan_partial.h", "radix_select.h"}})
                      .define("tatu_key", unsigned_type(source.type)),
                  blocks, {source.handle, pairs.handle}, job);
  return true;
}

void KernelAlgorithms::scan(const Block& source, Reducer reducer, bool is_across, const Block& target) {
  const ElementType type = source.type;
  const ElementType wide = is_integer(type) ? integer_type(std::max<std::size_t>(size_of(type), 4), false)
                                            : (backend_.has_doubles() ? ElementType::f64 : ElementType::f32);
  const std::size_t threads = backend_.block_threads();
  const auto routine_named = [&](std::string_view name) {
    return scanning({name, {"jobs.h", "scan_partial.h", "scan.h"}}, type, wide, reducer);
  };
  tatu_scan_job job{source.offset, source.rows, source.cols, 0, 0};
  if (is_across) {
    return backend_.launch(routine_named("scan_across"), divide_up(source.rows, threads),
                           {source.handle, target.handle}, job);
  }
  const std::size_t partial_bytes = size_of(wide) * (parts_of(type) + exponents_of(type, reducer));
  const std::size_t items = most_items(size_of(type), partial_bytes);
  const Routine routine = routine_named("scan_down").define("TATU_ITEMS", items);
  job.tiles = divide_up(source.span(), items * threads);
  const std::size_t groups = job.tiles / threads;
  const Buffer board(backend_, (job.tiles + groups) * 2 * partial_bytes);
  const auto launch = [&](std::size_t blocks, tatu_size stages) {
    job.stages = stages;
    if (blocks != 0) backend_.launch(routine, blocks, {source.handle, target.handle, board.handle()}, job);
  };
  if (job.tiles > 1 && backend_.target().starts_blocks_in_order) {
    backend_.clear(board.handle(), board.bytes());
    return launch(job.tiles, TATU_STAGE_TILES | TATU_STAGE_GROUPS | TATU_STAGE_RESULTS);
  }
  launch(job.tiles - 1, TATU_STAGE_TILES);
  launch(groups, TATU_STAGE_GROUPS);
  launch(job.tiles, TATU_STAGE_RESULTS);
}

Buffer KernelAlgorithms::find(const Block& flags) {
  const Routine routine = scanning({"compact", {"jobs.h", "scan_partial.h", "compact.h"}});
  const uword tiles = divide_up(flags.span(), backend_.block_threads() * TATU_FLAGS_PER_THREAD);
  const Buffer counts(backend_, tiles * sizeof(uword));
  backend_.launch(routine, tiles, {flags.handle, counts.handle(), nullptr},
                  tatu_compact_job{flags.span(), 1});
  const Block column = Block::packed(backend_, ElementType::u64, counts.handle(), tiles, 1);
  if (tiles > 1) scan(column, Reducer::sum, false, column);
  uword total = 0;
  backend_.download(&total, column.from(tiles - 1, 0).address(), sizeof(total));
  Buffer indices(backend_, total * sizeof(uword));
  if (total != 0) {
    backend_.launch(routine, tiles, {flags.handle, counts.handle(), indices.handle()},
                    tatu_compact_job{flags.span(), 0});
  }
  return indices;
}

void KernelAlgorithms::histogram(const Block& values, const Block& edges, bool are_centres,
                                 const Block& counts) {
  // A block's own counts pay once it has more elements than bins. They have 32 bits.
  const uword bins = edges.span();
  const uword least_share = std::max<uword>(bins, backend_.block_threads());
  const uword room = std::min<uword>(bins <= 2048 ? 2048 : SIZE_MAX, shared_room() / sizeof(u32));
  const bool is_shared = bins <= room && values.rows >= least_share;
  const uword to_fill = backend_.target().resident_threads / backend_.block_threads() / values.cols;
  const uword parts =
      std::max<uword>(std::min(to_fill, values.rows / (16 * least_share)), divide_up(values.rows, INT32_MAX));
  const uword flat_threads = std::min<uword>(values.span(), 4 * backend_.target().resident_threads);
  backend_.launch(Routine("histogram", {"jobs.h", "bins.h", "histogram.h"})
                      .define("tatu_value", values.type)
                      .define("tatu_gap", is_integer(values.type) ? unsigned_type(values.type) : values.type)
                      .define("TATU_SHARED_BINS", is_shared ? room : 0),
                  is_shared ? parts * values.cols : divide_up(flat_threads, backend_.block_threads()),
                  {values.handle, edges.handle, counts.handle},
                  tatu_histogram_job{values.offset, values.rows, values.cols, edges.offset, bins,
                                     are_centres ? 1U : 0U, parts});
}

void KernelAlgorithms::cluster(const Clustering& job) {
  Routine routine(job.name(), {"clustering.h", "kmeans.h", "thread_kmeans.h"});
  // A thread with several points loads each mean once for them all, but then few points leave the device
  // idle.
  const bool is_plenty = job.sizes.points >= backend_.target().resident_threads / 2;
  const uword group = job.step == ClusteringStep::find_nearest && is_plenty ? 4 : 1;
  routine.define("TATU_BITS", 8 * size_of(job.type))
      .define("TATU_SCALAR", job.type)
      .define("TATU_SEARCH_GROUP", group)
      .define("TATU_SEARCH_MEANS", 4)
      .define("TATU_INDEPENDENT", "");
  const std::array<uword, 3> tasks_per_piece = {TATU_TILE_POINTS / group, 1, job.sizes.dims};
  tatu_clustering sizes = job.sizes;
  sizes.tasks = job.pieces() * tasks_per_piece[static_cast<std::size_t>(job.step)];
  const std::size_t blocks = divide_up(sizes.tasks, backend_.block_threads());
  if (job.step == ClusteringStep::tally_members)
    return backend_.launch(routine, blocks, {job.labels, job.results}, sizes);
  backend_.launch(routine, blocks, {job.points, job.means, job.labels, job.results}, sizes);
}

}  // namespace tatu::detail
