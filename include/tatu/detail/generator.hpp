#pragma once

#include "tatu/distr_param.hpp"
#include "tatu/types.hpp"

namespace tatu::detail {

/// What to fill a matrix with.
struct Generator {
  enum class Kind : std::uint8_t { none, constant, identity, randu, randn, randi };

  template <class T>
  static Generator constant(const T& value) {
    return {Kind::constant, {}, to_scalar(value)};
  }

  Kind kind = Kind::none;
  distr_param parameters = {};
  Scalar value = {};
};

/// One real or integer from the default stream: what a 1x1 matrix would hold.
Bits draw_scalar(ElementType type, Generator::Kind kind, const distr_param& parameters);

}  // namespace tatu::detail
