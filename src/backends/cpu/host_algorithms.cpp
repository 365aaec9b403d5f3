#include "backends/cpu/host_algorithms.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <numeric>
#include <vector>

#include "backend/registry.hpp"
#include "backend/trace.hpp"
#include "backends/cpu/highway.hpp"
#include "backends/cpu/parallel.hpp"
#include "backends/cpu/scratch.hpp"
#include "core/rounding.hpp"

namespace tatu::detail::cpu {
namespace {

#define TATU_FN static
#define TATU_GLOBAL
template <class tatu_key>
struct Keys {
#include "kernels/sort_key.h"
};

template <class tatu_value>
struct Bins {
  using tatu_gap = typename std::conditional_t<std::is_integral_v<tatu_value>, std::make_unsigned<tatu_value>,
                                               std::type_identity<tatu_value>>::type;
#include "kernels/bins.h"
};
#undef TATU_FN
#undef TATU_GLOBAL

template <class Work>
void traced(const char* name, const Block& source, const Work& work) {
  trace::record(
      trace::Event::kernel, *source.backend,
      [&] { return std::string(name) + " on " + std::to_string(source.span()) + " elements"; }, work);
}

/// For the types of 32 or 64 bits.
template <class Function>
void with_word_type(ElementType type, const Function& function) {
  with_type(type, [&]<class T>(T zero) {
    if constexpr (sizeof(T) >= 4) function(zero);
  });
}

/// Calls `work(first, end)` on ranges of columns, where a thread pays from `least` elements on.
template <class Work>
void over_columns(const Block& block, uword least, const Work& work) {
  in_parallel(block.cols, divide_up(least, block.rows), 1, work);
}

struct alignas(16) LongWord {
  std::uint64_t lo;
  std::uint64_t hi;
};

template <class Word>
void sort_words(const Steps& steps, Word* words, uword rows, uword cols) {
  if constexpr (sizeof(Word) <= 8) {
    const ColumnSteps& network = steps.columns[sizeof(Word) / 8];
    if (rows <= network.longest_sorted) return network.sort(words, words, rows, cols);
  }
  static const auto sort = open_module("highway").function<decltype(tatu_sort_words)>("tatu_sort_words");
  for (uword col = 0; col < cols; ++col) sort(words + col * rows, rows, sizeof(Word));
}

// Up to here, counting the lesser keys beats sorting them with their places.
constexpr uword longest_ranked = 64;

template <class Key>
void sort_by_ranks(const ColumnSteps& steps, const Block& source, const Block& sorted, const Block& places) {
  const tatu_key_code code = key_code_of(source.type, true);
  const uword rows = source.rows;
  over_columns(source, 4096, [&](uword first, uword end) {
    std::array<Key, longest_ranked> keys{};
    std::array<std::uint8_t, longest_ranked> ranks{};
    for (uword start = first * rows; start < end * rows; start += rows) {
      const Key* const bits = source.pointer<Key>() + start;
      Key* const column = sorted.pointer<Key>() + start;
#pragma omp simd
      for (uword row = 0; row < rows; ++row) keys[row] = Keys<Key>::tatu_encode(bits[row], code);
      steps.rank(ranks.data(), keys.data(), rows);
      for (uword row = 0; row < rows; ++row) column[ranks[row]] = bits[row];
      for (u32 row = 0; row < rows; ++row) places.pointer<u32>()[start + ranks[row]] = row;
    }
  });
}

constexpr uword sorted_at_once = 1024;

template <class Key>
void sort_alone(const Steps& steps, const Block& source, const Block& sorted) {
  const tatu_key_code code = key_code_of(source.type, false);
  const uword rows = source.rows;
  const uword together = divide_up(sorted_at_once, rows);
  over_columns(source, 8192, [&](uword first, uword end) {
    std::array<Key, 2 * sorted_at_once> spare;
    for (; first < end; first += together) {
      const uword cols = std::min(together, end - first);
      const Key* const bits = source.from(0, first).pointer<Key>();
      Key* const keys = sorted.from(0, first).pointer<Key>();
      // In place, the load of each short column would wait for the store of the last.
      Key* const encoded = rows <= longest_ranked ? spare.data() : keys;
#pragma omp simd
      for (uword i = 0; i < rows * cols; ++i) encoded[i] = Keys<Key>::tatu_encode(bits[i], code);
      encoded == keys ? sort_words(steps, keys, rows, cols)
                      : steps.columns[sizeof(Key) / 8].sort(keys, encoded, rows, cols);
#pragma omp simd
      for (uword i = 0; i < rows * cols; ++i) keys[i] = Keys<Key>::tatu_decode(keys[i], code);
    }
  });
}

// With its row as its lower half, no key equals another.
template <class Key, class Place>
void sort_with_places(const Steps& steps, const Block& source, const Block& sorted, const Block& places) {
  constexpr bool is_short = sizeof(Key) + sizeof(Place) == 8;
  using Pair = std::conditional_t<is_short, std::uint64_t, LongWord>;
  const tatu_key_code code = key_code_of(source.type, true);
  const uword rows = source.rows;
  over_columns(source, 4096, [&](uword first, uword end) {
    const Buffer room(*source.backend, rows * sizeof(Pair));
    auto* const pairs = static_cast<Pair*>(room.handle());
    for (uword start = first * rows; start < end * rows; start += rows) {
      const Key* const bits = source.pointer<Key>() + start;
      for (uword row = 0; row < rows; ++row) {
        const std::uint64_t key = Keys<Key>::tatu_encode(bits[row], code);
        if constexpr (is_short) {
          pairs[row] = key << 32 | row;
        } else {
          pairs[row] = {row, key};
        }
      }
      sort_words(steps, pairs, rows, 1);
      Key* const keys = sorted.pointer<Key>() + start;
      Place* const origins = places.pointer<Place>() + start;
      for (uword row = 0; row < rows; ++row) {
        if constexpr (is_short) {
          keys[row] = Keys<Key>::tatu_decode(static_cast<Key>(pairs[row] >> 32), code);
          origins[row] = static_cast<Place>(pairs[row]);
        } else {
          keys[row] = Keys<Key>::tatu_decode(static_cast<Key>(pairs[row].hi), code);
          origins[row] = static_cast<Place>(pairs[row].lo);
        }
      }
    }
  });
}

template <class Key>
void sort_as(const Steps& steps, const Block& source, const Block& sorted, const Block& places) {
  if (places.is_empty()) return sort_alone<Key>(steps, source, sorted);
  if (source.rows <= longest_ranked)
    return sort_by_ranks<Key>(steps.columns[sizeof(Key) / 8], source, sorted, places);
  places.type == ElementType::u32 ? sort_with_places<Key, u32>(steps, source, sorted, places)
                                  : sort_with_places<Key, u64>(steps, source, sorted, places);
}

template <class T, Reducer reducer>
void scan_as(const Steps& steps, const Block& source, bool is_across, const Block& target) {
  using Wide =
      std::conditional_t<std::is_integral_v<T>, u64, std::conditional_t<is_cx<T>, cx_double, double>>;
  constexpr bool has_steps = reducer == Reducer::sum && std::is_floating_point_v<T>;
  const ColumnSteps& vectorised = steps.columns[sizeof(T) == 8 ? 1 : 0];
  const auto start = static_cast<Wide>(reducer == Reducer::sum ? 0 : 1);
  const auto step = [](Wide& running, const T& element) {
    reducer == Reducer::sum ? running += static_cast<Wide>(element) : running *= static_cast<Wide>(element);
    return static_cast<T>(running);
  };
  const T* const in = source.pointer<T>();
  T* const out = target.pointer<T>();
  const uword rows = source.rows;
  constexpr uword per_thread = 1 << 15;
  if (!is_across) {
    return over_columns(source, per_thread, [&](uword first, uword end) {
      if constexpr (has_steps && sizeof(T) == 4) {
        for (; rows >= 16 && first < end; ++first)
          steps.sum_floats(out + first * rows, in + first * rows, rows);
      }
      // Two columns at a time, since each step of one must wait for the last.
      for (; first + 2 <= end; first += 2) {
        Wide left = start;
        Wide right = start;
        for (uword i = first * rows, bottom = i + rows; i < bottom; ++i) {
          const T beside = in[i + rows];
          out[i] = step(left, in[i]);
          out[i + rows] = step(right, beside);
        }
      }
      Wide running = start;
      for (uword i = first * rows; i < end * rows; ++i) out[i] = step(running, in[i]);
    });
  }
  in_parallel(rows, std::max<uword>(per_thread / source.cols, 64), 16, [&](uword first, uword end) {
    constexpr uword band = 4096;
    Scratch scratch;
    auto* const running = reinterpret_cast<Wide*>(scratch.take(std::min(band, rows) * sizeof(Wide)));
    for (uword top = first; top < end; top += band) {
      const uword count = std::min(band, end - top);
      std::fill_n(running, count, start);
      if constexpr (has_steps) {
        vectorised.sum_across(out + top, in + top, running, count, source.cols, rows);
      } else {
        for (uword at = top; at < source.span(); at += rows) {
#pragma omp simd
          for (uword i = 0; i < count; ++i) out[at + i] = step(running[i], in[at + i]);
        }
      }
    }
  });
}

// Bit i is flag i, of up to 64.
std::uint64_t mask_of(const u8* flags, uword count) {
  std::uint64_t mask = 0;
  if (count < 64) {
    for (uword i = 0; i < count; ++i) mask |= std::uint64_t{flags[i]} << i;
    return mask;
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < 64; i += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, flags + i, sizeof(word));
    mask |= word * 0x0102040810204080 >> 56 << i;  // The product gathers the lowest bit of each byte.
  }
  return mask;
}

}  // namespace

