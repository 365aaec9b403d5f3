// The samplers on chosen words, which no seed would reach in a test's time.

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "backend/registry.hpp"
#include "plan/builder.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace tatu::test {
namespace {

using namespace detail;

template <class Result, class Operand>
std::vector<Result> apply(Op op, Distribution distribution, const Sampler& sampler,
                          const std::vector<Operand>& operands, Backend& backend = current_backend()) {
  const Buffer buffer(backend, operands.size() * sizeof(Operand));
  backend.upload({buffer.handle()}, operands.data(), buffer.bytes());
  constexpr ElementType type = element_type_of<Result>();
  Program program;
  program.extent = {operands.size(), 1, 1};
  program.draws.add(arguments_of({sampler, {}}));
  for (int i = 0; i < 3; ++i) program.accesses.add({buffer.handle(), 0, {1, 0, 0}, operands.size()});
  const Value loaded = emit(program, {.op = Op::load, .type = element_type_of<Operand>()});
  const Value result = emit(
      {.op = op, .type = type, .variant = static_cast<std::uint8_t>(distribution), .access = 1}, {loaded});
  emit({.op = Op::store, .type = type, .access = 2}, {result});
  backend.run(program);
  std::vector<Result> results(operands.size());
  backend.download(results.data(), {buffer.handle()}, buffer.bytes());
  return results;
}

// Either side of each power of two, of its negative, and of each eighth of a turn.
template <class Word>
std::vector<Word> extreme_words() {
  constexpr Word bits = 8 * sizeof(Word);
  std::vector<Word> words;
  const auto add = [&](Word centre) { words.insert(words.end(), {centre - 1, centre, centre + 1}); };
  for (Word bit = 0; bit < bits; ++bit) {
    add(Word{1} << bit);
    add(Word{0} - (Word{1} << bit));
  }
  for (Word eighth = 0; eighth < 8; ++eighth) add(eighth << (bits - 3));
  return words;
}

template <class Real, class Word>
void check_normal_error(long double largest) {
  std::vector<Word> words;
  for (const Word radius : extreme_words<Word>()) {
    for (const Word angle : extreme_words<Word>()) words.insert(words.end(), {radius, angle});
  }
  std::mt19937_64 random(1);
  for (int i = 0; i < 1000000; ++i) words.push_back(static_cast<Word>(random()));

  const Sampler standard = make_sampler(Kind::randn, {}, element_type_of<Real>(), Engine::philox);
  const auto normals = apply<Real>(Op::sample, Distribution::normal, standard, words);
  CHECK((normals == apply<Real>(Op::sample, Distribution::normal, standard, words, host_backend())));
  long double worst = 0;
  long double farthest = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const long double exact =
        reference::normal_pair(words[i - i % 2], words[i - i % 2 + 1], 8 * sizeof(Word))[i % 2];
    worst = std::max(worst, std::isnan(normals[i]) ? 1 : std::abs(normals[i] / exact - 1));
    farthest = std::max<long double>(farthest, std::abs(normals[i]));
  }
  CHECK(worst / std::numeric_limits<Real>::epsilon() <= 3);
  CHECK(std::abs(farthest - largest) < 0.005L);
}

TEST_CASE("normals are within 3 epsilon of the exact transform", "[normal]") {
  check_normal_error<float, u32>(6.76L);
  check_normal_error<double, u64>(9.49L);
}

template <class Real, class Word>
void check_uniform_ends(double a, double b) {
  CAPTURE(a, b);
  const Sampler sampler =
      make_sampler(Kind::randu, distr_param(a, b), element_type_of<Real>(), Engine::philox);
  auto values = apply<Real>(Op::sample, Distribution::uniform, sampler, extreme_words<Word>());
  const std::vector<Real> from_curand = {std::numeric_limits<Real>::min(), std::nextafter(Real{1}, Real{0}),
                                         1};
  for (const Real value : apply<Real>(Op::sample, Distribution::rescale, sampler, from_curand))
    values.push_back(value);
  const auto [lowest, highest] = std::ranges::minmax(values);
  CHECK(lowest >= std::max<long double>(a, static_cast<Real>(a)));
  CHECK(highest < std::min<long double>(b, static_cast<Real>(b)));
}

TEST_CASE("uniforms never reach their upper bound", "[normal]") {
  for (const auto& [a, b] :
       {std::pair{0.0, 1.0}, {0.7, 0.9}, {-0.2, -0.1}, {1e6, 1e6 + 0.125}, {-1e38, 1e38}}) {
    check_uniform_ends<float, u32>(a, b);
    check_uniform_ends<double, u64>(a, b);
  }
}

template <class Real, class Integer>
void check_truncation() {
  using Limits = std::numeric_limits<Integer>;
  constexpr Real infinity = std::numeric_limits<Real>::infinity();
  const Real limit = std::ldexp(Real{1}, Limits::digits);
  std::vector<Real> reals = {0,
                             Real{0.99F},
                             1,
                             Real{2.5F},
                             std::nextafter(limit, Real{0}),
                             limit,
                             2 * limit,
                             std::numeric_limits<Real>::max(),
                             infinity,
                             NAN};
  for (const Real real : std::vector(reals)) reals.push_back(-real);
  std::vector<Integer> expected;
  expected.reserve(reals.size());
  for (const Real real : reals) {
    expected.push_back(std::isfinite(real)
                           ? static_cast<Integer>(std::clamp<long double>(real, Limits::min(), Limits::max()))
                           : 0);
  }
  CHECK(apply<Integer>(Op::truncate, {}, {}, reals) == expected);
}

TEST_CASE("conversion truncates and saturates, and takes what is not finite to 0", "[normal]") {
  check_truncation<float, u32>();
  check_truncation<float, s32>();
  check_truncation<double, u64>();
  check_truncation<double, s64>();
}

}  // namespace
}  // namespace tatu::test
