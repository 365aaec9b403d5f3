# A user's project, for scripts/install.sh.
cmake_minimum_required(VERSION 3.16)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(tatu 0.1 REQUIRED)
add_executable(dice ../../docs/examples/dice.cpp)
target_compile_options(dice PRIVATE -Wall -Wextra -Wconversion -Wpedantic -Werror)
target_link_libraries(dice PRIVATE tatu::tatu)