void HostAlgorithms::sort(const Block& source, const Block& sorted, const Block& places) {
  traced("sort", source, [&] {
    size_of(source.type) == 4 ? sort_as<std::uint32_t>(steps_, source, sorted, places)
                              : sort_as<std::uint64_t>(steps_, source, sorted, places);
  });
}

void HostAlgorithms::scan(const Block& source, Reducer reducer, bool is_across, const Block& target) {
  // Integers wrap in the same way with a sign and without.
  const ElementType type = is_integer(source.type) ? unsigned_type(source.type) : source.type;
  traced("scan", source, [&] {
    with_any_type(type, [&]<class T>(T) {
      if constexpr (!std::is_integral_v<T> || std::is_unsigned_v<T>) {
        reducer == Reducer::sum ? scan_as<T, Reducer::sum>(steps_, source, is_across, target)
                                : scan_as<T, Reducer::product>(steps_, source, is_across, target);
      }
    });
  });
}

Buffer HostAlgorithms::find(const Block& flags) {
  Buffer indices;
  traced("find", flags, [&] {
    constexpr uword chunk = 1 << 15;
    const u8* const bytes = flags.pointer<u8>();
    const uword count = flags.span();
    std::vector<uword> starts(divide_up(count, chunk) + 1);
    const auto each_chunk = [&](const auto& work) {
      in_parallel(starts.size() - 1, 4, 1, [&](uword first, uword end) {
        for (uword k = first; k < end; ++k) work(k, k * chunk, std::min(count, (k + 1) * chunk));
      });
    };
    each_chunk([&](uword k, uword first, uword end) {
      starts[k + 1] = steps_.count_flags(bytes + first, end - first);
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    indices = Buffer(*flags.backend, starts.back() * sizeof(uword));
    each_chunk([&](uword k, uword first, uword end) {
      uword* next = static_cast<uword*>(indices.handle()) + starts[k];
      for (uword i = first; i < end; i += 64) {
        for (std::uint64_t mask = mask_of(bytes + i, end - i); mask != 0; mask &= mask - 1)
          *next++ = i + static_cast<uword>(std::countr_zero(mask));
      }
    });
  });
  return indices;
}

void HostAlgorithms::histogram(const Block& values, const Block& edges, bool are_centres,
                               const Block& counts) {
  const uword rows = values.rows;
  const uword bins = edges.span();
  traced("histogram", values, [&] {
    with_word_type(values.type, [&]<class T>(T) {
      in_parallel(values.span(), std::max<uword>(8192, 4 * bins), 1, [&](uword first, uword end) {
        const auto grid = Bins<T>::tatu_edges_of(edges.pointer<T>(), bins);
        const T* const in = values.pointer<T>();
        std::vector<uword> own(bins + 1);
        for (uword col = first / rows; col * rows < end; ++col) {
          const uword top = std::max(first, col * rows);
          const uword bottom = std::min(end, (col + 1) * rows);
          for (uword i = top; i < bottom; ++i) ++own[Bins<T>::tatu_bin_of(grid, in[i], are_centres)];
          // Another thread may have the rest of the column.
          uword* const total = counts.pointer<uword>() + col * bins;
          for (uword bin = 0; bin < bins; ++bin) {
            const uword found = std::exchange(own[bin], 0);
            bottom - top == rows ? total[bin] += found : std::atomic_ref(total[bin]) += found;
          }
        }
      });
    });
  });
}

void HostAlgorithms::cluster(const Clustering& job) {
  constexpr uword terms_per_thread = 1 << 16;
  const tatu_clustering& sizes = job.sizes;
  const uword terms = job.step == ClusteringStep::find_nearest
                          ? TATU_TILE_POINTS * sizes.dims * sizes.means / 4
                          : sizes.part * (sizes.dims + 4);
  traced(job.name(), Block::packed(host_backend(), job.type, job.points, sizes.dims, sizes.points), [&] {
    in_parallel(job.pieces(), divide_up(terms_per_thread, terms), 1,
                [&](uword first, uword end) { steps_.cluster[size_of(job.type) / 8](job, first, end); });
  });
}

}  // namespace tatu::detail::cpu
