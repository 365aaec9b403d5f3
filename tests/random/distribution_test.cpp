// Each check here fails a perfect generator once in 10^9 seeds. The seeds are fixed.

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "support/catch.hpp"
#include "support/draws.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

constexpr std::size_t samples = 1'000'001;
constexpr double sigmas = 6.11;  // Two-sided, 10^-9.

// Pearson's statistic over equally likely bins, as a standard normal by Wilson and Hilferty's cube root.
double misfit(std::size_t count, std::size_t bins, const std::function<long double(std::size_t)>& bin_of) {
  std::vector<double> counts(bins);
  for (std::size_t i = 0; i < count; ++i) ++counts.at(static_cast<std::size_t>(bin_of(i)));
  const double expected = static_cast<double>(count) / static_cast<double>(bins);
  double statistic = 0;
  for (const double observed : counts) statistic += (observed - expected) * (observed - expected) / expected;
  const auto freedom = static_cast<double>(bins - 1);
  return std::abs(std::cbrt(statistic / freedom) - 1 + 2 / (9 * freedom)) / std::sqrt(2 / (9 * freedom));
}

// `unit` takes a value to [0, 1), where it should be uniform: alone, and paired with its neighbour.
void check_fit(const DrawCase& draw, const std::function<long double(long double)>& unit,
               std::size_t side = 16) {
  CAPTURE(draw);
  Values units = draw_matrix(draw, samples);
  for (long double& value : units) value = unit(value);
  CHECK(misfit(samples, side * side, [&](std::size_t i) { return units[i] * side * side; }) < sigmas);
  CHECK(misfit(samples / 2, side * side, [&](std::size_t i) {
          return std::floor(units[2 * i] * side) * side + units[2 * i + 1] * side;
        }) < sigmas);
}

void check_distributions(const char* engine) {
  CAPTURE(engine);
  const Seeded seeded(2027, engine);
  for (const ElementType type : {ElementType::f32, ElementType::f64}) {
    check_fit({Kind::randu, type, {}}, [](long double x) { return x; });
    check_fit({Kind::randu, type, distr_param(-3, 5)}, [](long double x) { return (x + 3) / 8; });
    check_fit({Kind::randn, type, distr_param(10, 2)}, [](long double x) {
      return std::erfc(static_cast<double>(10 - x) / 2 / std::numbers::sqrt2) / 2;
    });
  }
  check_fit({Kind::randu, ElementType::u8, distr_param(0, 256)}, [](long double x) { return x / 256; });
  check_fit({Kind::randu, ElementType::u32, distr_param(0, 1e9)},
            [](long double x) { return std::fmod(x, 256) / 256; });
  check_fit(
      {Kind::randi, ElementType::u8, distr_param(0, 99)}, [](long double x) { return (x + 0.5L) / 100; }, 10);
  check_fit({Kind::randi, ElementType::s8, distr_param(-128, 127)},
            [](long double x) { return (x + 128) / 256; });
  // A modulo would show in the high digits of these ranges, and a multiplication without rejection in the
  // low.
  for (const DrawCase& draw :
       {DrawCase{Kind::randi, ElementType::s32, distr_param(0, 3 * (1 << 29) - 1)},
        DrawCase{Kind::randi, ElementType::u64, distr_param(0, 3 * (1ULL << 62) - 1)}}) {
    check_fit(draw, [&](long double x) { return x / (draw.parameters.b + 1); });
    check_fit(
        draw, [](long double x) { return (std::fmod(x, 144) + 0.5L) / 144; }, 12);
  }
}

TEST_CASE("draws fit their distributions", "[distribution]") {
  check_distributions("philox");
  check_distributions("xorwow");
}

TEST_CASE("normals have the right tails", "[distribution]") {
  const Seeded seeded(3);
  const fvec normals = randn<fvec>(20'000'000);
  for (const double edge : {2.0, 3.0, 4.0}) {
    const double expected = static_cast<double>(normals.n_elem) * std::erfc(edge / std::numbers::sqrt2);
    const auto beyond = std::ranges::count_if(normals, [&](float x) { return std::abs(x) > edge; });
    CHECK(std::abs(static_cast<double>(beyond) - expected) < sigmas * std::sqrt(expected));
  }
}

TEST_CASE("cuRAND's draws fit their distributions", "[curand]") {
  require_curand();
  check_distributions("curand");
  check_distributions("curand_philox");
}

}  // namespace
}  // namespace tatu::test
