#include <cmath>
#include <stdexcept>

#include "backend/registry.hpp"
#include "backend/trace.hpp"
#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using detail::trace::Event;

template <class Work>
std::uint64_t count(Event event, const Work& work) {
  const std::uint64_t before = detail::trace::count(event);
  work();
  return detail::trace::count(event) - before;
}

using Cost = std::array<std::uint64_t, 2>;

// Kernels and allocations.
template <class Work>
Cost cost_of(const Work& work) {
  Cost cost{};
  cost[1] = count(Event::allocation, [&] { cost[0] = count(Event::kernel, work); });
  return cost;
}

TEST_CASE("one statement is one kernel, and allocates nothing", "[fusion]") {
  const fmat A(40, 40, fill::randu);
  const fmat B(40, 40, fill::randu);
  const fvec v(40, fill::randu);
  fmat C(40, 40);
  frowvec sums(40);
  CHECK(cost_of([&] { C = 2 * A + B % C - exp(A); }) == Cost{1, 0});
  CHECK(cost_of([&] { C = A + B.t() % repmat(v, 1, 40) + eye<fmat>(40, 40); }) == Cost{1, 0});
  CHECK(cost_of([&] { C = where(A > B, A.each_col() - v, randn<fmat>(40, 40)); }) == Cost{1, 0});
  CHECK(cost_of([&] { C = conv_to<fmat>::from(C > 0.5F) + trimatu(flipud(A)); }) == Cost{1, 0});
  CHECK(cost_of([&] { C.submat(1, 1, 20, 30) += A.submat(3, 2, 22, 31) / 2; }) == Cost{1, 0});
  CHECK(cost_of([&] { C.row(0) -= 2 * C.row(7); }) == Cost{1, 0});
  CHECK(cost_of([&] { sums = sum(square(A - B.t())); })[0] == 1);
  CHECK(cost_of([&] { accu(A % randu<fmat>(40, 40)); })[0] == 1);
}

TEST_CASE("indices are checked once for as long as they stay the same", "[fusion]") {
  const fvec v = regspace<fvec>(0, 2999);
  const uvec indices = regspace<uvec>(1000, 2999);
  fvec chosen = v.elem(indices);
  CHECK(count(Event::download, [&] { chosen = v.elem(indices); }) == 0);
  CHECK(count(Event::download, [&] { chosen = v.elem(indices.head(10)); }) == 0);
  CHECK_THROWS_AS(chosen = fvec(2999).elem(indices), std::out_of_range);
  CHECK((elements<float>(fvec(1002, fill::ones).elem(indices.head(2))) == std::vector<float>{1, 1}));
  const uvec found = find(v > 2997);
  CHECK(count(Event::download, [&] { chosen = v.elem(found); }) == 0);
  CHECK((elements(chosen) == std::vector<float>{2998, 2999}));
}

TEST_CASE("indices are checked again after any change", "[fusion]") {
  const fvec v(3000, fill::ones);
  const auto check_after = [&](const auto& change) {
    uvec indices = regspace<uvec>(0, 2999);
    const auto use = [&] { return fvec(v.elem(indices)); };
    change(indices, use);
    CHECK_THROWS_AS(use(), std::out_of_range);
  };
  check_after([](uvec& indices, auto use) { use(), indices += 1; });
  check_after([](uvec& indices, auto use) { use(), indices.tail(1).fill(3000); });
  check_after([](uvec& indices, auto use) { use(), indices(7) = 3000; });
  check_after([](uvec& indices, auto use) { use(), indices.set(7, 3000); });
  check_after([](uvec& indices, auto use) { use(), indices = regspace<uvec>(0, 3000); });
  check_after([](uvec& indices, auto use) { use(), indices = find(ones<fvec>(3001)); });
  check_after([](uvec& indices, auto use) { use(), indices = uvec(3000, fill::value(3000)); });
  check_after([](uvec& indices, auto use) {
    uvec other(3000, fill::value(3000));
    use(), indices.swap(other);
  });
  check_after([](uvec& indices, auto use) {
    uword* const pointer = indices.memptr();
    use(), pointer[7] = 3000;
  });
}

