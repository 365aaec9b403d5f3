#include "backend/trace.hpp"

#include <chrono>
#include <cstdio>

#include "backend/backend.hpp"
#include "core/environment.hpp"

namespace tatu::detail::trace {
namespace {

// Of the events inside the one being timed, such as a kernel's compilation.
thread_local double nested_microseconds = 0;

}  // namespace

constinit thread_local Counts counts{};
const bool is_on = !environment("TATU_TRACE").empty() && environment("TATU_TRACE") != "0";

std::string describe(const Program& program) {
  return program.name() + " on " + std::to_string(program.count()) + " elements";
}

void time(Event event, Backend& backend, const std::string& subject, const std::function<void()>& work) {
  constexpr std::array names = {"kernel", "compile", "upload",  "download",
                                "copy",   "clear",   "library", "host"};
  backend.wait();
  const double before = std::exchange(nested_microseconds, 0);
  const auto start = std::chrono::steady_clock::now();
  work();
  backend.wait();
  const double total =
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  std::fprintf(stderr, "tatu %-9s %-8s %12.1f us  %s\n", backend.device().name.c_str(),
               names[static_cast<std::size_t>(event)], total - nested_microseconds, subject.c_str());
  nested_microseconds = before + total;
}

}  // namespace tatu::detail::trace
