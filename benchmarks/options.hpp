#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace benchmark {

/// An empty list or text stands for the default.
struct Options {
  std::size_t rows = 5000;
  std::size_t cols = 5000;
  std::size_t trials = 5;
  std::vector<std::string> backends;
  std::vector<std::string> types;
  std::vector<std::string> engines;
  std::string device_label;
  std::string output;
  bool header = true;
};

/// Empty once it has printed the help. Throws `std::invalid_argument` for a wrong option.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace benchmark
