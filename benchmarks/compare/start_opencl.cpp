// The driver's own start: a context and a queue, and one word read back from the device.

#include <cstdio>

#include "../opencl_device.hpp"

int main() {
  // A GPU if there is one, as in tatu.
  cl_device_id device = benchmark::first_device(CL_DEVICE_TYPE_GPU);
  if (device == nullptr) device = benchmark::first_device(CL_DEVICE_TYPE_ALL);
  if (device == nullptr) return 1;
  cl_uint word = 1;
  // A failure leaves a null handle, which the next call refuses.
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  cl_mem memory = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(word), nullptr, nullptr);
  if (clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, sizeof(word), &word, 0, nullptr, nullptr) ||
      clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof(word), &word, 0, nullptr, nullptr)) {
    return 1;
  }
  std::printf("%u\n", word);
  std::fflush(stdout);
}
