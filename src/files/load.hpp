// What a load by several processes shares with an ordinary one.
#pragma once

#include <string>
#include <utility>

#include "files/header.hpp"
#include "tatu/detail/operand.hpp"

namespace tatu::detail::files {

/// The header of a binary file, and the offset of its elements. Fails as `load` would if the file's length is
/// wrong.
std::pair<Header, uword> locate_elements(const std::string& name, file_type type);

/// The shape in which that form holds a file's elements. A vector takes them written either way.
Shape shape_for(Form form, const Shape& found);

}  // namespace tatu::detail::files
