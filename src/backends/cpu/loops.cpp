#include "backends/cpu/loops.hpp"

#include <algorithm>

#include "backends/cpu/interpreter.hpp"
#include "backends/cpu/parallel.hpp"
#include "core/element_type.hpp"
#include "core/rounding.hpp"

namespace tatu::detail::cpu {
namespace {

constexpr std::uint64_t points_per_thread = 16384;              // Waking a thread costs about as much.
constexpr std::size_t streaming_bytes = std::size_t{16} << 20;  // More would only empty the caches.
constexpr std::size_t most_planes = 6;

// The units of work that are worth a thread.
std::uint64_t worth_a_thread(std::uint64_t points_each) { return divide_up(points_per_thread, points_each); }

// A target that is also read is in the cache anyway.
bool is_streamed(const Program& program) {
  return program.count() * size_of(program.code.back().type) >= streaming_bytes &&
         std::ranges::count(program.accesses, program.accesses.back().handle, &Access::handle) == 1;
}

// A transposed operand is turned over a tile at a time, while its cache lines are at hand.
void run_tiled(const Program& program, const Steps& steps, const Instruction& load) {
  constexpr std::uint64_t tile_rows = step_elements;
  const Access& access = program.accesses[load.access];
  const std::size_t size = size_of(load.type);
  const std::uint64_t tile_cols = 2 * widest_vector / std::max<std::size_t>(size, 4);
  const std::size_t pitch = tile_rows + widest_vector / size;
  const bool is_staged = program.rank() == 2 && program.extent[1] >= 4;
  const std::uint64_t rows = program.extent[0];
  const std::uint64_t cols = program.count() / rows;
  const std::uint64_t tiles_down = divide_up(rows, tile_rows);
  const std::uint64_t tile_points = std::min(rows, tile_rows) * std::min(cols, tile_cols);
  const bool streams = is_streamed(program);
  in_parallel(
      tiles_down * divide_up(cols, tile_cols), worth_a_thread(tile_points), 1,
      [&](std::uint64_t first, std::uint64_t end) {
        Interpreter interpreter(program, steps);
        Scratch scratch;
        std::byte* const staged = scratch.take(tile_cols * pitch * size);
        for (std::uint64_t tile = first; tile < end; ++tile) {
          const std::uint64_t row = tile % tiles_down * tile_rows;
          const std::uint64_t col = tile / tiles_down * tile_cols;
          const std::size_t height = std::min(tile_rows, rows - row);
          const std::size_t width = std::min(tile_cols, cols - col);
          if (is_staged) {
            const std::int64_t corner = access.offset + static_cast<std::int64_t>(row) * access.stride[0] +
                                        static_cast<std::int64_t>(col) * access.stride[1];
            steps.copy(size)(packed_grid(staged, pitch), grid_of(access, corner, size), height, width);
          }
          for (std::size_t k = 0; k < width; ++k) {
            if (is_staged) interpreter.stage(&access, staged + k * pitch * size);
            interpreter.store(row + (col + k) * rows, height, streams);
          }
        }
        steps.fence();
      });
}

// The values of a program that only loads them in order, which then need no interpreter.
const std::byte* values_in_memory(const Program& program) {
  const Instruction& first = program.code[0];
  const Access& access = program.accesses[first.access];
  return program.code.size() == 2 && first.op == Op::load && program.is_linear(access)
             ? element_at(access, access.offset, size_of(first.type))
             : nullptr;
}

Totals totals_in(Scratch& scratch, std::size_t slot_bytes, Bits divisor) {
  const std::size_t plane_bytes = (slot_bytes / widest_vector + 3) * widest_vector;
  return {scratch.take(most_planes * plane_bytes), plane_bytes, divisor};
}

// Takes `rounds` values into each slot, for `piece` slots at a time. `fetch(round, slot, count)` says where
// those of one round are.
template <class Fetch>
void reduce_rounds(const ReduceSteps& steps, const Totals& totals, std::uint64_t rounds, std::size_t slots,
                   std::size_t piece, std::size_t size, std::byte* results, const Fetch& fetch) {
  for (std::uint64_t done = 0; done < rounds; done += Rounds::most) {
    for (std::size_t slot = 0; slot < slots; slot += piece) {
      const std::size_t count = std::min(piece, slots - slot);
      Rounds next{{},
                  std::min(Rounds::most, rounds - done),
                  done,
                  done + Rounds::most < rounds ? nullptr : results + slot * size};
      for (std::size_t k = 0; k < next.count; ++k) next.values[k] = fetch(done + k, slot, count);
      steps.across({totals.planes + slot * size, totals.plane_bytes, totals.divisor}, next, count);
    }
  }
}

/// One thread's share of a reduction.
class Reducing {
 public:
  Reducing(const Program& program, const Steps& steps, std::size_t slots)
      : interpreter_(program, steps),
        in_memory_(values_in_memory(program)),
        shape_(program.reduction),
        last_(program.code.back()),
        steps_(steps.reducers[last_.variant][static_cast<std::size_t>(last_.type)]),
        results_(static_cast<std::byte*>(program.accesses[last_.access].handle)),
        round_pitch_(round_up(std::min(round_bytes, slots * size_of(last_.type)), widest_vector) +
                     widest_vector),
        rounds_(rounds_scratch_.take(in_memory_ != nullptr ? 0 : Rounds::most * round_pitch_)) {
    totals_ = totals_in(scratch_, slots * size_of(last_.type), program.scalars[last_.argument + 1U]);
  }

