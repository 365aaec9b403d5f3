#pragma once

#include <array>

#include "backend/program.hpp"
#include "random/engine.hpp"
#include "tatu/detail/generator.hpp"

namespace tatu::detail {

/// How random words become values.
struct Sampler {
  Distribution distribution;
  ElementType type;  ///< Has the width of one word. The values are converted from it.
  std::array<Bits, 3> parameters;
};

/// Throws `std::invalid_argument` if the parameters are wrong for the distribution or the element type.
Sampler make_sampler(Generator::Kind kind, const distr_param& parameters, ElementType element, Engine engine);

}  // namespace tatu::detail
