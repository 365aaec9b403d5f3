#include "support/catch.hpp"

#define STATEMENTS "statistics/statements.inc"
#include "support/both_libraries.inc"

namespace tatu::test {
namespace {

// Armadillo adds a cluster's members one by one, and there are up to a thousand.
TEST_CASE("kmeans is Armadillo's", "[kmeans]") {
  compare_outcomes(in_tatu::clusterings(), in_armadillo::clusterings(), 16);
}

TEST_CASE("subsets are Armadillo's", "[subsets]") {
  compare_outcomes(in_tatu::subsets(), in_armadillo::subsets(), 0);
}

TEST_CASE("indices into more elements than can be counted are an error", "[subsets]") {
  const SizeMat huge(uword{1} << 32, uword{1} << 32);
  CHECK_THROWS_AS(trimatu_ind(huge), std::length_error);
  CHECK_THROWS_AS(trimatl_ind(huge), std::length_error);
  CHECK_THROWS_AS(sub2ind(huge, 1, 1), std::length_error);
  CHECK_THROWS_AS(sub2ind(huge, uvec{1, 1}), std::length_error);
  CHECK_THROWS_AS(ind2sub(huge, 1), std::length_error);
  CHECK_THROWS_AS(ind2sub(huge, uvec{1}), std::length_error);
  CHECK_THROWS_AS(accu(diags(mat(1, 1, fill::ones), ivec{0}, huge.n_rows, huge.n_cols)), std::length_error);
}

// Each of Armadillo's updates rounds several times.
TEST_CASE("running statistics are Armadillo's", "[running]") {
  compare_outcomes(in_tatu::running_statistics(), in_armadillo::running_statistics(), 16);
}

}  // namespace
}  // namespace tatu::test
