#include "backend/jit/stages.hpp"

#include <algorithm>
#include <optional>

#include "backend/footprint.hpp"
#include "backend/jit/variant.hpp"
#include "core/element_type.hpp"

namespace tatu::detail {
namespace {

/// How an access moves from one line to the next, and from one point of a line to the next.
struct Steps {
  std::int64_t across;
  std::int64_t along;
};

std::optional<Steps> steps_of(const Program& program, const Access& access) {
  const auto& [lines, length, in_segments, parts] = program.reduction;
  const std::uint64_t inner = in_segments ? length : lines;
  if (!program.has_lines_along_an_axis()) return std::nullopt;
  const std::int64_t first = access.stride[0];
  const std::int64_t second =
      program.rank() == 1 ? first * static_cast<std::int64_t>(inner) : access.stride[1];
  return Steps{in_segments ? second : first, length == 1 ? 0 : (in_segments ? first : second)};
}

/// The elements that a program reads or writes through one instruction.
struct Use {
  const Program& program;
  const Instruction& instruction;

  [[nodiscard]] const Access& access() const { return program.accesses[instruction.access]; }
  [[nodiscard]] Footprint footprint() const {
    return {access().handle, 0, access().reach * size_of(instruction.type)};
  }
  [[nodiscard]] std::optional<Steps> steps() const {
    if (instruction.op == Op::reduce) return Steps{1, 0};
    return steps_of(program, access());
  }
};

// Whether each line reads, of what `writer` writes, only what that line does.
bool keeps_to_its_line(const Program& reader, const Program& writer, bool has_pointers) {
  const Use written{writer, writer.code.back()};
  return std::ranges::all_of(reader.code, [&](const Instruction& instruction) {
    if (instruction.op != Op::load) return true;
    const Use read{reader, instruction};
    if (read.access().handle != written.access().handle)
      return !overlap(read.footprint(), written.footprint(), has_pointers);
    const auto in = read.steps();
    const auto out = written.steps();
    return in && out && size_of(instruction.type) == size_of(written.instruction.type) &&
           read.access().offset == written.access().offset && in->across == out->across &&
           (in->along == 0 ||
            (in->along == out->along && reader.reduction.length <= writer.reduction.length));
  });
}

void swap_axes(Program& program) {
  std::swap(program.extent[0], program.extent[1]);
  for (Access& access : program.accesses) std::swap(access.stride[0], access.stride[1]);
}

// Draws have loops of their own. And a stage computes spare points from what other lines may be writing,
// which must not become indices.
bool can_be_stage(const Program& program) {
  return program.draws.empty() && std::ranges::none_of(program.code, [](const Instruction& instruction) {
           return instruction.op == Op::transform || instruction.op == Op::scatter ||
                  instruction.op == Op::gather;
         });
}

}  // namespace

bool try_join(std::span<Program* const> earlier, Program& next, std::uint64_t few_points, bool has_pointers) {
  const Reduction& first = earlier.front()->reduction;
  // A longer line would leave too much to the few threads that the first stage needs.
  if (!can_be_stage(*earlier.front()) || !can_be_stage(next) || next.count() % first.outputs != 0 ||
      next.count() / first.outputs > first.length)
    return false;
  const auto are_lines_apart = [&] {
    return first.outputs == 1 || std::ranges::all_of(earlier, [&](const Program* stage) {
             return keeps_to_its_line(next, *stage, has_pointers) &&
                    keeps_to_its_line(*stage, next, has_pointers);
           });
  };
  if (next.code.back().op == Op::reduce) {
    const Reduction& own = next.reduction;
    return own.parts == 1 && own.outputs == first.outputs && own.in_segments == first.in_segments &&
           are_lines_apart();
  }

  next.reduction = {first.outputs, next.count() / first.outputs, first.in_segments};
  const auto suits = [&] {
    return are_lines_apart() &&
           (next.count() <= few_points || next.reduction.length <= longest_slot ||
            std::ranges::none_of(next.accesses, [&](const Access& one) { return next.is_transposed(one); }));
  };
  if (suits()) return true;
  if (next.rank() == 2) {
    swap_axes(next);
    if (suits()) return true;
    swap_axes(next);
  }
  next.reduction = {};
  return false;
}

}  // namespace tatu::detail
