#include "backend/jit/codegen.hpp"

#include <algorithm>
#include <sstream>

#include "backend/jit/sources.hpp"
#include "core/element_type.hpp"

namespace tatu::detail {
namespace {

constexpr std::size_t widest_access = 16;

std::string type_name(ElementType type) { return "tatu_" + std::string(name_of(type)); }

std::string bits_of(ElementType type) { return std::to_string(8 * size_of(type)); }

bool takes_draw(Op op) { return op >= Op::philox && op <= Op::integer; }

class KernelWriter {
 public:
  explicit KernelWriter(const Program& program) : program_(program), group_(group_size()) {
    out_.imbue(std::locale::classic());
  }

  KernelSource write(const Dialect& dialect) {
    out_ << kernel_file(dialect.prelude);
    write_library();
    write_signature();
    for (std::size_t index = 0; index < program_.code.size(); ++index) write_instruction(index);
    out_ << "  TATU_STORE(v" << program_.code.size() - 1 << ", " << chunk_of(result_type())
         << ", output)\n}\n"
         << kernel_file(uses_xorwow(program_) ? "xorwow_loop.h" : "map_loop.h") << kernel_file(dialect.entry);
    return {name(), out_.str(), group_};
  }

 private:
  [[nodiscard]] ElementType result_type() const { return program_.code.back().type; }

  // Whole blocks of random words, and enough results for the widest store.
  [[nodiscard]] std::size_t group_size() const {
    if (uses_xorwow(program_)) return block_bytes / size_of(program_.code.front().type);
    std::size_t group = widest_access / size_of(result_type());
    for (const Instruction& instruction : program_.code) {
      if (takes_draw(instruction.op)) group = std::max(group, block_bytes / size_of(instruction.type));
    }
    return group;
  }

  // Says in a profiler what the kernel does: philox_normal_f32, say.
  [[nodiscard]] std::string name() const {
    std::string name;
    for (const Instruction& instruction : program_.code) {
      constexpr std::array parts = {"",         "fill_",   "eye_",    "philox_",  "xorwow_", "uniform_",
                                    "rescale_", "normal_", "modulo_", "convert_", "",        ""};
      name += parts[static_cast<std::size_t>(instruction.op)];
    }
    return name + "to_" + std::string(name_of(result_type()));
  }

  [[nodiscard]] std::string chunk_of(ElementType type) const {
    const std::size_t bytes = group_ * size_of(type);
    return bytes >= widest_access ? "uint4" : "tatu_u" + std::to_string(8 * bytes);
  }

  // Only what the program uses, since a device may lack doubles.
  void write_library() {
    out_ << "typedef " << (has_short_indices(program_) ? "tatu_u32" : "tatu_u64") << " tatu_index;\n";
    for (const char* file : {"width.h", "thread.h", "ptx.h", "draw.h", "philox.h", "thread_philox.h"}) {
      out_ << kernel_file(file);
    }
    if (uses_xorwow(program_)) out_ << kernel_file("xorwow.h") << kernel_file("xorwow_start.h");
    for (const std::size_t size : {4U, 8U}) {
      const auto uses = [&](auto... ops) {
        return std::ranges::any_of(program_.code, [&](const Instruction& instruction) {
          return size_of(instruction.type) == size && ((instruction.op == ops) || ...);
        });
      };
      out_ << "#define TATU_BITS " << 8 * size << '\n';
      if (uses(Op::philox, Op::xorwow, Op::integer)) {
        out_ << kernel_file("sample_integer.h") << kernel_file("thread_words.h");
      }
      if (uses(Op::uniform, Op::rescale, Op::normal)) out_ << kernel_file("sample_real.h");
      if (uses(Op::truncate)) out_ << kernel_file("truncate.h");
      out_ << "#undef TATU_BITS\n";
    }
  }

  void write_signature() {
    out_ << "typedef struct {\n  tatu_size count;\n";
    for (std::size_t index = 0; index < program_.scalars.size();) {
      const bool is_draw = std::ranges::any_of(program_.code, [&](const Instruction& instruction) {
        return takes_draw(instruction.op) && instruction.argument == index;
      });
      out_ << (is_draw ? "  tatu_draw s" : "  tatu_size s") << index << ";\n";
      index += is_draw ? sizeof(tatu_draw) / sizeof(Bits) : 1;
    }
    out_ << (uses_xorwow(program_) ? "  tatu_xorwow_start xorwow;\n" : "") << "} tatu_scalars;\n";

    std::string parameters = "TATU_GLOBAL " + type_name(result_type()) + "* output";
    std::string arguments = "output";
    const auto add_input = [&](const std::string& type, const std::string& name) {
      parameters += ", TATU_GLOBAL const " + type + "* " + name;
      arguments += ", " + name;
    };
    for (const Instruction& instruction : program_.code) {
      if (instruction.op == Op::load) {
        add_input(type_name(instruction.type), "input" + std::to_string(instruction.argument));
      }
    }
    if (uses_xorwow(program_)) add_input("tatu_bits160", "jumps");
    out_ << "#define TATU_KERNEL_NAME " << name() << "\n#define TATU_GROUP " << group_
         << "\n#define TATU_PARAMETERS " << parameters << ", const tatu_scalars scalars"
         << "\n#define TATU_ARGUMENTS " << arguments << ", scalars"
         << "\nTATU_FN void tatu_evaluate(tatu_index group, bool is_whole, "
         << (uses_xorwow(program_) ? "tatu_block block, " : "")
         << "TATU_PARAMETERS) {\n  const tatu_size first = (tatu_size)group * TATU_GROUP;\n";
  }

