#include "backends/cpu/interpreter.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "backends/cpu/xorwow_words.hpp"
#include "core/element_type.hpp"

namespace tatu::detail::cpu {
namespace {

// An output this large would only push everything else out of the caches.
constexpr std::size_t streaming_bytes = std::size_t{16} << 20;

struct alignas(64) Register {
  std::array<std::byte, step_elements * sizeof(Bits)> bytes;
};

class Interpreter {
 public:
  Interpreter(const Program& program, const Steps& steps, Register* registers)
      : program_(program), steps_(steps), registers_(registers) {}

  void run(std::uint64_t first, std::uint64_t end) {
    const std::size_t last = program_.code.size() - 1;
    const std::size_t size = size_of(program_.code[last].type);
    const bool streams = program_.count * size >= streaming_bytes;
    for (first_ = first; first_ < end; first_ += step_elements) {
      count_ = std::min<std::uint64_t>(step_elements, end - first_);
      std::byte* output = static_cast<std::byte*>(program_.output) + first_ * size;
      for (std::size_t i = 0; i < last; ++i) execute(program_.code[i], &registers_[i]);
      // Steps round their count up, so only a whole one may write to the output.
      const bool is_direct = count_ == step_elements && !streams;
      execute(program_.code[last], is_direct ? static_cast<void*>(output) : &registers_[last]);
      if (count_ != step_elements) {
        std::memcpy(output, &registers_[last], count_ * size);
      } else if (streams) {
        steps_.stream(output, &registers_[last], count_ * size);
      }
    }
    if (streams) steps_.fence();
  }

 private:
  void execute(const Instruction& instruction, void* result) const {
    const ElementType type = instruction.type;
    const std::size_t size = size_of(type);
    const SizedSteps& sized = steps_.sized[size / 8];
    const void* operand = &registers_[instruction.operand];
    const auto scalar = [&](std::size_t index) { return program_.scalars[instruction.argument + index]; };
    const auto draw = [&] {
      tatu_draw at_step = program_.draw_of(instruction);
      at_step.position += first_ * size / block_bytes;
      return at_step;
    };
    const std::size_t blocks = (count_ * size + block_bytes - 1) / block_bytes;
    switch (instruction.op) {
      case Op::load:
        std::memcpy(result, static_cast<std::byte*>(program_.inputs[instruction.argument]) + first_ * size,
                    count_ * size);
        return;
      case Op::constant: return fill(type, result, scalar(0));
      case Op::identity: return identity(type, result, scalar(0));
      case Op::philox: return steps_.philox(result, blocks, draw());
      case Op::xorwow: return xorwow_words(steps_, result, blocks, draw());
      case Op::uniform: return sized.uniform(result, operand, count_, draw());
      case Op::rescale: return sized.rescale(result, operand, count_, draw());
      case Op::normal: return sized.normal(result, operand, count_, draw());
      case Op::integer: return sized.integer(result, operand, count_, draw());
      case Op::truncate: return sized.truncate[is_signed(type) ? 1 : 0](result, operand, count_);
      case Op::clamp:
        return sized.clamp[is_signed(type) ? 1 : 0](result, operand, count_, scalar(0), scalar(1));
      case Op::cast:
        return steps_.cast(type, result, program_.code[instruction.operand].type, operand, count_);
    }
  }

  void fill(ElementType type, void* result, Bits value) const {
    with_type(type, [&]<class T>(T) { std::fill_n(static_cast<T*>(result), count_, from_bits<T>(value)); });
  }

  void identity(ElementType type, void* result, std::uint64_t rows) const {
    fill(type, result, 0);
    with_type(type, [&]<class T>(T) {
      for (std::uint64_t k = (first_ + rows) / (rows + 1); k < rows && k * (rows + 1) < first_ + count_;
           ++k) {
        static_cast<T*>(result)[k * (rows + 1) - first_] = 1;
      }
    });
  }

  const Program& program_;
  const Steps& steps_;
  Register* registers_;
  std::uint64_t first_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

void interpret(const Program& program, const Steps& steps, std::uint64_t first, std::uint64_t end) {
  // The planner's longest program is a draw, its sampler and a three-part conversion.
  std::array<Register, 5> registers;
  Interpreter(program, steps, registers.data()).run(first, end);
}

}  // namespace tatu::detail::cpu
