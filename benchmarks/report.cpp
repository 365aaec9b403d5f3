#include "report.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <system_error>

#include "timing.hpp"

namespace benchmark {
namespace {

// "NVIDIA H100 80GB HBM3" becomes "h100-80gb-hbm3".
std::string label_for(std::string model) {
  std::ranges::transform(model, model.begin(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ';
  });
  std::string label;
  std::istringstream words(model);
  for (std::string word; words >> word;) {
    if (word != "nvidia" && word != "r" && word != "tm") label += (label.empty() ? "" : "-") + word;
  }
  return label;
}

// With the comma before it. The text stays one field, and no spreadsheet takes it for a formula.
std::string field(std::string text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return ", " + text;
  std::ostringstream quoted;
  quoted << ',' << std::quoted(text, '"', '"');  // A space before the quote would undo it.
  return quoted.str();
}

}  // namespace

Report::Report(Options options) : options_(std::move(options)) {
  if (options_.output.empty()) return;
  file_.open(options_.output, std::ios::app);
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot open " + options_.output);
  if (file_.tellp() > 0) options_.header = false;
}

void Report::add(Result result) {
  if (options_.header && results_.empty()) {
    csv() << "task, device, backend, element type, rows, cols, trial number, time\n";
  }
  const std::string label =
      options_.device_label.empty() ? label_for(result.device.model) : options_.device_label;
  for (std::size_t trial = 0; trial < result.seconds.size(); ++trial) {
    csv() << result.task << field(label) << ", " << result.device.backend << ", " << result.type << ", "
          << options_.rows << ", " << options_.cols << ", " << trial << ", " << std::fixed
          << std::setprecision(9) << result.seconds[trial] << '\n';
  }
  if (!csv().flush()) throw std::system_error(errno, std::generic_category(), "cannot write the CSV");
  results_.push_back(std::move(result));
}

void Report::print_summary() const {
  std::fprintf(stderr, "\n%-20s %-9s %-7s %12s %9s %13s %17s\n", "task", "backend", "type", "median (us)",
               "GB/s", "time / memset", "speed-up over CPU");
  for (const Result& result : results_) {
    const double seconds = median(result.seconds);
    std::fprintf(stderr, "%-20s %-9s %-7s %12.1f %9.1f %13.2f", result.task.c_str(),
                 result.device.name.c_str(), result.type.c_str(), seconds * 1e6, result.bytes / seconds / 1e9,
                 seconds / result.memset_seconds);
    const auto cpu = std::ranges::find_if(results_, [&](const Result& other) {
      return other.device.backend == "cpu" && other.type == result.type;
    });
    if (cpu != results_.end()) std::fprintf(stderr, " %17.2f", median(cpu->seconds) / seconds);
    std::fputc('\n', stderr);
  }
}

std::ostream& Report::csv() { return options_.output.empty() ? std::cout : file_; }

}  // namespace benchmark
