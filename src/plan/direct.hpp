#pragma once

#include "expr/node.hpp"

namespace tatu::detail {

/// Runs a small element-wise statement on the host straight from its graph, since a plan would take longer
/// than the work. It calls the routines that the plan would. Returns false, having written nothing, for any
/// other statement, and for one that is in error.
bool try_directly(const Node& source, Storage& target);

}  // namespace tatu::detail
