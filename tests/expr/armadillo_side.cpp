#include <armadillo>
#include <cstring>
#include <functional>
#include <numeric>

#include "expr/outcome.hpp"

namespace {

using namespace arma;

template <class X>
constexpr bool is_cube = is_arma_cube_type<X>::value;

#define EITHER(in_tatu, in_armadillo) RECORD(#in_tatu, in_armadillo)
#include "expr/statements.inc"

}  // namespace

std::vector<tatu::test::Outcome> tatu::test::outcomes_in_armadillo(Suite suite) { return outcomes(suite); }
