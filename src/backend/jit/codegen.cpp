#include "backend/jit/codegen.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

#include "backend/jit/library.hpp"
#include "backend/jit/sources.hpp"
#include "core/element_type.hpp"

namespace tatu::detail {
namespace {

#include "kernels/tiling.h"

template <class... Pieces>
std::string text(const Pieces&... pieces) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  (out << ... << pieces);
  return out.str();
}

std::string type_name(ElementType type) { return text("tatu_", name_of(type)); }
std::size_t bits_of(ElementType type) { return 8 * size_of(type); }

std::string from_bits(ElementType type, const std::string& bits) {
  return text("TATU_AS(", type_name(type), ", (tatu_u", bits_of(type), ")(", bits, "))");
}

// C would overflow signed integers, which narrow ones become.
std::string working_type(Function function, ElementType type) {
  const bool wraps = function <= Function::multiply || function == Function::negate;
  return type_name(wraps && is_integer(type) ? integer_type(std::max<std::size_t>(4, size_of(type)), false)
                                             : type);
}

std::string settings_of(const Variant& variant) {
  return text("#define TATU_RANK ", +variant.rank, "\n#define TATU_GROUP ", +variant.group,
              "\n#define TATU_STEP ", +variant.step, "\n#define TATU_BATCH ", +variant.batch,
              "\n#define TATU_FOLLOWS_LINES ", +variant.follows_lines, "\n#define TATU_TILE_SHIFT ",
              +variant.tile_shift, '\n');
}

struct Parameter {
  std::string type;  // Of a buffer's elements.
  std::string name;
};

// Defines what a `tatu_run` takes, besides its place among the threads.
std::string signature_of(const std::vector<Parameter>& buffers) {
  std::string parameters;
  std::string arguments;
  for (const auto& [type, name] : buffers) {
    parameters += text("TATU_GLOBAL ", type, "* ", name, ", ");
    arguments += name + ", ";
  }
  return text("#define TATU_PARAMETERS ", parameters, "const tatu_arguments args\n#define TATU_ARGUMENTS ",
              arguments, "args\n");
}

/// Writes the `tatu_run` of one program.
class StageWriter {
 public:
  StageWriter(const Stage& stage, std::size_t block_threads)
      : program_(*stage.program),
        variant_(stage.variant),
        last_(program_.code.back()),
        block_threads_(block_threads) {
    constexpr std::array loops = {"map_loop.h",  "tile_loop.h",   "segment_loop.h",
                                  "slot_loop.h", "xorwow_loop.h", "run_loop.h"};
    out_ = text(settings_of(variant_), kernel_file("thread_points.h"));
    write_parameters();
    const bool has_lines = variant_.loop == Loop::segment || variant_.loop == Loop::slot;
    if (has_lines) write_reducer();
    if (variant_.loop == Loop::tile) write_staging();
    if (variant_.loop == Loop::run) shared_bytes_ = block_threads_ * TATU_TURN_PITCH * block_bytes;
    // Their warps do not store groups that follow each other.
    if (variant_.loop == Loop::run || (has_lines && last_.op == Op::store))
      line("#undef TATU_CAN_INTERLEAVE\n#define TATU_CAN_INTERLEAVE 0");
    write_evaluate();
    out_ += kernel_file(loops[static_cast<std::size_t>(variant_.loop)]);
  }

  [[nodiscard]] const std::string& source() const { return out_; }
  [[nodiscard]] const std::vector<Parameter>& buffers() const { return buffers_; }
  [[nodiscard]] std::size_t shared_bytes() const { return shared_bytes_; }

 private:
  template <class... Pieces>
  void line(const Pieces&... pieces) {
    out_ += text(pieces..., '\n');
  }

  [[nodiscard]] bool has_sequence() const { return variant_.loop >= Loop::xorwow; }
  [[nodiscard]] Route route_of(const Instruction& instruction) const {
    return variant_.routes[instruction.access];
  }
  [[nodiscard]] std::string chunk_of(ElementType type) const {
    const std::size_t bytes = variant_.group * size_of(type);
    return bytes >= 16 ? "uint4" : text("tatu_u", 8 * bytes);
  }

