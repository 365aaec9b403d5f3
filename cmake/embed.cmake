# Script: writes OUTPUT, which defines kernel_file() over the text of FILES.

set(code "#include <stdexcept>\n#include <string>\n\n#include \"backend/jit/sources.hpp\"\n\n")
string(APPEND code "std::string_view tatu::detail::kernel_file(std::string_view name) {\n")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ "${path}" text)
  string(APPEND code "  if (name == \"${name}\") return R\"tatu(${text})tatu\";\n")
endforeach()
string(APPEND code "  throw std::logic_error(\"no kernel file \" + std::string(name));\n}\n")
file(WRITE "${OUTPUT}" "${code}")
