#include "suite.hpp"

#include <exception>
#include <iostream>
#include <map>
#include <stdexcept>

#include "options.hpp"
#include "report.hpp"
#include "timing.hpp"

namespace benchmark {
namespace {

using Measure = void (*)(Task task, const Options& options, Result& result);

template <class T>
void measure(Task task, const Options& options, Result& result) {
  tatu::Mat<T> matrix(options.rows, options.cols, tatu::fill::none);
  result.bytes = static_cast<double>(matrix.n_elem * sizeof(T));
  result.seconds = time_trials(options.trials, [&] { perform(task, matrix); });
  result.memset_seconds = median(time_trials(options.trials, [&] {
    matrix.zeros();
    tatu::synchronize();
  }));
}

Measure measure_for(const std::string& type) {
  using namespace tatu;
  const std::map<std::string, Measure> known = {
      {"float", measure<float>}, {"double", measure<double>}, {"u8", measure<u8>},   {"s8", measure<s8>},
      {"u16", measure<u16>},     {"s16", measure<s16>},       {"u32", measure<u32>}, {"s32", measure<s32>},
      {"u64", measure<u64>},     {"s64", measure<s64>}};
  if (!known.contains(type)) throw std::invalid_argument("unknown type \"" + type + "\"; see --help");
  return known.at(type);
}

// Fills in the defaults, and finds a wrong name before anything is timed.
void complete(Options& options) {
  if (options.types.empty()) options.types = {"float", "double", "u32", "u64"};
  if (options.backends.empty()) {
    for (const tatu::Device& device : tatu::devices()) {
      if (options.backends.empty() || options.backends.back() != device.backend) {
        options.backends.push_back(device.backend);
      }
    }
  }
  for (const std::string& type : options.types) measure_for(type);
  for (const std::string& engine : options.engines) tatu::rng::set_engine(engine);
  for (const std::string& backend : options.backends) tatu::set_backend(backend);
}

std::vector<std::string> default_engines(const tatu::Device& device) {
  if (device.backend == "cuda") return {"philox", "curand"};
  if (device.backend == "opencl") return {"philox", "xorwow"};
  return {"philox"};
}

// A case that fails says why, and the others still run. Returns whether all did.
bool run_cases(Task task, const Options& options, bool backends_were_named) {
  Report report(options);
  bool all_ran = true;
  for (const std::string& backend : options.backends) {
    tatu::set_backend(backend);
    const tatu::Device device = tatu::current_device();
    for (const std::string& engine : options.engines.empty() ? default_engines(device) : options.engines) {
      if (!backends_were_named && device.backend == "opencl" && engine.starts_with("curand")) continue;
      tatu::rng::set_engine(engine);
      for (const std::string& type : options.types) {
        Result result{name_of(task) + (engine == "philox" ? "" : '/' + engine), device, type, 0, 0, {}};
        std::cerr << result.task << ", " << type << " on " << device << " (" << device.model << ")\n";
        try {
          measure_for(type)(task, options, result);
        } catch (const std::exception& error) {
          std::cerr << "error: " << error.what() << '\n';
          all_ran = false;
          continue;
        }
        report.add(std::move(result));
      }
    }
  }
  report.print_summary();
  return all_ran;
}

}  // namespace

int run(Task task, int argc, char** argv) {
  try {
    auto options = parse_options(argc, argv);
    if (!options) return 0;
    const bool backends_were_named = !options->backends.empty();
    complete(*options);
    return run_cases(task, *options, backends_were_named) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}

}  // namespace benchmark
