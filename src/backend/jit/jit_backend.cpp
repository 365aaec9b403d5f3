#include "backend/jit/jit_backend.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "backend/jit/kernel_algorithms.hpp"
#include "backend/jit/stages.hpp"
#include "backend/trace.hpp"
#include "core/element_type.hpp"
#include "core/rounding.hpp"

namespace tatu::detail {
namespace {

// The points of a segment that one thread should take.
constexpr std::size_t least_per_lane = 16;
constexpr std::size_t most_per_lane = 256;
constexpr std::size_t most_stages = 6;

std::size_t log2_of(std::size_t power) { return static_cast<std::size_t>(std::countr_zero(power)); }

tatu_divisor divisor_of(std::uint64_t divisor) {
  if (divisor == 1 || divisor > INT32_MAX) return {divisor, 1, 0};
  const std::size_t shift = 31 + log2_of(std::bit_ceil(divisor));
  return {divisor, divide_up(std::uint64_t{1} << shift, divisor), shift};
}

std::size_t argument_bytes_of(const Program& program) {
  return sizeof(tatu_geometry) + program.accesses.size() * (sizeof(tatu_access) + sizeof(Handle)) +
         program.scalars.size() * sizeof(Bits) + program.draws.size() * (sizeof(tatu_draw) + sizeof(Handle));
}

}  // namespace

bool JitBackend::accepts(const Program& program) const {
  return argument_bytes_of(program) <= target_.argument_bytes;
}

// As few threads on a segment as keep the device full, since each also costs a share of the merge.
std::size_t JitBackend::lanes_for(const Reduction& reduction, std::size_t per_lane) const {
  const std::size_t useful = std::bit_ceil(divide_up(reduction.length, 4));
  const std::size_t for_work =
      std::max(std::bit_ceil(reduction.length / most_per_lane + 1),
               std::min<std::size_t>(std::bit_floor(reduction.length / per_lane), 8));
  const std::size_t for_device = std::bit_floor(target_.resident_threads / reduction.outputs + 1);
  return std::min({std::max(for_work, for_device), useful, target_.block_threads});
}

void JitBackend::divide(Reduction& reduction) const {
  auto& [outputs, length, in_segments, parts] = reduction;
  // For a small sum segments take more threads, and need no parts.
  const bool is_small = outputs * length <= few_points();
  in_segments = (in_segments || (is_small && (outputs < 256 || length >= 128))) && length > longest_slot;
  // Enough parts to keep memory busy, and no more, since a second kernel merges them.
  if (in_segments) {
    const std::size_t lanes = lanes_for(reduction, least_per_lane);
    parts = length <= 96 * lanes ? 1
                                 : std::min(target_.resident_threads * 3 / 4 / (outputs * lanes),
                                            length / (least_per_lane * lanes));
  } else {
    parts = std::min(target_.resident_threads / 4 / outputs, length / 64);
    // Groups can be packed if the results fill whole ones.
    if (outputs % 4 != 0) parts = parts >= 4 ? parts - parts % 4 : (length >= 256 ? 4 : parts);
  }
  parts = std::max<std::uint64_t>(parts, 1);
}

std::size_t JitBackend::cover(std::span<const Stage> stages, tatu_size& shift) const {
  const Program& program = *stages[0].program;
  const Variant& variant = stages[0].variant;
  const Reduction& reduction = program.reduction;
  const auto groups_for = [&](std::size_t points) {
    return divide_up(points, std::size_t{variant.group} * variant.step) * variant.step;
  };
  const std::size_t waves = program.draws.empty() ? 16 : 2;
  switch (variant.loop) {
    case Loop::map:
      // On a GPU each thread goes on to further groups: fewer threads would leave it idle at the end, and
      // more would repeat their set-up, which is long for a draw. A processor runs its threads in turn, so
      // there each takes one.
      return std::min(groups_for(program.count()),
                      device().is_gpu ? waves * target_.resident_threads : std::size_t{1} << 29);
    case Loop::tile: {
      const std::size_t square = variant.tile_shift / 2U;
      shift = std::max(narrowest_tile_shift, std::min(log2_of(std::bit_ceil(program.extent[1])), square));
      const std::size_t rows = std::size_t{1} << (variant.tile_shift - shift);
      return divide_up(program.extent[0], rows) * divide_up(program.extent[1], std::size_t{1} << shift) *
             program.extent[2] * target_.block_threads;
    }
    case Loop::segment: {
      // With more threads on each, fewer lines are under way, and they stay in the cache for the next stage.
      const bool rereads = stages.size() > 1 && stages[1].program->reduction.length == reduction.length;
      const std::size_t for_cache = rereads ? std::bit_floor(reduction.length / least_per_lane) : 1;
      // Threads that lie further apart than four groups ask too much of the cache.
      const std::size_t per_lane = std::clamp<std::size_t>(4 * std::size_t{variant.group}, 8, least_per_lane);
      shift = log2_of(std::clamp(for_cache, lanes_for(reduction, per_lane), target_.block_threads));
      return reduction.outputs * reduction.parts << shift;
    }
    case Loop::slot: {
      // Warps to fill half of the device. With more, those that its registers leave out would run alone.
      const std::size_t groups = round_up(groups_for(reduction.outputs * reduction.parts), warp);
      const std::size_t turns = std::min({target_.block_threads / warp, target_.resident_threads / 2 / groups,
                                          reduction.length / reduction.parts});
      const bool is_in_order = std::ranges::count(program.code, Op::running_sum, &Instruction::op) != 0;
      shift = is_in_order ? 0 : log2_of(std::bit_floor(std::max<std::size_t>(turns, 1)));
      return groups << shift;
    }
    default: return 0;  // `launch_sequence` divides these.
  }
}

void JitBackend::do_run(const Program& program) {
  const Stage stage{&program, choose_variant(program, target_.block_threads)};
  launch_stages({&stage, 1});
}

void JitBackend::clear_words(Handle target, std::size_t count) {
  Program program;
  program.extent = {count, 1, 1};
  program.accesses.add({target, 0, {1, 0, 0}, count});
  program.code.add({.op = Op::literal, .type = ElementType::u32});
  program.code.add({.op = Op::store, .type = ElementType::u32, .operand_count = 1});
  do_run(program);
}

void JitBackend::run_in_turn(std::span<Program* const> programs) {
  // Lines in slots belong to warps.
  const std::size_t most = target_.has_stages && target_.block_threads >= warp ? most_stages : 1;
  while (!programs.empty()) {
    FixedVector<Stage, most_stages> stages;
    for (std::size_t bytes = 0; stages.size() < std::min(programs.size(), most);) {
      Program& next = *programs[stages.size()];
      bytes += argument_bytes_of(next);
      if (!stages.empty() && (bytes > target_.argument_bytes ||
                              !try_join(programs.first(stages.size()), next, few_points(), has_pointers())))
        break;
      stages.add({&next, choose_variant(next, target_.block_threads,
                                        stages.empty() ? nullptr : &stages[0].variant)});
    }
    const auto subject = [&] {
      std::string text = trace::describe(*programs[0]);
      for (const Program* later : programs.subspan(1, stages.size() - 1)) text += ", then " + later->name();
      return text;
    };
    trace::record(trace::Event::kernel, *this, subject, [&] { launch_stages(stages); });
    note_queued();
    programs = programs.subspan(stages.size());
  }
}

void JitBackend::launch_stages(std::span<const Stage> stages) {
  const auto& [program, variant] = stages[0];
  tatu_size shift = 0;
  const std::size_t wanted = cover(stages, shift);
  const std::size_t threads =
      variant.loop == Loop::tile ? wanted : round_up(wanted, std::max(target_.block_threads, warp));

  const std::scoped_lock lock(mutex_);
  Kernel& kernel = kernel_for(stages);
  buffers_.clear();
  arguments_.clear();
  for (const Stage& stage : stages) append_arguments_of(*stage.program, shift);
  if (variant.loop < Loop::xorwow) return kernel.launch(threads, buffers_, arguments_, program->count());
  launch_sequence(kernel, program->draws[0], divide_up(program->count(), variant.group));
}

void JitBackend::append_arguments_of(const Program& program, tatu_size shift) {
  for (const Instruction& instruction : program.code) {
    if (has_buffer(instruction.op)) buffers_.push_back(program.accesses[instruction.access].handle);
  }
  draw_tables_.add_aliases(program, buffers_);
  const Reduction& reduction = program.reduction;
  const tatu_geometry geometry{program.count(),
                               {divisor_of(program.extent[0]), divisor_of(program.extent[1])},
                               reduction.outputs * reduction.parts,
                               reduction.length,
                               divisor_of(reduction.parts),
                               shift};
  append_arguments(arguments_, &geometry);
  for (const Access& access : program.accesses) {
    for (const std::int64_t word : {access.offset, access.stride[0], access.stride[1], access.stride[2]})
      arguments_.push_back(static_cast<Bits>(word));
  }
  append_arguments(arguments_, program.scalars.begin(), program.scalars.size());
  append_arguments(arguments_, program.draws.begin(), program.draws.size());
}

JitBackend::Kernel& JitBackend::kernel_for(std::span<const Stage> stages) {
  static_assert(std::has_unique_object_representations_v<Instruction>);
  key_.clear();
  for (const auto& [program, variant] : stages) {
    key_.append(reinterpret_cast<const char*>(program->code.begin()),
                program->code.size() * sizeof(Instruction));
    key_.append(reinterpret_cast<const char*>(&variant),
                offsetof(Variant, routes) + program->accesses.size());
  }
  if (const auto found = kernels_.find(key_); found != kernels_.end()) return *found->second;
  for (const Stage& stage : stages) {
    for (const Instruction& instruction : stage.program->code) require(instruction.type);
  }
  return *kernels_.emplace(key_, build(generate_kernel(stages, target_.dialect, target_.block_threads)))
              .first->second;
}

std::unique_ptr<Algorithms> JitBackend::open_algorithms() {
  return std::make_unique<KernelAlgorithms>(*this);
}

void JitBackend::launch_routine(const Routine& routine, std::size_t blocks,
                                std::initializer_list<Handle> buffers, std::span<Bits> words) {
  const auto subject = [&] { return routine.name() + " in " + std::to_string(blocks) + " blocks"; };
  trace::record(trace::Event::kernel, *this, subject, [&] {
    const std::scoped_lock lock(mutex_);
    auto& kernel = routines_[routine.definitions()];
    if (!kernel) kernel = build(routine.source(target_.dialect, target_.block_threads));
    buffers_.assign(buffers);
    kernel->launch(blocks * target_.block_threads, buffers_, words, routine.points());
  });
  note_queued();
}

std::unique_ptr<JitBackend::Kernel> JitBackend::build(const KernelSource& source) {
  const std::string key = target_.fingerprint + '\n' + source.text;
  std::unique_ptr<Kernel> kernel;
  if (const auto binary = disk_cache_.find(key)) {
    try {
      trace::record(trace::Event::compile, *this, source.name + ", from the disk cache",
                    [&] { kernel = load(*binary, source); });
      return kernel;
    } catch (const std::runtime_error&) {
      // The driver changed in a way that the fingerprint does not show, so compile afresh.
    }
  }
  trace::record(trace::Event::compile, *this, source.name, [&] {
    const std::string binary = compile(source);
    disk_cache_.store(key, binary);
    kernel = load(binary, source);
  });
  return kernel;
}

// A table of jumps reaches only so many threads, so a long draw takes several launches.
void JitBackend::launch_sequence(Kernel& kernel, const tatu_draw& draw, std::uint64_t blocks) {
  const std::size_t common = arguments_.size();
  buffers_.push_back(nullptr);
  for (std::uint64_t first = 0; first < blocks; arguments_.resize(common)) {
    const auto launch = draw_tables_.launch_for(draw, first, blocks, target_.block_threads, arguments_);
    buffers_.back() = launch.jumps;
    kernel.launch(launch.threads, buffers_, arguments_, unknown_points);
    first += launch.blocks;
  }
}

}  // namespace tatu::detail
