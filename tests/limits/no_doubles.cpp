// Preloaded, this makes every OpenCL device one without double precision.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstring>
#include <string>
#include <string_view>

#define NEXT(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info property, std::size_t room, void* value,
                       std::size_t* size) {
  const cl_int status = NEXT(clGetDeviceInfo)(device, property, room, value, size);
  if (status != CL_SUCCESS || value == nullptr) return status;
  if (property == CL_DEVICE_DOUBLE_FP_CONFIG) *static_cast<cl_device_fp_config*>(value) = 0;
  // A driver of its own keeps its kernels apart in the cache.
  if (property == CL_DRIVER_VERSION) *static_cast<char*>(value) = '0';
  if (property == CL_DEVICE_EXTENSIONS) {
    if (char* name = std::strstr(static_cast<char*>(value), "cl_khr_fp64")) std::memset(name, ' ', 11);
  }
  return status;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const std::size_t* lengths, cl_int* status) {
  std::string source = "#undef cl_khr_fp64\n";
  for (const char* width : {"", "2", "3", "4", "8", "16"})
    source.append("#define double").append(width).append(" there_are_no_doubles\n");
  for (cl_uint k = 0; k < count; ++k)
    source += lengths != nullptr && lengths[k] != 0 ? std::string_view(texts[k], lengths[k]) : texts[k];
  const char* text = source.c_str();
  return NEXT(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
