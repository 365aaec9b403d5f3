#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "backend/program.hpp"

namespace tatu::detail {
class Backend;
}

/// Counts what each thread asks of the devices, and with TATU_TRACE=1 prints it.
namespace tatu::detail::trace {

/// `library` is a call of the device's BLAS or LAPACK, and `host` one that the host's LAPACK makes for it.
enum class Event : std::uint8_t { kernel, compile, upload, download, copy, clear, library, host, allocation };
using Counts = std::array<std::uint64_t, static_cast<std::size_t>(Event::allocation) + 1>;

// Small enough for the static block, where access is one instruction.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local Counts counts;
extern const bool is_on;

inline std::uint64_t& count(Event event) { return counts[static_cast<std::size_t>(event)]; }

inline std::string describe(std::size_t bytes) { return std::to_string(bytes) + " bytes"; }
inline std::string describe(std::string text) { return text; }
std::string describe(const Program& program);
/// For a text that is not worth making unless it is printed.
std::string describe(const std::invocable auto& make_text) { return make_text(); }

/// Waits for the device before and after, so that the time is that of `work` alone.
void time(Event event, Backend& backend, const std::string& subject, const std::function<void()>& work);

template <class Subject, class Work>
void record(Event event, Backend& backend, const Subject& subject, const Work& work) {
  ++count(event);
  if (is_on) [[unlikely]] {
    time(event, backend, describe(subject), work);
  } else {
    work();
  }
}

}  // namespace tatu::detail::trace
