// Runs the chosen tests on the backend in TATU_BACKEND.

#define CATCH_CONFIG_RUNNER
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <tatu/tatu.hpp>

#include "support/catch.hpp"

void tatu::test::skip(const std::string& reason) {
  std::cout << "skipped: " << reason << '\n';
  std::exit(77);
}

int main(int argc, char** argv) try {
  Catch::Session session;
  if (const int status = session.applyCommandLine(argc, argv); status != 0) return status;
#if CATCH_VERSION_MAJOR == 2
  session.configData().warnings = Catch::WarnAbout::NoTests;  // Or a filter that matches nothing would pass.
#endif
  const char* wanted = std::getenv("TATU_BACKEND");
  const auto is_wanted = [&](const tatu::Device& device) {
    return device.backend == wanted || device.name == wanted;
  };
  if (wanted != nullptr && std::ranges::none_of(tatu::devices(), is_wanted)) {
    tatu::test::skip(std::string("there is no ") + wanted + " device");
  }
  std::cout << "on " << tatu::current_device() << " (" << tatu::current_device().model << ")\n";
  return session.run() == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
