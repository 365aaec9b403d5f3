#pragma once

#include "files/elements.hpp"
#include "files/header.hpp"

namespace tatu::detail::files {

/// Of the elements that `header` describes. Fails unless that many follow the cursor.
uword bytes_after(const Cursor& cursor, const Header& header);

/// Passes the elements that `header` describes, and gives them as `type`. An integer type must hold each one
/// exactly, and a real one must have the range.
Elements read_binary(Cursor& cursor, const Header& header, ElementType type);

}  // namespace tatu::detail::files