  void write_instruction(std::size_t index) {
    const Instruction& instruction = program_.code[index];
    const std::string name = "v" + std::to_string(index);
    out_ << "  TATU_GROUP_OF(" << type_name(instruction.type) << ", " << chunk_of(instruction.type) << ") "
         << name << ";\n  " << statement(instruction, name) << '\n';
  }

  [[nodiscard]] std::string statement(const Instruction& instruction, const std::string& name) const {
    const std::string type = type_name(instruction.type);
    const std::string bits = bits_of(instruction.type);
    const std::string operands = "v" + std::to_string(instruction.operand) + ".at";
    const std::string operand = operands + "[i]";
    const std::string argument = "scalars.s" + std::to_string(instruction.argument);
    const auto from_bits = [&](const std::string& value) {
      return "TATU_AS(" + type + ", (tatu_u" + bits + ")" + value + ")";
    };
    const auto parameter = [&](int n) {
      return from_bits(argument + ".parameters[" + std::to_string(n) + "]");
    };
    const auto each = [&](const std::string& value) {
      return "TATU_FOR(i, TATU_GROUP) " + name + ".at[i] = " + value + ";";
    };
    const std::size_t per_block = block_bytes / size_of(instruction.type);
    const std::string blocks = std::to_string(group_ / per_block);
    const std::string each_block = "TATU_FOR(b, " + blocks + ") ";
    const std::string at_block = " + b * " + std::to_string(per_block);
    const std::string block_number = "group * " + blocks + " + b";

    switch (instruction.op) {
      case Op::load:
        return "TATU_LOAD(" + name + ", " + chunk_of(instruction.type) + ", input" +
               std::to_string(instruction.argument) + ")";
      case Op::constant: return each(from_bits(argument));
      case Op::identity:
        return "tatu_size col = first / " + argument + ", row = first - col * " + argument +
               "; TATU_FOR(i, TATU_GROUP) { " + name + ".at[i] = row == col; if (++row == " + argument +
               ") row = 0, ++col; }";
      case Op::philox:
        return each_block + "tatu_unpack" + bits + "(" + name + ".at" + at_block + ", tatu_block_of(" +
               argument + ", " + argument + ".seed, " + block_number + "));";
      case Op::xorwow: return "tatu_unpack" + bits + "(" + name + ".at, block);";
      case Op::uniform:
      case Op::rescale:
        return each((instruction.op == Op::uniform ? "tatu_uniform" : "tatu_rescale") + bits + "(" + operand +
                    ", " + parameter(0) + ", " + parameter(1) + ", " + parameter(2) + ")");
      case Op::normal:
        return "TATU_FOR(p, TATU_GROUP / 2) tatu_normal_pair" + bits + "(tatu_radius" + bits + "(" +
               operands + "[2 * p]), " + operands + "[2 * p + 1], " + parameter(0) + ", " + parameter(1) +
               ", " + name + ".at + 2 * p, " + name + ".at + 2 * p + 1);";
      case Op::integer:
        return each_block + "tatu_integers" + bits + "((tatu_u" + bits + "*)" + name + ".at" + at_block +
               ", " + operands + at_block + ", " + argument + ", " + block_number + ");";
      case Op::truncate:
        return each((is_signed(instruction.type) ? "tatu_truncate_s" : "tatu_truncate_u") + bits + "(" +
                    operand + ")");
      case Op::clamp:
        return each("min(max(" + operand + ", " + from_bits(argument) + "), " +
                    from_bits("scalars.s" + std::to_string(instruction.argument + 1)) + ")");
      case Op::cast: break;
    }
    return each("(" + type + ")" + operand);
  }

  const Program& program_;
  std::size_t group_;
  std::ostringstream out_;
};

}  // namespace

bool has_short_indices(const Program& program) {
  constexpr std::uint64_t limit = std::uint64_t{1} << 32;
  return program.count < limit / 2 && std::ranges::none_of(program.code, [&](const Instruction& instruction) {
           return takes_draw(instruction.op) &&
                  program.draw_of(instruction).position % limit + program.count > limit;
         });
}

KernelSource generate_kernel(const Program& program, const Dialect& dialect) {
  return KernelWriter(program).write(dialect);
}

}  // namespace tatu::detail
