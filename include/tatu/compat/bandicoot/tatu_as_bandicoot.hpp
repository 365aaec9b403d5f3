// tatu under Bandicoot's names. tatu/detail/home.hpp looks for this file.

#pragma once

#include <cstdlib>

#include "tatu/tatu.hpp"

#if __has_include(<armadillo>)
#include "tatu/armadillo.hpp"
#endif

#define COOT_VERSION_MAJOR 2
#define COOT_VERSION_MINOR 1
#define COOT_VERSION_PATCH 0
#define COOT_VERSION_NAME "tatu"

namespace coot {

using namespace tatu;
namespace coot_rng = tatu::rng;

#ifdef COOT_DEFAULT_BACKEND
// Through the environment, so that nothing starts or throws before `main`, and the user can still choose.
[[maybe_unused]] static const int default_backend_status = [] {
  [[maybe_unused]] constexpr const char* CUDA_BACKEND = "cuda";
  [[maybe_unused]] constexpr const char* CL_BACKEND = "opencl";
  const char* const chosen = std::getenv("TATU_BACKEND");
  return chosen != nullptr && *chosen != '\0' ? 0 : setenv("TATU_BACKEND", COOT_DEFAULT_BACKEND, 1);
}();
#endif

struct coot_version {
  static constexpr unsigned major = COOT_VERSION_MAJOR;
  static constexpr unsigned minor = COOT_VERSION_MINOR;
  static constexpr unsigned patch = COOT_VERSION_PATCH;

  static std::string as_string() { return tatu::detail::version_text(major, minor, patch); }
};

template <class A>
struct is_coot_type : std::bool_constant<tatu::detail::is_operand<A>> {};

/// Starts the current device. Both forms throw if they fail, so that no program goes on elsewhere unawares.
inline bool coot_init(bool print_info = false) {
  const tatu::Device device = tatu::current_device();
  if (print_info) std::cerr << "coot_init(): using " << device << " (" << device.model << ")\n";
  return true;
}

/// The numbers are a CUDA device, or an OpenCL platform and device. tatu numbers the devices of all platforms
/// in one list, which counts as platform 0.
inline bool coot_init(const char* backend, bool print_info = false, tatu::uword first = 0,
                      tatu::uword second = 0) {
  const std::string name = backend;
  if (name == "opencl" && first != 0)
    throw std::invalid_argument("coot_init(): give platform 0, and the device's number from tatu-info");
  tatu::set_backend(name + ':' + std::to_string(name == "opencl" ? second : first));
  return coot_init(print_info);
}

inline std::string coot_backend() { return tatu::current_device().backend; }

inline void coot_synchronise() { tatu::synchronize(); }

}  // namespace coot
