// Compiles the CUDA kernels, which needs no GPU.

#include "backends/cuda/nvrtc.hpp"

#include <map>

#include "backend/curand.hpp"
#include "core/element_type.hpp"
#include "expr/generators.hpp"
#include "plan/planner.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

namespace tatu::test {
namespace {

using namespace detail;

struct IdleCurand : Curand {
  void generate(const Sampler&, const Cursor&, Handle, std::uint64_t) override {}
};

/// Collects the CUDA source of each program, and runs nothing.
struct Recorder : Backend {
  Recorder() : Backend({}) {}

  void run(const Program& program) override {
    KernelSource source = generate_kernel(program, cuda_dialect);
    kernels.emplace(source.text, source);
  }
  std::unique_ptr<Curand> open_curand() override { return std::make_unique<IdleCurand>(); }
  Handle allocate_block(std::size_t) override { return &kernels; }
  void free_block(Handle) noexcept override {}
  void upload(Address, const void*, std::size_t) override {}
  void download(void*, Address, std::size_t) override {}
  void copy(Address, Address, std::size_t) override {}
  void clear(Handle, std::size_t) override {}
  void wait() override {}

  std::map<std::string, KernelSource> kernels;
};

TEST_CASE("NVRTC compiles every kernel", "[nvrtc]") {
  Recorder recorder;
  for (const DrawCase& draw : draw_cases()) {
    for (const Engine engine : {Engine::philox, Engine::xorwow, Engine::curand}) {
      evaluate(*node_for(draw, {engine}, 5), recorder, nullptr);
    }
    for (const Generator& fill : {Generator::constant(1), Generator{Kind::identity}}) {
      evaluate(*generator_node(fill, draw.type, SizeMat(2, 2), recorder), recorder, nullptr);
    }
  }
  REQUIRE(recorder.kernels.size() > 100);
  for (const auto& [text, source] : recorder.kernels) {
    CAPTURE(source.name);
    CHECK(cuda::compile_kernel(source, 90).starts_with("\177ELF"));
  }
  // A card newer than the compiler gets PTX.
  CHECK(cuda::compile_kernel(recorder.kernels.begin()->second, 990).find(".entry") != std::string::npos);
  CHECK(throws<std::runtime_error>("nonsense", [] { cuda::compile_kernel({"broken", "nonsense", 1}, 90); }));
}

}  // namespace
}  // namespace tatu::test
