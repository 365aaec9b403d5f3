#pragma once

#include "backend/backend.hpp"
#include "expr/node.hpp"

namespace tatu::detail {

/// Queues the kernels and library calls that put the values of `root` into `target`.
void evaluate(const Node& root, Backend& backend, Handle target);

}  // namespace tatu::detail