  void write_parameters() {
    line("typedef struct {\n  tatu_geometry geometry;\n  tatu_access access[", program_.accesses.size(),
         "];");
    if (!program_.scalars.empty()) line("  tatu_size scalar[", program_.scalars.size(), "];");
    if (!program_.draws.empty()) line("  tatu_draw draw[", program_.draws.size(), "];");
    line(has_sequence() ? "  tatu_tiling tiling;\n  tatu_origin origin;\n" : "", "} tatu_arguments;");

    const auto add = [&](const std::string& type, const std::string& name) {
      buffers_.push_back({type, name});
    };
    for (const Instruction& instruction : program_.code) {
      if (has_buffer(instruction.op))
        add((&instruction == &last_ ? "" : "const ") + type_name(instruction.type), buffer_of(instruction));
    }
    for (const Instruction& instruction : program_.code) {
      if (has_table(instruction))
        add("const " + type_name(instruction.type), text("table", instruction.argument));
    }
    if (has_sequence()) add("const tatu_jump", "jumps");
    out_ += signature_of(buffers_);
  }

  void write_reducer() {
    if (last_.op == Op::store) {
      const auto* const running = std::ranges::find(program_.code, Op::running_sum, &Instruction::op);
      return line("typedef ", running != program_.code.end() ? type_name(running->type) : "int",
                  " tatu_value;\n#define TATU_TERMS 0\n#define TATU_START 0\n",
                  kernel_file("thread_reduce.h"));
    }
    const auto reducer = static_cast<Reducer>(last_.variant);
    const int terms = is_real_sum(last_) ? last_.variant + 1 : (gives_places(reducer) ? 2 : 1);
    if (gives_places(reducer)) {
      line("#define TATU_PLACE ", type_name(unsigned_type(last_.type)), "\n#define TATU_AS_VALUE(place) ",
           from_bits(last_.type, "place"));
    }
    line("typedef ", type_name(last_.type), " tatu_value;\ntypedef ", chunk_of(last_.type),
         " tatu_value_chunk;");
    line("#define TATU_TERMS ", terms, "\n#define TATU_START ",
         from_bits(last_.type, text("args.scalar[", last_.argument, "]")));
    if (is_real_sum(last_)) {
      line("#define TATU_SUM_BITS ", bits_of(last_.type), "\n#define TATU_DIVISOR ",
           from_bits(last_.type, text("args.scalar[", last_.argument + 1, "]")));
    } else {
      constexpr std::array functions = {Function::add,      Function::add, Function::add,
                                        Function::multiply, Function::min, Function::max};
      const Function function = functions[static_cast<std::size_t>(for_values(reducer))];
      const std::string type = working_type(function, last_.type);
      line("TATU_FN tatu_value tatu_combine(", type, " a, ", type, " b) { return ",
           primitive_of(function).text, "; }");
    }
    out_ += kernel_file("thread_reduce.h");
    const std::size_t results_per_thread = variant_.loop == Loop::slot ? variant_.group : 1;
    shared_bytes_ =
        static_cast<std::size_t>(terms) * results_per_thread * block_threads_ * size_of(last_.type);
  }

  void write_staging() {
    // The odd pitch takes one more slot for each row.
    const std::size_t slots = (std::size_t{1} << variant_.tile_shift) +
                              (std::size_t{1} << variant_.tile_shift >> narrowest_tile_shift);
    for (const Instruction& instruction : program_.code) {
      if (instruction.op != Op::load || route_of(instruction) != Route::staged) continue;
      line("#define tile", instruction.access, " ((TATU_LOCAL ", type_name(instruction.type), "*)(shared + ",
           shared_bytes_ / 8, "))");
      shared_bytes_ += (slots * size_of(instruction.type) + 15) / 16 * 16;
    }
    line("TATU_FN void tatu_stage(tatu_point point, TATU_LOCAL tatu_size* shared, TATU_PARAMETERS) {");
    for (const Instruction& instruction : program_.code) {
      if (instruction.op != Op::load || route_of(instruction) != Route::staged) continue;
      line("  tile", instruction.access, "[point.slot] = ", buffer_of(instruction), "[tatu_index_of(",
           access_of(instruction), ", point)];");
    }
    line("}");
  }

