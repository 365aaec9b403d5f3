// Compiles the CUDA kernels, which needs no GPU.

#include "backends/cuda/nvrtc.hpp"

#include <map>
#include <set>
#include <tatu/permutations.hpp>

#include "backend/curand.hpp"
#include "backend/jit/kernel_algorithms.hpp"
#include "core/element_type.hpp"
#include "expr/build.hpp"
#include "expr/generators.hpp"
#include "plan/planner.hpp"
#include "support/catch.hpp"
#include "support/draws.hpp"

namespace tatu::test {
namespace {

using namespace detail;
using graph::Statistic;

struct IdleCurand : Curand {
  void require(const Cursor&, ElementType) override {}
  void generate(const Sampler&, const Cursor&, Handle, std::uint64_t) override {}
};

/// A device without memory.
template <class Base>
struct Hollow : Base {
  template <class... Target>
  explicit Hollow(const Target&... target)
      : Base({.name = {}, .backend = {}, .model = {}, .is_gpu = true}, target...) {}

  // Never touched, so it costs nothing.
  Handle allocate_block(std::size_t bytes) override { return ::operator new(bytes); }
  void free_block(Handle handle) noexcept override { ::operator delete(handle); }
  void do_upload(Address, const void*, std::size_t) override {}
  void do_download(void*, Address, std::size_t) override {}
  void do_copy(Address, Address, std::size_t) override {}
  void do_clear(Handle, std::size_t) override {}
  void wait() override {}
  [[nodiscard]] typename Base::Libraries libraries() const override { return {}; }
};

/// Collects the CUDA source of each program, and runs nothing.
struct Recorder : Hollow<Backend> {
  void divide(Reduction& reduction) const override {
    reduction.in_segments = reduction.in_segments && reduction.length > 16;
  }
  void do_run(const Program& program) override {
    const Stage stage{&program, choose_variant(program, 256)};
    KernelSource source = generate_kernel({&stage, 1}, cuda_dialect, 256);
    kernels.emplace(source.text, source);
  }
  std::unique_ptr<Algorithms> open_algorithms() override { return nullptr; }
  std::unique_ptr<Curand> open_curand() override { return std::make_unique<IdleCurand>(); }

  std::map<std::string, KernelSource> kernels;
};

TEST_CASE("NVRTC compiles every kernel", "[nvrtc]") {
  Recorder recorder;
  for (const DrawCase& draw : draw_cases()) {
    for (const Engine engine : {Engine::philox, Engine::xorwow, Engine::curand}) {
      evaluate(node_for(draw, {engine}, 5), recorder, nullptr);
    }
    for (const Generator& fill : {Generator::constant(1), Generator{Kind::identity}}) {
      evaluate(Generated(fill, draw.type, {2, 2}, recorder).values(), recorder, nullptr);
    }
  }
  for (const Engine engine : {Engine::philox, Engine::philox2x32, Engine::cmrg, Engine::ranlux3}) {
    for (const DrawCase& draw : transform_cases()) evaluate(node_for(draw, {engine}, 5), recorder, nullptr);
  }
  for (const uword length : {uword{9}, uword{1} << 40})
    evaluate(permutation(ElementType::u64, length, 5, nullptr), recorder, nullptr);
  // Every function, reducer and loop, on each kind of element.
  for (const ElementType type : {ElementType::s8, ElementType::u64, ElementType::f32, ElementType::f64,
                                 ElementType::c32, ElementType::c64}) {
    const Expression a = leaf_for(Buffer(recorder, std::size_t{64} * 64 * size_of(type)), type, {64, 64});
    const Expression corner = graph::box(a, {1, 1, 0}, {63, 63}, "");
    std::vector<Expression> all = {a / graph::transpose(a, true), graph::circshift(corner, 1, 0),
                                   graph::norm(corner, "fro")};
    for (const Statistic statistic : {Statistic::mean, Statistic::prod, Statistic::index_max}) {
      for (const uword dim : {0U, 1U}) all.push_back(graph::reduce(statistic, a, dim, 2));
    }
    Expression chain = a;
#define TATU_CHAIN(name, accuracy) chain = graph::map(Function::name, chain);
#define TATU_CHAIN_OF_TWO(name, accuracy) chain = graph::map(Function::name, chain, a);
    if (is_real(type)) {
      TATU_MATH_FUNCTIONS(TATU_CHAIN)
      TATU_MATH_FUNCTIONS_OF_TWO(TATU_CHAIN_OF_TWO)
    }
    all.push_back(graph::map(Function::asin, chain));
    for (const Expression& expression : all) evaluate(expression, recorder, nullptr);
  }
  REQUIRE(recorder.kernels.size() > 100);
  for (const auto& [text, source] : recorder.kernels) {
    CAPTURE(source.name);
    CHECK(cuda::compile_kernel(source, 90).starts_with("\177ELF"));
  }
  // A card newer than the compiler gets PTX.
  CHECK(cuda::compile_kernel(recorder.kernels.begin()->second, 990).find(".entry") != std::string::npos);
  CHECK(throws<std::runtime_error>("nonsense", [] { cuda::compile_kernel({"broken", "nonsense"}, 90); }));
}

/// Compiles what an H100 would, and runs nothing.
struct Compiler : Hollow<JitBackend> {
  struct Idle : Kernel {
    void launch(std::size_t, std::span<Handle>, std::span<Bits>, std::uint64_t) override {}
  };

