#include <cstring>
#include <functional>
#include <numeric>
#include <tatu/tatu.hpp>

#include "expr/outcome.hpp"

namespace {

using namespace tatu;

template <class X>
constexpr bool is_cube = detail::form_of<X> == detail::Form::cube;

#define EITHER(in_tatu, in_armadillo) RECORD(#in_tatu, in_tatu)
#include "expr/statements.inc"

}  // namespace

std::vector<tatu::test::Outcome> tatu::test::outcomes_in_tatu(Suite suite) { return outcomes(suite); }
