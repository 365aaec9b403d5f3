#pragma once

#include <cuda.h>

#include <new>
#include <stdexcept>
#include <string>

namespace tatu::detail::cuda {

inline void check(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  if (result == CUDA_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  const char* text = "unknown error";
  cuGetErrorString(result, &text);
  throw std::runtime_error("CUDA error " + std::to_string(result) + ": " +
                           (text != nullptr ? text : "unknown"));
}

/// Makes a context current, and leaves the thread with the one that the user had.
class InContext {
 public:
  explicit InContext(CUcontext context) { check(cuCtxPushCurrent(context)); }
  InContext(const InContext&) = delete;
  InContext& operator=(const InContext&) = delete;
  ~InContext() { cuCtxPopCurrent(nullptr); }
};

}  // namespace tatu::detail::cuda
