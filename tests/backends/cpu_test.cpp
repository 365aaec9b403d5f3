#include <omp.h>

#include "backend/registry.hpp"
#include "backends/cpu/cpu_backend.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace tatu::test {
namespace {

using namespace detail;

void check_instruction_set(std::string_view name) {
  const auto sets = cpu::instruction_sets();
  const auto set = std::ranges::find(sets, name, &cpu::InstructionSet::name);
  if (set == sets.end() || set->steps == nullptr) skip("this processor lacks " + std::string(name));
  static cpu::CpuBackend* backend = nullptr;  // Backends are never destroyed.
  backend = new cpu::CpuBackend(host_backend().device(), *set->steps);

  constexpr std::size_t count = 10007;
  for (const Engine engine : {Engine::philox, Engine::xorwow}) {
    const Cursor cursor{engine, 77};
    const auto blocks = reference::blocks(cursor, count);
    for (const DrawCase& draw : draw_cases()) {
      CAPTURE(engine, draw);
      const Expression node = node_for(draw, cursor, count);
      const Values actual = values_of(node, *backend);
      CHECK(reference::first_mismatch(draw, actual, reference::elements(draw, cursor, blocks, count)) == -1);
      CHECK(first_difference(actual, values_of(node, host_backend())) == -1);
    }
  }
  // Large enough for the stores that bypass the cache.
  const Expression large = node_for({Kind::randn, ElementType::f64, {}}, {}, 2'200'001);
  CHECK(first_difference(values_of(large, *backend), values_of(large, host_backend())) == -1);
}

TEST_CASE("the baseline instruction set gives the same bits", "[baseline]") {
  check_instruction_set("baseline");
}
TEST_CASE("AVX2 gives the same bits", "[avx2]") { check_instruction_set("avx2"); }
TEST_CASE("AVX-512 gives the same bits", "[avx512]") { check_instruction_set("avx512"); }

TEST_CASE("the number of threads changes nothing", "[threads]") {
  const int before = omp_get_max_threads();
  for (const Engine engine : {Engine::philox, Engine::xorwow}) {
    for (const DrawCase& draw : draw_cases()) {
      const Expression node = node_for(draw, {engine, 3, 0, 64}, 120'001);
      omp_set_num_threads(1);
      const Values alone = values_of(node, host_backend());
      for (const int threads : {2, 7}) {
        CAPTURE(engine, draw, threads);
        omp_set_num_threads(threads);
        CHECK(first_difference(values_of(node, host_backend()), alone) == -1);
      }
    }
  }
  omp_set_num_threads(before);
}

}  // namespace
}  // namespace tatu::test
