#include "backend/jit/variant.hpp"

#include <algorithm>
#include <bit>

#include "core/element_type.hpp"

namespace tatu::detail {
namespace {

constexpr std::size_t widest_access = 16;

bool has_short_indices(const Program& program) {
  constexpr std::uint64_t limit = std::uint64_t{1} << 31;
  return program.count() < limit / 2 &&
         std::ranges::none_of(program.code, [&](const Instruction& instruction) {
           if (!has_access(instruction.op)) return false;
           const Access& access = program.accesses[instruction.access];
           return access.reach >= limit ||
                  (is_draw(instruction.op) &&
                   program.draws[instruction.argument].position % (2 * limit) + access.reach > 2 * limit);
         });
}

bool can_pack(const Instruction& instruction) {
  return instruction.op == Op::load || instruction.op == Op::store ||
         (is_draw(instruction.op) && instruction.op != Op::draw_at);
}

// As many transposed loads as shared memory has room for.
bool choose_tile(const Program& program, std::size_t block_threads, Variant& variant) {
  if (program.code.back().op != Op::store || program.extent[0] < warp || program.extent[1] == 1) return false;
  std::size_t bytes = 0;
  for (const Instruction& instruction : program.code) {
    if (instruction.op != Op::load || !program.is_transposed(program.accesses[instruction.access])) continue;
    if (bytes + size_of(instruction.type) > widest_access) break;
    bytes += size_of(instruction.type);
    variant.routes[instruction.access] = Route::staged;
  }
  if (bytes == 0) return false;
  const std::size_t per_thread = std::min<std::size_t>(16, std::bit_floor(64 / bytes));
  variant.loop = Loop::tile;
  variant.group =
      static_cast<std::uint8_t>(std::min<std::size_t>(per_thread, program.code.size() < 32 ? 8 : 2));
  variant.tile_shift = static_cast<std::uint8_t>(std::countr_zero(per_thread * block_threads));
  return true;
}

// Enough for the widest access, and for whole blocks of random words.
std::size_t packed_group(const Program& program, Loop loop) {
  const Instruction& last = program.code.back();
  if (loop >= Loop::xorwow) return block_bytes / size_of(program.code[0].type);
  std::size_t group = last.op == Op::reduce ? 1 : widest_access / size_of(last.type);
  for (const Instruction& instruction : program.code) {
    const bool counts = is_draw(instruction.op) || (instruction.op == Op::load && last.op == Op::reduce);
    if (counts && program.is_linear(program.accesses[instruction.access]))
      group = std::max(group, widest_access / size_of(instruction.type));
  }
  return loop == Loop::slot ? std::min<std::size_t>(group, 4) : group;
}

// Returns whether any access is packed. If one that is in order is not aligned, none is.
bool choose_packing(const Program& program, std::size_t group, Variant& variant) {
  const Instruction& last = program.code.back();
  if (last.op == Op::scatter || (last.op == Op::store && !program.is_linear(program.accesses[last.access])))
    return false;
  if (variant.loop == Loop::slot && program.reduction.outputs * program.reduction.parts % group != 0)
    return false;
  auto routes = variant.routes;
  bool is_any_packed = false;
  for (const Instruction& instruction : program.code) {
    if (!can_pack(instruction) || !program.is_linear(program.accesses[instruction.access])) continue;
    if (static_cast<std::size_t>(program.accesses[instruction.access].offset) % group != 0) return false;
    routes[instruction.access] = Route::packed;
    is_any_packed = true;
  }
  variant.routes = routes;
  return is_any_packed;
}

// For the other loads of a packed kernel, if no group straddles two runs of the first axis.
void choose_runs(const Program& program, Variant& variant) {
  const auto is_aligned = [&](std::int64_t elements) { return elements % variant.group == 0; };
  if (variant.group == 1 || program.extent[0] % variant.group != 0) return;
  for (const Instruction& instruction : program.code) {
    if (instruction.op != Op::load || variant.routes[instruction.access] != Route::single) continue;
    const auto& [handle, offset, stride, reach] = program.accesses[instruction.access];
    if (stride[0] == 0) variant.routes[instruction.access] = Route::by_group;
    if (stride[0] == 1 && is_aligned(offset) && is_aligned(stride[1]) && is_aligned(stride[2]))
      variant.routes[instruction.access] = Route::in_runs;
  }
}

void choose_lines(const Program& program, Variant& variant) {
  if (!program.has_lines_along_an_axis()) return;
  // For four packed slots that may straddle two runs, dividing is quicker than the registers for each.
  const bool is_crowded = variant.loop == Loop::slot && variant.step == 1 && variant.group > 2 &&
                          program.extent[0] % variant.group != 0;
  variant.follows_lines = program.rank() == 2 && program.reduction.length > longest_slot && !is_crowded;
  const std::size_t along = program.reduction.in_segments || program.rank() == 1 ? 0 : 1;
  for (const Instruction& instruction : program.code) {
    if (instruction.op == Op::load && program.accesses[instruction.access].stride[along] == 0)
      variant.routes[instruction.access] = Route::by_line;
  }
}

// Enough loads under way to keep memory busy. Those that repeat along an axis come from the cache.
std::uint8_t batch_for(const Program& program, const Variant& variant) {
  const auto streams = std::ranges::count_if(program.code, [&](const Instruction& instruction) {
    if (instruction.op != Op::load) return instruction.op == Op::gather;
    const Strides& stride = program.accesses[instruction.access].stride;
    return std::count(stride.begin(), stride.begin() + variant.rank, 0) == 0;
  });
  const bool is_slot = variant.loop == Loop::slot;
  const bool is_short = is_slot && program.reduction.length <= longest_slot;
  const int points = streams <= 1 && !is_short ? 16 : 8;
  return static_cast<std::uint8_t>(
      std::max(1, points / std::max<int>(variant.group, is_slot && !is_short ? 2 : 4)));
}

}  // namespace

Variant choose_variant(const Program& program, std::size_t block_threads, const Variant* first) {
  Variant variant{.rank = static_cast<std::uint8_t>(program.rank()), .is_short = has_short_indices(program)};
  const bool has_lines = program.reduction.outputs != 0;
  if (!has_lines && choose_tile(program, block_threads, variant)) return variant;
  if (program.code[0].op == Op::sequence)
    variant.loop = family_of(program.code[0]) == EngineFamily::xorwow ? Loop::xorwow : Loop::run;
  const bool reduces = program.code.back().op == Op::reduce;
  if (has_lines) variant.loop = program.reduction.in_segments ? Loop::segment : Loop::slot;

  // A long program has enough work in flight as it is, and copies of it would only slow its compilation.
  const bool is_light = program.code.size() < 24 && program.draws.empty();
  const auto fitted = [&](std::size_t group) -> std::size_t {
    if (variant.loop == Loop::segment) return std::min(group, std::bit_floor(program.reduction.length));
    return first != nullptr ? first->group : group;
  };
  const std::size_t group = fitted(packed_group(program, variant.loop));
  if (choose_packing(program, group, variant)) {
    variant.group = static_cast<std::uint8_t>(group);
    choose_runs(program, variant);
  } else {
    variant.group = static_cast<std::uint8_t>(fitted(is_light ? 4 : 1));
    variant.step = variant.loop == Loop::segment ? 1 : warp;
  }
  if (has_lines) choose_lines(program, variant);
  if (is_light && reduces) variant.batch = batch_for(program, variant);
  return variant;
}

}  // namespace tatu::detail