TEST_CASE("overlap costs one temporary, of the smaller side", "[fusion]") {
  fmat B(300, 300, fill::randu);
  CHECK(cost_of([&] { B = B.t() + B; }) == Cost{1, 1});
  const detail::Pool& pool = detail::current_backend().pool();
  const auto held = [&] { return pool.usage().in_use + pool.usage().idle; };
  const std::size_t before = held();
  CHECK(cost_of([&] { B.each_col() -= B.col(0); }) == Cost{2, 1});
  CHECK(held() - before < 4096);
}

TEST_CASE("a Monte Carlo mean stores no samples", "[fusion]") {
  const bool is_gpu = current_device().is_gpu;
  const uword paths = is_gpu ? 10'000'000'000 : 20'000'000;
  const detail::Pool& pool = detail::current_backend().pool();
  const auto held = [&] { return pool.usage().in_use + pool.usage().idle; };
  const std::size_t before = held();
  const Seeded seeded(1);
  double call = 0;
  CHECK(count(Event::kernel,
              [&] { call = mean(fmax(100 * exp(0.03 + 0.2 * randn<vec>(paths)) - 100, 0.0)); }) == 2);
  CHECK(held() - before < 65536);
  // Black and Scholes, within six standard errors.
  const double exact = 100 * (std::exp(0.05) * normcdf(0.35) - normcdf(0.15));
  CHECK(std::abs(call - exact) < 6 * 15.5 / std::sqrt(static_cast<double>(paths)));
}

template <class T, class Draw>
void check_fused_draws(const Draw& draw) {
  for (const uword rows : {1U, 3U, 5U, 4999U}) {
    CAPTURE(sizeof(T), rows);
    const auto both = [&](const auto& use) {
      rng::set_seed(rows);
      const Mat<T> stored = draw(rows, 23);
      rng::set_seed(rows);
      const auto waiting = draw(rows, 23);
      const bool are_equal = elements<T>(use(waiting)) == elements<T>(use(stored));
      return are_equal && count(Event::kernel, [&] { return waiting.get(0); }) == 1;
    };
    CHECK(both([](const Mat<T>& X) { return X.t(); }));
    CHECK(both([&](const Mat<T>& X) { return X.submat(rows / 2, 1, rows - 1, 20) + 1; }));
    CHECK(both([](const Mat<T>& X) { return X.elem(uvec{22, 0, 7}); }));
    // Of whole numbers, so that the order of a sum does not matter.
    CHECK(both([](const Mat<T>& X) { return sum(floor(X * 64), 0); }));
    CHECK(both([](const Mat<T>& X) { return sum(floor(X * 64), 1); }));
  }
}

TEST_CASE("fused draws equal stored ones", "[fusion]") {
  check_fused_draws<float>([](uword rows, uword cols) { return randn<fmat>(rows, cols); });
  check_fused_draws<double>([](uword rows, uword cols) { return randu<mat>(rows, cols); });
  check_fused_draws<u64>(
      [](uword rows, uword cols) { return randi<umat>(rows, cols, distr_param(0, 1ULL << 63)); });
}

TEST_CASE("engines with state give an expression the same numbers", "[fusion]") {
  const Seeded seeded(3, "xorwow");
  const fmat stored = randn<fmat>(7, 9);
  rng::set_seed(3);
  CHECK(elements<float>(2 * randn<fmat>(7, 9).t()) == elements<float>(2 * stored.t()));
}

TEST_CASE("a complex draw pairs up the reals", "[fusion]") {
  const Seeded seeded(4);
  const mat reals = randn(2, 15);
  rng::set_seed(4);
  const cx_mat z(5, 3, fill::randn);
  CHECK(elements<double>(join_cols(real(z).as_col().t(), imag(z).as_col().t())) == elements(reals));
}

TEST_CASE("changing scalars and sizes compiles a bounded number of kernels", "[fusion]") {
  const auto sweep = [](uword first) {
    for (uword n = first; n < first + 60; ++n) {
      fmat A(n, 3 + n % 7, fill::randu);
      A.cols(1, 2) = static_cast<float>(n) * A.cols(1, 2) + accu(A);
    }
  };
  CHECK(count(Event::compile, [&] { sweep(1); }) < 12);
  CHECK(count(Event::compile, [&] { sweep(61); }) == 0);
}

