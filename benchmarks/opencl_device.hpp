#pragma once

#include <CL/cl.h>

#include <array>

namespace benchmark {

/// Of any platform. Null if there is none.
inline cl_device_id first_device(cl_device_type type) {
  std::array<cl_platform_id, 16> platforms{};
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  for (cl_platform_id platform : platforms) {
    cl_device_id device = nullptr;
    if (platform != nullptr && clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS)
      return device;
  }
  return nullptr;
}

}  // namespace benchmark