  void reduce_segments(std::uint64_t first, std::uint64_t end) {
    const std::uint64_t length = shape_.length;
    const std::size_t size = size_of(last_.type);
    if (shape_.parts != 1 || (in_memory_ == nullptr && 2 * length > step_elements)) {
      for (; first < end; ++first) reduce_segment(first);
      return;
    }
    // Short ones share a step.
    for (const std::uint64_t most = in_memory_ != nullptr ? end - first : step_elements / length; first < end;
         first += most) {
      const std::uint64_t count = std::min(most, end - first);
      const void* const values = in_memory_ != nullptr
                                     ? in_memory_ + first * length * size
                                     : interpreter_.evaluate(first * length, count * length);
      steps_.segments(results_ + first * size, values, length, count, totals_.divisor);
    }
  }

  void reduce_segment(std::uint64_t task) {
    const std::uint64_t output = shape_.parts == 1 ? task : task / shape_.parts;
    const std::uint64_t share = shape_.parts == 1
                                    ? shape_.length
                                    : divide_up(shape_.length, shape_.parts * step_elements) * step_elements;
    const std::uint64_t first = output * shape_.length + (task - output * shape_.parts) * share;
    steps_.start(totals_);
    const std::uint64_t end = std::max(first, std::min(first + share, (output + 1) * shape_.length));
    const auto take = [&](std::uint64_t at, const void* values, std::size_t count) {
      totals_.place = at - output * shape_.length;
      steps_.along(totals_, values, count);
    };
    if (in_memory_ != nullptr) {
      take(first, in_memory_ + first * size_of(last_.type), end - first);
    } else {
      interpreter_.for_each_step(first, end, [&](std::uint64_t at, std::size_t count) {
        take(at, interpreter_.evaluate(at, count), count);
      });
    }
    steps_.finish_along(results_ + task * size_of(last_.type), totals_);
  }

  void reduce_slots(std::uint64_t first, std::size_t slots) {
    const std::uint64_t stride = shape_.outputs * shape_.parts;
    const std::uint64_t points = shape_.outputs * shape_.length;
    // The later slots may sit out the last round.
    if (const std::uint64_t edge = points % stride; first < edge && edge < first + slots) {
      reduce_slots(first, edge - first);
      return reduce_slots(edge, first + slots - edge);
    }
    const std::size_t size = size_of(last_.type);
    const auto fetch = [&](std::uint64_t round, std::size_t slot, std::size_t count) {
      const std::uint64_t at = first + slot + round * stride;
      if (in_memory_ != nullptr) return static_cast<const void*>(in_memory_ + at * size);
      return interpreter_.evaluate_into(at, count, rounds_ + round % Rounds::most * round_pitch_);
    };
    reduce_rounds(steps_, totals_, divide_up(points - first, stride), slots,
                  in_memory_ != nullptr ? slots : round_bytes / size, size, results_ + first * size, fetch);
  }