  void write_evaluate() {
    constexpr std::array extras = {"",
                                   "TATU_LOCAL tatu_size* shared, ",
                                   "tatu_value* values, ",
                                   "tatu_value* values, ",
                                   "tatu_block block, ",
                                   "tatu_block block, "};
    line("TATU_FN void tatu_evaluate(const tatu_point* points, tatu_index group, bool is_whole, ",
         extras[static_cast<std::size_t>(variant_.loop)], "TATU_PARAMETERS) {");
    for (std::size_t id = 0; id < program_.code.size(); ++id) {
      const Instruction& instruction = program_.code[id];
      if (instruction.op < Op::store)
        line("  TATU_GROUP_OF(", type_name(instruction.type), ", ", chunk_of(instruction.type), ") v", id,
             ";");
      line("  ", statement(instruction, text("v", id)));
    }
    line("}");
  }

  [[nodiscard]] std::string buffer_of(const Instruction& instruction) const {
    return &instruction == &last_ ? "output" : text("input", instruction.access);
  }
  static std::string access_of(const Instruction& instruction) {
    return text("args.access[", instruction.access, "]");
  }
  static std::string operand(const Instruction& instruction, std::size_t k) {
    return text("v", instruction.operands[k], ".at[i]");
  }
  [[nodiscard]] std::string index_of(const Instruction& instruction) const {
    if (route_of(instruction) == Route::packed)
      return text(access_of(instruction), ".offset + points[i].flat");
    if (route_of(instruction) == Route::by_line)
      return text(access_of(instruction), ".offset + points[i].line * ", access_of(instruction),
                  variant_.loop == Loop::segment ? ".stride[1]" : ".stride[0]");
    return text("tatu_index_of(", access_of(instruction),
                route_of(instruction) == Route::by_group ? ", points[0])" : ", points[i])");
  }

  // `singly` does the same for one point.
  [[nodiscard]] std::string transfer(const Instruction& instruction, const std::string& values,
                                     const std::string& singly) const {
    std::string each = text("TATU_FOR(i, TATU_GROUP) ", singly);
    if (route_of(instruction) == Route::in_runs) {
      return text("if (is_whole) { TATU_LOAD_CHUNKS(", values, ", ", chunk_of(instruction.type), ", ",
                  buffer_of(instruction), " + tatu_index_of(", access_of(instruction),
                  ", points[0]), 0) } else { ", each, " }");
    }
    if (route_of(instruction) != Route::packed) return each;
    const bool is_load = instruction.op == Op::load;
    return text("if (is_whole) { ", is_load ? "TATU_LOAD_CHUNKS(" : "TATU_STORE_CHUNKS(", values, ", ",
                chunk_of(instruction.type), ", ", buffer_of(instruction), " + ", access_of(instruction),
                ".offset, group", is_load ? "" : ", args.geometry.count", ") } else { ", each, " }");
  }

