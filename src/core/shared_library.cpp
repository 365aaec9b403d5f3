#include "core/shared_library.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace tatu::detail {

SharedLibrary::SharedLibrary(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw std::runtime_error(dlerror());
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw std::runtime_error(dlerror());
  return address;
}

}  // namespace tatu::detail
