#pragma once

#include <cstdint>
#include <memory>
#include <variant>

#include "random/sampler.hpp"
#include "random/stream.hpp"

namespace tatu::detail {

struct Node;
using NodePtr = std::shared_ptr<const Node>;

struct Constant {
  Bits value;
};

struct Identity {
  std::uint64_t rows;
};

/// Holds its stream positions, so it has the same values wherever and however often it runs.
struct Draw {
  Sampler sampler;
  Cursor cursor;
};

/// To the node's type, as `conv_to` converts.
struct Convert {
  NodePtr operand;
};

/// A recipe for `count` elements. Nodes never change.
struct Node {
  ElementType type;
  std::uint64_t count;
  std::variant<Constant, Identity, Draw, Convert> operation;
};

}  // namespace tatu::detail
