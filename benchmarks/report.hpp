#pragma once

#include <fstream>
#include <string>
#include <tatu/device.hpp>
#include <vector>

#include "options.hpp"

namespace benchmark {

struct Result {
  std::string task;
  tatu::Device device;
  std::string type;
  double bytes;
  double memset_seconds;
  std::vector<double> seconds;
};

/// Writes each result as CSV at once, and a summary at the end.
class Report {
 public:
  explicit Report(Options options);

  /// Throws `std::runtime_error` if the CSV cannot be written.
  void add(Result result);
  void print_summary() const;

 private:
  std::ostream& csv();

  Options options_;
  std::ofstream file_;
  std::vector<Result> results_;
};

}  // namespace benchmark