// CUDA holds such kernels back, and replays them as graphs with each step's arguments.
TEST_CASE("loops of small statements run in order, with the scalars and sizes of each step", "[fusion]") {
  for (const uword steps_between_reads : {1U, 7U, 1000U}) {
    CAPTURE(steps_between_reads);
    std::vector<u32> expected(3000, 1);
    Col<u32> x(expected);
    for (u32 step = 0; step < 300; ++step) {
      const uword count = 2000 + 3 * step;
      x = x * (2 * step + 1) + 1;
      x.head(count) += step;
      if (step % 50 == 49) x = x % x;
      const Col<u32> twice = 2 * x;
      x += twice;
      for (uword k = 0; k < expected.size(); ++k) {
        const u32 sum = expected[k] * (2 * step + 1) + 1 + (k < count ? step : 0);
        expected[k] = 3 * (step % 50 == 49 ? sum * sum : sum);
      }
      if (step % steps_between_reads == 0) REQUIRE(x.get(count - 1) == expected[count - 1]);
    }
    CHECK((elements(x) == expected));
  }
}

TEST_CASE("large expressions work", "[fusion]") {
  std::vector<fvec> operands;
  operands.reserve(500);
  for (int i = 0; i < 500; ++i) operands.emplace_back(50, fill::value(i));
  auto total = +operands[0];
  for (std::size_t i = 1; i < operands.size(); ++i) total = total + operands[i];
  CHECK(elements<float>(total) == std::vector<float>(50, 124750));

  auto doubled = +operands[1];
  for (int i = 0; i < 60; ++i) doubled = doubled + doubled;
  CHECK(max(doubled) == 0x1p60F);

  CHECK(throws<std::length_error>("assign a part", [&] {
    for (int i = 0; i < 5000; ++i) total = total + 1;
  }));
}

TEST_CASE("an expression keeps its operands, and reads them when it runs", "[fusion]") {
  const auto orphan = vec{1, 2} + vec{3, 4};
  CHECK(elements<double>(orphan) == std::vector<double>{4, 6});

  vec a = {1, 2};
  const auto twice = a + a;
  auto first = a.head(1);
  a(1) = 5;
  CHECK(accu(twice) == 12);
  a = vec{7, 8};
  first += 1;
  CHECK(accu(twice) == 32);
  a.set_size(3);
  CHECK(throws<std::logic_error>("changed its size from 2x1 to 3x1", [&] { accu(twice); }));
  CHECK(throws<std::logic_error>("changed its size", [&] { first.fill(0); }));
  CHECK(throws<std::logic_error>("changed its size", [&] { first(0) = 1; }));
}

TEST_CASE("a conversion is a matrix of the values at that moment", "[fusion]") {
  const auto survives = [](const auto& change) {
    vec a = {1, 2};
    a(0) = 3;
    const auto converted = conv_to<fvec>::from(a);
    const auto again = conv_to<ivec>::from(converted);
    change(a);
    return converted(0) == 3 && elements(again) == std::vector<sword>{3, 2};
  };
  CHECK(survives([](vec& a) { a(0) = 9; }));
  CHECK(survives([](vec& a) { a.head(1).fill(9); }));
  CHECK(survives([](vec& a) { a += 1; }));
  CHECK(survives([](vec& a) { a = vec(5); }));
  CHECK(survives([](vec& a) { a.set(0, 9); }));
  CHECK(survives([](vec& a) { a.reset(); }));
}

TEST_CASE("operands on two devices are an error, and a generator follows its neighbours", "[fusion]") {
  const vec here = {1, 2};
  for (const Device& other : devices()) {
    const vec there = here.to(other);
    CHECK(vec(there + ones<vec>(2)).device() == other);
    if (other == here.device()) continue;
    CHECK(throws<std::logic_error>(here.device().name + " and " + other.name + "; copy one across with .to()",
                                   [&] { accu(here + there); }));
  }
}

}  // namespace
}  // namespace tatu::test