 private:
  static constexpr std::size_t round_bytes = 8192;  // Shorter runs of memory defeat the prefetcher.

  Interpreter interpreter_;
  const std::byte* in_memory_;
  const Reduction& shape_;
  const Instruction& last_;
  const ReduceSteps& steps_;
  std::byte* results_;
  Scratch scratch_;
  Totals totals_{};
  Scratch rounds_scratch_;
  std::size_t round_pitch_;
  std::byte* rounds_;
};

}  // namespace

void run_map(const Program& program, const Steps& steps) {
  const std::uint64_t points = program.count();
  if (points >= 4096 && program.extent[0] >= 64 && !program.is_serial) {
    for (const Instruction& instruction : program.code) {
      if (instruction.op == Op::load && program.is_transposed(program.accesses[instruction.access]))
        return run_tiled(program, steps, instruction);
    }
  }
  const bool streams = is_streamed(program);
  in_parallel(points, program.is_serial ? points : points_per_thread, step_elements,
              [&](std::uint64_t first, std::uint64_t end) {
                Interpreter interpreter(program, steps);
                interpreter.for_each_step(first, end, [&](std::uint64_t at, std::size_t count) {
                  interpreter.store(at, count, streams);
                });
                if (streams) steps.fence();
              });
}

void divide_reduction(Reduction& reduction) {
  auto& [outputs, length, in_segments, parts] = reduction;
  if (in_segments) {
    parts = outputs < 256 && length > 2 * points_per_thread
                ? std::min<std::uint64_t>(length / points_per_thread, 1024)
                : 1;
  } else if (outputs * length <= 2048) {
    parts = 1;
  } else {
    // Enough slots side by side for whole steps, and in a large sum for all threads.
    const std::uint64_t slots = std::clamp<std::uint64_t>(outputs * length / 256, step_elements, 32768);
    parts = std::max<std::uint64_t>(1, std::min(slots / outputs, length / 16));
    if (parts >= 16) parts -= parts % 16;  // Whole vectors.
  }
}

void reduce_in_memory(const ReduceSteps& steps, const Reduction& shape, std::size_t size, Bits divisor,
                      const std::byte* values, void* results) {
  if (shape.in_segments) return steps.segments(results, values, shape.length, shape.outputs, divisor);
  Scratch scratch;
  const Totals totals = totals_in(scratch, shape.outputs * size, divisor);
  reduce_rounds(steps, totals, shape.length, shape.outputs, shape.outputs, size,
                static_cast<std::byte*>(results),
                [&](std::uint64_t round, auto...) { return values + round * shape.outputs * size; });
}

void run_reduction(const Program& program, const Steps& steps) {
  const Reduction& shape = program.reduction;
  const std::uint64_t tasks = shape.outputs * shape.parts;
  // A point that is only loaded and added is a quarter of the usual work.
  const std::uint64_t per_thread =
      worth_a_thread(divide_up(shape.length, shape.parts)) * (values_in_memory(program) != nullptr ? 4 : 1);
  if (shape.in_segments) {
    return in_parallel(tasks, per_thread, 1, [&](std::uint64_t first, std::uint64_t end) {
      Reducing(program, steps, 0).reduce_segments(first, end);
    });
  }
  constexpr std::uint64_t most_slots = 8 * step_elements;  // For long runs of memory.
  in_parallel(tasks, std::max<std::uint64_t>(per_thread, 128), 64,
              [&](std::uint64_t first, std::uint64_t end) {
                Reducing reducing(program, steps, std::min(most_slots, end - first));
                for (; first < end; first += most_slots)
                  reducing.reduce_slots(first, std::min(most_slots, end - first));
              });
}

}  // namespace tatu::detail::cpu
