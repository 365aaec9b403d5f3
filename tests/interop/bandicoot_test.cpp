// <bandicoot> beside the real Armadillo, and the conversions between the two.

namespace coot {
template <typename eT>
class Mat;
}  // namespace coot
float first_element(const coot::Mat<float>& matrix);

#include <string>

#include "core/environment.hpp"

// Read before the header's default can take its place.
const std::string users_backend(tatu::detail::environment("TATU_BACKEND"));

#define COOT_DEFAULT_BACKEND CL_BACKEND
#include <bandicoot>

#include "support/catch.hpp"

float first_element(const coot::Mat<float>& matrix) { return matrix(0); }

namespace both_libraries {
namespace {

// As ensmallen does it.
using arma::accu, arma::linspace, arma::ones, arma::randi, arma::randu, arma::sign, arma::size, arma::sum,
    arma::zeros;
using coot::accu, coot::linspace, coot::ones, coot::randi, coot::randu, coot::sign, coot::size, coot::sum,
    coot::zeros;
using coot::conv_to;
using tatu::test::throws;

template <class A, class B>
bool is_equal(const A& a, const B& b) {
  return a.n_rows == b.n_rows && a.n_cols == b.n_cols && std::equal(a.begin(), a.end(), b.begin(), b.end());
}

template <class M>
double generic_work() {
  const M a = ones<M>(2, 3) + zeros<M>(2, 3);
  const M b(size(a));
  return accu(sign(sum(a))) + accu(linspace<M>(1, 3, 3)) +
         static_cast<double>(b.n_elem + randu<M>(2, 2).n_elem);
}

TEST_CASE("each library's functions keep to its own types", "[interop]") {
  CHECK(generic_work<arma::mat>() == 19);
  CHECK(generic_work<coot::mat>() == 19);
  STATIC_REQUIRE(std::is_same_v<std::decay_t<decltype(size(2, 3))>, arma::SizeMat>);
  STATIC_REQUIRE(std::is_same_v<std::decay_t<decltype(size(2, 3, 4))>, arma::SizeCube>);
  STATIC_REQUIRE(arma::is_arma_type<std::decay_t<decltype(zeros(2, 2))>>::value);
  CHECK(sign(-2.5) + accu(3.0) + sum(4.0) == 6);
  CHECK(randu<double>() <= 1);
  CHECK(randi<int>(arma::distr_param(3, 3)) + randi<int>(coot::distr_param(4, 4)) == 7);
}

// Bandicoot takes a bare pointer for CUDA memory, which must not be read as the host's.
static_assert(!std::is_constructible_v<coot::fmat, float*, int, int> &&
              !std::is_constructible_v<coot::fvec, float*, int> &&
              !std::is_constructible_v<coot::fcube, float*, int, int, int>);
static_assert(std::is_constructible_v<coot::fmat, const float*, int, int> &&
              std::is_constructible_v<coot::fmat, float*, int, int, bool>);

TEST_CASE("Bandicoot's own names work", "[interop]") {
  STATIC_REQUIRE(coot::is_coot_type<coot::subview<float>>::value);
  STATIC_REQUIRE(!coot::is_coot_type<arma::mat>::value);
  const std::string backend = tatu::current_device().backend;
  CHECK(coot::coot_init(backend.c_str()));
  CHECK(throws<std::invalid_argument>(
      "no device", [&] { coot::coot_init(backend.c_str(), false, backend == "opencl" ? 0 : 99, 99); }));
  CHECK(throws<std::invalid_argument>("platform 0", [] { coot::coot_init("opencl", false, 1); }));
  coot::coot_rng::set_seed(7);
  const coot::fmat drawn(1, 1, coot::fill::randu);
  coot::coot_synchronise();
  tatu::Rng same(7);
  CHECK(first_element(drawn) == tatu::randu<float>(same));
}

TEST_CASE("COOT_DEFAULT_BACKEND holds, unless TATU_BACKEND is set", "[interop][coot-default]") {
  const std::string expected = users_backend.empty() ? "opencl" : users_backend;
  CHECK(coot::fmat(1, 1).device().name.starts_with(expected));
}

TEST_CASE("matrices, vectors and cubes convert both ways", "[interop]") {
  const arma::mat a = {{1, -2, 3.5}, {4, 5, 6}};
  coot::mat c = a;
  CHECK(c.device() == tatu::current_device());
  CHECK(is_equal(c, a));
  CHECK(is_equal(arma::mat(c), a));
  c = 2 * a.t();
  CHECK(is_equal(arma::mat(c.t() / 2), a));
  coot::vec column = a.col(1);
  CHECK(is_equal(arma::vec(column), arma::vec{-2, 5}));
  column = arma::vec{7};
  CHECK(column(0) == 7);
  CHECK(throws<std::logic_error>("column vector", [&] { column = a; }));
  CHECK(is_equal(coot::mat(arma::mat(0, 3)), arma::mat(coot::mat(0, 3))));

  const arma::cx_fcube q(2, 3, 4, arma::fill::randu);
  const coot::cx_fcube r = q;
  CHECK(r.n_slices == 4);
  CHECK(is_equal(arma::cx_fcube(r), q));
}

TEST_CASE("conv_to converts to, from and between Armadillo's types", "[interop]") {
  const arma::mat a = {{1, -2, 3.5}, {4, 5, 6}};
  const coot::fmat c = conv_to<coot::fmat>::from(a);
  CHECK(is_equal(c, a));
  CHECK(is_equal(conv_to<coot::uvec>::from(a.row(0)), arma::uvec{1, 0, 3}));
  CHECK(is_equal(conv_to<arma::mat>::from(c), a));
  CHECK(is_equal(conv_to<arma::irowvec>::from(c.col(2)), arma::irowvec{3, 6}));
  CHECK(is_equal(conv_to<arma::fmat>::from(a + 0), c));
  CHECK(is_equal(conv_to<coot::mat>::from(conv_to<arma::sp_mat>::from(c)), a));
  CHECK(is_equal(conv_to<arma::vec>::from(std::vector{1, 2}), arma::vec{1, 2}));
  CHECK(conv_to<std::vector<int>>::from(a.col(0)) == std::vector{1, 4});
  CHECK(conv_to<double>::from(a.col(0).t() * a.col(0)) == 17);
  CHECK(throws<std::logic_error>("as a vector", [&] { conv_to<arma::vec>::from(c); }));
}

}  // namespace
}  // namespace both_libraries
