#include <armadillo>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "backend/trace.hpp"
#include "core/environment.hpp"
#include "support/catch.hpp"
#include "support/elements.hpp"

namespace tatu::test {
namespace {

using Doubles = std::vector<double>;

TEST_CASE("a fixed size stays", "[matrix]") {
  static_assert(mat33::n_elem == 9 && vec::fixed<4>::n_rows == 4 && cube::fixed<1, 2, 3>::n_slices == 3);
  mat22 A = {{1, 2}, {3, 4}};
  vec3 v = {1, 2};
  const mat::fixed<2, 2> B = A + A.t();
  CHECK(elements(B) == Doubles{2, 5, 5, 8});
  CHECK(elements(v) == Doubles{1, 2, 0});
  CHECK(throws<std::logic_error>("size is fixed", [&] { A = v; }));
  CHECK(throws<std::logic_error>("size is fixed", [&] { v.reset(); }));
  const mat moved = std::move(A);
  CHECK(size(A) == size(moved));  // NOLINT(bugprone-use-after-move): it cannot be emptied.
}

TEST_CASE("size gives a shape even beside std::size", "[matrix]") {
  using std::size;
  const mat A(2, 3);
  CHECK(size(A) == SizeMat(2, 3));
  CHECK(size(cx_vec(4)) == SizeMat(4, 1));
  CHECK(size(randu(2, 3)) == SizeMat(2, 3));
  CHECK(size(A.row(0)) * 2 - 1 == SizeMat(1, 5));
  CHECK(size(cube(1, 2, 3))(2) == size(A.t(), 0));
}

TEST_CASE("types promote as in Armadillo", "[matrix]") {
  int compared = 0;
  const auto check = [&]<class A, class B>(A, B) {
    if constexpr (arma::is_promotable<A, B>::value || arma::is_promotable<B, A>::value) {
      static_assert(std::is_same_v<detail::Promoted<A, B>, typename arma::promote_type<A, B>::result>);
      ++compared;
    }
  };
  for_each_type([&](auto a) {
    for_each_type([&](auto b) { check(a, b); });
    check(a, cx_float());
    check(a, cx_double());
  });
  CHECK(compared > 90);
}

TEST_CASE("a field holds any objects", "[matrix]") {
  field<vec> F(2, 3);
  F(1, 2) = {1, 2};
  F.row(0) = F.row(1);
  const field<vec> column = std::as_const(F).col(2);
  CHECK(size(column) == size(2, 1, 1));
  CHECK(elements(column(0)) == Doubles{1, 2});
  CHECK(F(0, 1).is_empty());
  CHECK(throws<std::out_of_range>("out of bounds", [&] { F(2, 0); }));
  CHECK(throws<std::logic_error>("incompatible", [&] { F.row(0) = column; }));
  CHECK(field<std::string>{"a", "b"}.back() == "b");
}

TEST_CASE("a field changes its shape, and has parts of a size", "[matrix]") {
  const auto objects = [](const field<int>& all) { return std::vector<int>(all.begin(), all.end()); };
  field<int> F = {1, 2, 3, 4, 5};
  CHECK(objects(F.reshape(2, 3)) == std::vector{1, 2, 3, 4, 5, 0});
  CHECK(objects(F(1, 0, size(1, 2))) == std::vector{2, 4});
  CHECK(objects(F.resize(3, 2, 2).slice(0)) == std::vector{1, 2, 0, 3, 4, 0});
  F(1, 1, 1, size(2, 1, 1)) = F(0, 0, size(field<int>(2, 1)));
  CHECK(objects(F.slice(1)) == std::vector{0, 0, 0, 0, 1, 2});
  F.col(0).for_each([](int& object) { object += 10; });
  CHECK((F.col(0).n_elem == 6 && F.col(0)[1] == 12 && F.rows(1, 2).at(1, 1, 1) == 2));
  CHECK(objects({{1}, {2, 3}}) == std::vector{1, 2, 0, 3});
  CHECK((F.in_range(span(3, 11)) && F.in_range(span(0, 2), span::all) && F.in_range(1, 0, size(2, 2))));
  CHECK((!F.in_range(span::all, span::all, span(2)) && !F.in_range(0, 0, 1, size(1, 1, 2))));
  CHECK(throws<std::out_of_range>("subfield", [&] { F(2, 0, size(2, 1)); }));
}

TEST_CASE("the constants are Armadillo's", "[matrix]") {
#define BOTH(name) \
  std::pair { datum::name, arma::datum::name }
  for (const auto& [ours, theirs] :
       {BOTH(pi), BOTH(tau), BOTH(e), BOTH(euler), BOTH(gratio), BOTH(sqrt2), BOTH(sqrt2pi),
        BOTH(log_sqrt2pi), BOTH(eps), BOTH(log_min), BOTH(log_max), BOTH(inf)}) {
    CHECK(ours == theirs);
  }
  // Its releases follow different years of CODATA.
  for (const auto& [ours, theirs] :
       {BOTH(m_u),   BOTH(N_A), BOTH(k),     BOTH(k_evk),     BOTH(a_0),   BOTH(mu_B),
        BOTH(Z_0),   BOTH(G_0), BOTH(k_e),   BOTH(eps_0),     BOTH(m_e),   BOTH(eV),
        BOTH(ec),    BOTH(F),   BOTH(alpha), BOTH(alpha_inv), BOTH(K_J),   BOTH(mu_0),
        BOTH(phi_0), BOTH(R),   BOTH(G),     BOTH(h),         BOTH(h_bar), BOTH(m_p),
        BOTH(R_inf), BOTH(c_0), BOTH(sigma), BOTH(R_k),       BOTH(b)}) {
    CAPTURE(ours, theirs);
    CHECK(std::abs(ours / theirs - 1) < 1e-8);
  }
}

TEST_CASE("matrices start as NaN or infinite", "[matrix]") {
  CHECK(std::isnan(fmat(2, 3, fill::nan)(1, 2)));
  CHECK(vec(2, fill::inf)(1) == HUGE_VAL);
  CHECK(cube(1, 2, 2, fill::pos_inf)(3) == HUGE_VAL);
  CHECK(cx_vec(2, fill::neg_inf)(1) == cx_double(-HUGE_VAL, -HUGE_VAL));
}

TEST_CASE("push_back seldom allocates, and keeps what was written", "[matrix]") {
  fmat column;
  const std::uint64_t allocations = detail::trace::count(detail::trace::Event::allocation);
  for (int k = 0; k < 2000; ++k) column.push_back(static_cast<float>(k));
  if (detail::environment("TATU_POOL") != "0")  // The spare room is the pool's.
    CHECK(detail::trace::count(detail::trace::Event::allocation) - allocations < 40);
  column(5) = -1;
  column.push_back(column(1999));
  CHECK((size(column) == size(2001, 1) && column(5) == -1 && column(2000) == 1999));
  CHECK(accu(column) == 1999 * 1001 - 6);

  auto row = ones<fmat>(1, 2);
  row.push_back(3);
  CHECK((size(row) == size(1, 3) && accu(row) == 5));
  std::array<float, 3> own{1, 2, 9};
  fvec borrower(own.data(), 2, false);
  borrower.push_back(3);
  CHECK((accu(borrower) == 6 && own[2] == 9));
  CHECK_THROWS_AS(fmat(2, 2).push_back(1), std::logic_error);
  CHECK_THROWS_AS(fvec::fixed<2>().push_back(1), std::logic_error);
  CHECK_THROWS_AS(fcube(2, 1, 2).slice(0).push_back(1), std::logic_error);
}

TEST_CASE("the version says whose it is", "[matrix]") {
  CHECK(arma_version::as_string().starts_with(std::to_string(arma_version::major) + '.'));
  CHECK(arma_version::as_string().ends_with("(tatu)"));
}

TEST_CASE("a wall clock runs, and stands still when frozen", "[matrix]") {
  wall_clock clock;
  CHECK(clock.toc() == 0);
  clock.tic();
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  clock.freeze();
  const double frozen = clock.toc();
  CHECK(frozen >= 0.002);
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  CHECK(clock.toc() == frozen);
}

}  // namespace
}  // namespace tatu::test