  [[nodiscard]] std::string draw(const Instruction& instruction, const std::string& name) const {
    const std::size_t bits = bits_of(instruction.type);
    const std::size_t per_block = block_bytes / size_of(instruction.type);
    const std::string draw = text("args.draw[", instruction.argument, "]");
    const std::string block =
        instruction.op == Op::sequence
            ? "block"
            : text("tatu_block_of(", draw,
                   family_of(instruction) == EngineFamily::philox2x32 ? ", true, " : ", false, ", draw,
                   ".seed, n)");
    const std::string words = instruction.op == Op::sample
                                  ? text("TATU_FOR(k, ", per_block, ") words[k] = TATU_AS(tatu_u", bits,
                                         ", v", instruction.operands[0], ".at[b * ", per_block, " + k]);")
                                  : text("tatu_unpack", bits, "(words, ", block, ");");
    const std::string sample =
        text("tatu_u", bits, " words[", per_block, "], bits[", per_block, "]; ", words, " tatu_sample_",
             name_of(distribution_of(instruction)), bits, "(bits, words, ", draw, ", n); ");
    if (route_of(instruction) == Route::packed) {
      return text("TATU_FOR(b, TATU_GROUP / ", per_block, ") { const tatu_index n = (tatu_index)(",
                  access_of(instruction), ".offset / ", per_block, ") + group * (TATU_GROUP / ", per_block,
                  ") + b; ", sample, "TATU_FOR(k, ", per_block, ") ", name, ".at[b * ", per_block,
                  " + k] = ", from_bits(instruction.type, "bits[k]"), "; }");
    }
    return text("TATU_FOR(i, TATU_GROUP) { const tatu_index e = ",
                instruction.op == Op::draw_at ? operand(instruction, 0) : index_of(instruction), ", n = e / ",
                per_block, "; ", sample, name, ".at[i] = ",
                from_bits(instruction.type, text("tatu_pick", bits, "(bits, e % ", per_block, ")")), "; }");
  }

  [[nodiscard]] static std::string transform(const Instruction& instruction, const std::string& name) {
    const Distribution which = distribution_of(instruction);
    const std::string function = text("tatu_", name_of(which), bits_of(instruction.type), '(');
    const std::string draw = text("args.draw[", instruction.argument, "]");
    const std::string each =
        text("TATU_FOR(i, TATU_GROUP) ", name, ".at[i] = ", function, operand(instruction, 0));
    if (which == Distribution::alias) {
      return text(each, ", table", instruction.argument, ", (tatu_uint)", draw, ".parameters[1]) + ",
                  from_bits(instruction.type, draw + ".parameters[2]"), ';');
    }
    if (!has_draw(which))
      return each + (instruction.operand_count == 1 ? "" : ", " + operand(instruction, 1)) + ");";
    // These take a whole group.
    std::string groups = name + ".at, ";
    for (std::size_t k = 0; k < instruction.operand_count; ++k)
      groups += text('v', instruction.operands[k], ".at, ");
    return text(function, groups, draw, ");");
  }

  [[nodiscard]] std::string application(const Instruction& instruction, const std::string& name) const {
    const auto function = static_cast<Function>(instruction.variant);
    std::string operands;
    for (std::size_t k = 0; k < instruction.operand_count; ++k) {
      operands += text("const ", working_type(function, program_.code[instruction.operands[k]].type), ' ',
                       "abc"[k], " = ", operand(instruction, k), "; ");
    }
    return text("TATU_FOR(i, TATU_GROUP) { ", operands, name, ".at[i] = ", primitive_of(function).text,
                "; }");
  }

