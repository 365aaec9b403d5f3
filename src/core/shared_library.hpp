#pragma once

#include <string>

namespace tatu::detail {

/// A library opened at run time. It is never closed, since a user's global matrix outlives its statics.
class SharedLibrary {
 public:
  /// Throws `std::runtime_error` with the loader's reason.
  explicit SharedLibrary(const std::string& name);

  template <class Function>
  [[nodiscard]] Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  [[nodiscard]] void* symbol(const char* name) const;

  void* handle_;
};

/// Declares a pointer with the name and type of a function in `library`.
#define TATU_IMPORT(library, name) decltype(::name)* name = (library).function<decltype(::name)>(#name)

}  // namespace tatu::detail
