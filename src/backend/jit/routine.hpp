#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/jit/codegen.hpp"

namespace tatu::detail {

inline constexpr std::uint64_t unknown_points = UINT64_MAX;

/// A hand-written kernel, in the subset common to CUDA C++ and OpenCL C. It takes buffers and one structure
/// of 64-bit words. Its files can tell that they are read for it by the macro TATU_IS_ and its name.
class Routine {
 public:
  Routine(std::string_view name, std::initializer_list<const char*> files) : name_(name), files_(files) {
    define("TATU_IS_" + name_, "");
  }

  Routine& define(std::string_view macro, std::string_view text);
  Routine& define(std::string_view macro, std::size_t number) {
    return define(macro, std::to_string(number));
  }
  Routine& define(std::string_view macro, ElementType type);

  /// Says that a launch is about as much work as an expression on so many elements.
  Routine& of_points(std::uint64_t count) {
    points_ = count;
    return *this;
  }

  [[nodiscard]] std::uint64_t points() const { return points_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  /// These tell it from any other.
  [[nodiscard]] const std::string& definitions() const { return definitions_; }
  [[nodiscard]] KernelSource source(const Dialect& dialect, std::size_t block_threads) const;

 private:
  std::string name_;
  std::vector<const char*> files_;
  std::string definitions_;
  std::uint64_t points_ = unknown_points;
};

}  // namespace tatu::detail
