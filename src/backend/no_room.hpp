#pragma once

#include <new>
#include <stdexcept>
#include <string>

namespace tatu::detail {

/// A `std::bad_alloc` that says what was refused, and why.
class NoRoom : public std::bad_alloc {
 public:
  NoRoom(std::size_t bytes, const std::string& reason)
      // NOLINTNEXTLINE(bugprone-throw-keyword-missing)
      : message_("no room for " + std::to_string(bytes) + " bytes" + reason) {}

  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // Unlike a string, it can be copied without throwing.
};

}  // namespace tatu::detail