  [[nodiscard]] std::string statement(const Instruction& instruction, const std::string& name) const {
    const ElementType type = instruction.type;
    const std::string a = operand(instruction, 0);
    const auto each = [&](const auto&... value) {
      return text("TATU_FOR(i, TATU_GROUP) ", name, ".at[i] = ", value..., ";");
    };
    switch (instruction.op) {
      case Op::constant: return each(from_bits(type, text("args.scalar[", instruction.argument, "]")));
      case Op::literal: return each(from_bits(type, text(instruction.literal, "UL")));
      case Op::index: return each(index_of(instruction));
      case Op::load:
        if (route_of(instruction) == Route::staged)
          return each("tile", instruction.access, "[points[i].slot]");
        return transfer(instruction, name,
                        text(name, ".at[i] = ", buffer_of(instruction), "[", index_of(instruction), "];"));
      // A point outside may have read an index that another thread has overwritten.
      case Op::gather: return each(buffer_of(instruction), "[points[i].is_inside ? ", a, " : 0]");
      case Op::apply: return application(instruction, name);
      case Op::truncate:
        if (instruction.variant == 1) return each("TATU_SATURATE(", type_name(type), ", ", a, ")");
        return each(is_signed(type) ? "tatu_truncate_s" : "tatu_truncate_u", bits_of(type), "(", a, ")");
      case Op::cast: return each("(", type_name(type), ")", a);
      case Op::part: return each(a, instruction.variant == 0 ? ".x" : ".y");
      case Op::complex:
        return text("TATU_FOR(i, TATU_GROUP) { ", name, ".at[i].x = ", a, "; ", name,
                    ".at[i].y = ", operand(instruction, 1), "; }");
      case Op::transform: return transform(instruction, name);
      case Op::running_sum: return each("values[i] += ", a);
      case Op::store:
        return transfer(instruction, text("v", instruction.operands[0]),
                        text("if (points[i].is_inside) output[", index_of(instruction), "] = ", a, ";"));
      case Op::scatter:
        return text("TATU_FOR(i, TATU_GROUP) if (points[i].is_inside) output[", operand(instruction, 1),
                    "] = ", a, ";");
      case Op::reduce: return text("TATU_FOR(i, TATU_GROUP) values[i] = ", a, ";");
      default: return draw(instruction, name);
    }
  }

  const Program& program_;
  const Variant& variant_;
  const Instruction& last_;
  std::size_t block_threads_;
  std::size_t shared_bytes_ = 0;
  std::vector<Parameter> buffers_;
  std::string out_;
};

// Each under names of its own, and a `tatu_run` that calls them in turn.
std::string joined(const std::vector<StageWriter>& stages) {
  const auto renaming = [](const auto& suffix) {
    return text("#undef TATU_STAGE\n#define TATU_STAGE ", suffix, '\n', kernel_file("stage.h"));
  };
  std::string sources;
  std::string fields;
  std::string calls;
  std::vector<Parameter> buffers;
  for (std::size_t k = 0; k < stages.size(); ++k) {
    sources += renaming(k) + stages[k].source();
    fields += text("  tatu_arguments", k, " stage", k, ";\n");
    calls += text(k == 0 ? "" : "  TATU_GLOBAL_BARRIER();\n", "  tatu_run", k, "(thread, threads, shared, ");
    for (const auto& [type, name] : stages[k].buffers()) {
      buffers.push_back({type, text(name, '_', k)});
      calls += buffers.back().name + ", ";
    }
    calls += text("args.stage", k, ");\n");
  }
  return text(sources, renaming("_of_all"), "typedef struct {\n", fields, "} tatu_arguments;\n",
              signature_of(buffers),
              "TATU_FN void tatu_run(tatu_index thread, tatu_index threads, TATU_LOCAL tatu_size* shared, "
              "TATU_PARAMETERS) {\n",
              calls, "}\n");
}

}  // namespace

KernelSource generate_kernel(std::span<const Stage> stages, const Dialect& dialect,
                             std::size_t block_threads) {
  std::vector<StageWriter> writers;
  for (const Stage& stage : stages) writers.emplace_back(stage, block_threads);
  const std::string name = stages[0].program->name() + (stages.size() > 1 ? "_and_more" : "");
  const bool is_short =
      std::ranges::all_of(stages, [](const Stage& stage) { return stage.variant.is_short; });
  const std::size_t shared_bytes =
      std::ranges::max_element(writers, {}, &StageWriter::shared_bytes)->shared_bytes();
  return {name,
          text(kernel_file(dialect.prelude), "typedef ", is_short ? "tatu_u32" : "tatu_u64",
               " tatu_index;\n#define TATU_KERNEL_NAME ", name, "\n#define TATU_BLOCK ", block_threads,
               "\n#define TATU_SHARED_WORDS ", shared_bytes / 8 + 1, '\n', settings_of(stages[0].variant),
               library_for(stages), stages.size() == 1 ? writers[0].source() : joined(writers),
               kernel_file(dialect.entry)),
          true};
}

}  // namespace tatu::detail
