#pragma once

#include "backend/backend.hpp"
#include "expr/node.hpp"
#include "tatu/size.hpp"

namespace tatu::detail {

/// Takes a draw's positions from the default stream, once it is sure that the draw can run on `backend`.
/// Null for `Kind::none`.
NodePtr generator_node(const Generator& generator, ElementType type, SizeMat size, Backend& backend);

NodePtr draw_node(const Sampler& sampler, const Cursor& cursor, ElementType type, std::uint64_t count);

}  // namespace tatu::detail