  Compiler()
      : Hollow(Target{cuda_dialect, cuda::compiler_fingerprint(), 256, 132 * 2048, 4096, 48 << 10, true,
                      true}) {}

  std::string compile(const KernelSource& source) override { return cuda::compile_kernel(source, 90); }
  std::unique_ptr<Kernel> load(const std::string& binary, const KernelSource& source) override {
    CHECK(binary.starts_with("\177ELF"));
    names.insert(source.name);
    return std::make_unique<Idle>();
  }

  std::set<std::string> names;
};

TEST_CASE("NVRTC compiles kernels of several stages", "[nvrtc]") {
  Compiler compiler;
  for (const ElementType type : {ElementType::s8, ElementType::f32, ElementType::c64}) {
    const Expression a = leaf_for(Buffer(compiler, std::size_t{1000} * 64 * size_of(type)), type, {1000, 64});
    for (const uword dim : {0U, 1U})
      evaluate(a - stretched(graph::reduce(Statistic::mean, a, dim, 2), a.shape()), compiler, nullptr);
  }
  CHECK(compiler.names.contains("mean_f32_and_more"));
}

TEST_CASE("NVRTC compiles the kernels that sort, scan, search and cluster", "[nvrtc]") {
  using enum ElementType;
  Compiler compiler;
  Algorithms& algorithms = compiler.algorithms();
  const auto block = [&](ElementType type, uword rows = 20000) {
    return Block{&compiler, type, nullptr, 0, rows, 2, rows};
  };
  for (const ElementType type : {f32, s64}) {
    algorithms.sort(block(type), block(type), {});
    algorithms.sort(block(type), block(type), block(u32));
    algorithms.sort(block(type, 50000000), block(type, 50000000), block(u32, 50000000));
    CHECK(algorithms.try_select(block(type), std::array<uword, 1>{5}, block(type)));
    for (const uword bins : {5U, 5000U})
      algorithms.histogram(block(type), block(type, bins), true, block(u64));
  }
  for (const ElementType type : {s8, u64, f32, c64}) {
    for (const Reducer reducer : {Reducer::sum, Reducer::product}) {
      for (const bool is_across : {false, true})
        algorithms.scan(block(type), reducer, is_across, block(type));
    }
  }
  algorithms.find(block(u8));
  CHECK(algorithms.try_multiply({block(f64), {block(f64)}, {block(f64, 2)}}, false));
  for (const ElementType type : {f32, f64}) {
    using enum ClusteringStep;
    for (const ClusteringStep step : {find_nearest, tally_members, add_members}) {
      for (const uword points : {100U, 1000000U})
        algorithms.cluster({step, type, {}, {}, {}, {}, {0, 0, points, 3, 5, 256}});
    }
  }
  CHECK(compiler.names.size() == 14);
}

}  // namespace
}  // namespace tatu::test
