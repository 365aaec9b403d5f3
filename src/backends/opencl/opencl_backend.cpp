// The OpenCL module.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>
#include <string>

#include "backend/jit/jit_backend.hpp"
#include "backend/no_room.hpp"

namespace tatu::detail::opencl {
namespace {

bool is_out_of_memory(cl_int status) {
  return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
}

void check(cl_int status, const char* action) {
  if (is_out_of_memory(status)) throw std::bad_alloc();
  if (status != CL_SUCCESS) {
    throw std::runtime_error("OpenCL error " + std::to_string(status) + " while " + action);
  }
}

/// Constructs one of the bindings' objects, which report through a last argument.
template <class Object, class... Arguments>
Object create(const char* action, Arguments&&... arguments) {
  cl_int status = CL_SUCCESS;
  Object object(std::forward<Arguments>(arguments)..., &status);
  check(status, action);
  return object;
}

cl_mem memory_of(Handle handle) { return static_cast<cl_mem>(handle); }

bool is_gpu(const cl::Device& device) { return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0; }

std::size_t block_threads_of(const cl::Device& device) {
  constexpr std::size_t local_bytes_per_thread = 128;  // No generated kernel takes more.
  return std::bit_floor(std::min(
      {std::size_t{256}, device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
       device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0),
       static_cast<std::size_t>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()) / local_bytes_per_thread}));
}

/// An in-order queue that starts its work at once, and holds a bounded amount of it.
class Queue {
 public:
  Queue(const cl::Context& context, const cl::Device& device)
      : queue_(create<cl::CommandQueue>("creating a queue", context, device, cl_command_queue_properties{})) {
  }

  cl_command_queue operator()() const { return queue_(); }

  void submitted(cl_int status, const char* action) {
    check(status, action);
    check(queue_.flush(), action);
    const std::scoped_lock lock(mutex_);
    if (++commands_ % commands_per_marker != 0) return;
    if (marker_() != nullptr) check(marker_.wait(), action);
    check(queue_.enqueueMarkerWithWaitList(nullptr, &marker_), action);
  }

  void wait() { check(queue_.finish(), "waiting for the device"); }

 private:
  static constexpr std::size_t commands_per_marker = 512;

  cl::CommandQueue queue_;
  std::mutex mutex_;
  std::size_t commands_ = 0;
  cl::Event marker_;
};

/// Host memory that the driver has pinned, which it copies several times as fast.
class PinnedMemory final : public Allocator {
 public:
  PinnedMemory(const cl::Context& context, Queue& queue) : context_(context), queue_(queue) {}

  Handle allocate_block(std::size_t bytes) override {
    cl_int status = CL_SUCCESS;
    cl::Buffer buffer(context_, cl_mem_flags{CL_MEM_ALLOC_HOST_PTR}, bytes, nullptr, &status);
    void* memory = nullptr;
    if (status == CL_SUCCESS) {
      memory = clEnqueueMapBuffer(queue_(), buffer(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                                  nullptr, nullptr, &status);
    }
    if (is_out_of_memory(status)) return nullptr;
    check(status, "pinning memory");
    buffers_.emplace(memory, std::move(buffer));
    return memory;
  }

  void free_block(Handle handle) noexcept override {
    const auto entry = buffers_.find(handle);
    clEnqueueUnmapMemObject(queue_(), entry->second(), handle, 0, nullptr, nullptr);
    buffers_.erase(entry);
  }

 private:
  const cl::Context& context_;
  Queue& queue_;
  std::map<Handle, cl::Buffer> buffers_;  // The pool's lock guards them.
};

class OpenclKernel final : public JitBackend::Kernel {
 public:
  OpenclKernel(Queue& queue, cl::Kernel kernel, const cl::Device& device)
      : queue_(queue),
        kernel_(std::move(kernel)),
        block_threads_(block_threads_of(device)),
        compiles_at_launch_(!is_gpu(device)) {}

  void launch(std::size_t threads, std::span<Handle> buffers, std::span<Bits> scalars,
              std::uint64_t /*points*/) override {
    cl_uint index = 0;
    for (Handle& buffer : buffers)
      check(kernel_.setArg(index++, sizeof(cl_mem), &buffer), "passing a buffer");
    check(kernel_.setArg(index, scalars.size_bytes(), scalars.data()), "passing scalars");
    queue_.submitted(clEnqueueNDRangeKernel(queue_(), kernel_(), 1, nullptr, &threads, &block_threads_, 0,
                                            nullptr, nullptr),
                     "launching a kernel");
    // PoCL runs LLVM in the background for each new launch shape, which crashes if the program ends
    // meanwhile. No exit handler can prevent that, since LLVM registers its own later.
    if (compiles_at_launch_) queue_.wait();
  }

 private:
  Queue& queue_;
  cl::Kernel kernel_;
  std::size_t block_threads_;
  bool compiles_at_launch_;
};

bool is_nvidia(const cl::Device& device) {
  return cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>() == "NVIDIA CUDA";
}

std::string build_options(const cl::Device& device) {
  std::string options = "-cl-std=CL1.2 -w";
  if ((device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
    options += " -cl-fp32-correctly-rounded-divide-sqrt -DTATU_EXACT_FLOAT_SQRT";
  }
  if (is_nvidia(device)) options += " -DTATU_PTX";
  return options;
}

JitBackend::Target target_of(const cl::Device& device) {
  return {opencl_dialect,
          device.getInfo<CL_DEVICE_NAME>() + '\n' + device.getInfo<CL_DEVICE_VERSION>() + '\n' +
              device.getInfo<CL_DRIVER_VERSION>() + '\n' + build_options(device),
          block_threads_of(device),
          device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() * std::size_t{2048},
          device.getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>(),
          std::min<std::size_t>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(), 48 << 10),
          is_nvidia(device),
          is_gpu(device)};
}

class OpenclBackend final : public JitBackend {
 public:
  OpenclBackend(const Device& device, const cl::Device& handle)
      : JitBackend(device, target_of(handle)),
        device_(handle),
        context_(create<cl::Context>("creating a context", handle, nullptr, nullptr, nullptr)),
        queue_(context_, handle),
        has_doubles_(handle.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0) {}

  [[nodiscard]] bool has_pointers() const override { return false; }
  [[nodiscard]] bool has_doubles() const override { return has_doubles_; }

  Handle allocate_block(std::size_t bytes) override {
    cl_int status = CL_SUCCESS;
    cl_mem memory = clCreateBuffer(context_(), CL_MEM_READ_WRITE, bytes, nullptr, &status);
    if (status == CL_SUCCESS) {
      // Drivers find the memory on first use. Using it now reports a shortage while nothing has changed.
      const cl_uchar zero = 0;
      status =
          clEnqueueFillBuffer(queue_(), memory, &zero, sizeof(zero), 0, sizeof(zero), 0, nullptr, nullptr);
      if (status == CL_SUCCESS) return memory;
      clReleaseMemObject(memory);
    }
    if (status == CL_INVALID_BUFFER_SIZE) {
      throw NoRoom(bytes, ": the largest buffer of " + device().name + " has " +
                              std::to_string(device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()));
    }
    if (!is_out_of_memory(status) && status != CL_OUT_OF_RESOURCES) check(status, "allocating memory");
    return nullptr;
  }

  void free_block(Handle handle) noexcept override {
    clFinish(queue_());  // Otherwise the memory would come free only later.
    clReleaseMemObject(memory_of(handle));
  }

  std::shared_ptr<void> admit(Handle memory, std::size_t bytes) override {
    const auto buffer = std::make_shared<cl::Buffer>(memory_of(memory), true);
    const auto need = [](bool condition, const std::string& what) {
      if (!condition) throw std::invalid_argument("the cl_mem must " + what);
    };
    need(buffer->getInfo<CL_MEM_CONTEXT>()() == context_(),
         "be in the context of the queue of " + device().name);
    need(buffer->getInfo<CL_MEM_TYPE>() == CL_MEM_OBJECT_BUFFER && buffer->getInfo<CL_MEM_SIZE>() >= bytes,
         "be a buffer of at least " + std::to_string(bytes) + " bytes");
    constexpr cl_mem_flags limits = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY |
                                    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
    need((buffer->getInfo<CL_MEM_FLAGS>() & limits) == 0, "allow kernels and the host to read and write");
    need(reinterpret_cast<std::uintptr_t>(buffer->getInfo<CL_MEM_HOST_PTR>()) % 16 == 0,
         "be aligned to 16 bytes");
    return buffer;
  }

  void do_upload(Address target, const void* source, std::size_t bytes) override {
    check(clEnqueueWriteBuffer(queue_(), memory_of(target.handle), CL_TRUE, target.offset, bytes, source, 0,
                               nullptr, nullptr),
          "copying to the device");
  }

  void do_download(void* target, Address source, std::size_t bytes) override {
    check(clEnqueueReadBuffer(queue_(), memory_of(source.handle), CL_TRUE, source.offset, bytes, target, 0,
                              nullptr, nullptr),
          "copying to the host");
  }

  void do_copy(Address target, Address source, std::size_t bytes) override {
    queue_.submitted(clEnqueueCopyBuffer(queue_(), memory_of(source.handle), memory_of(target.handle),
                                         source.offset, target.offset, bytes, 0, nullptr, nullptr),
                     "copying on the device");
  }

  void do_clear(Handle target, std::size_t bytes) override {
    // NVIDIA's own fill takes twice as long.
    if (device().is_gpu && bytes % sizeof(cl_uint) == 0) return clear_words(target, bytes / sizeof(cl_uint));
    // Drivers fill one pattern at a time, so take the longest of up to 4 bytes that divides the size.
    const cl_uint zero = 0;
    const std::size_t pattern = std::size_t{1} << std::countr_zero(bytes | sizeof(zero));
    queue_.submitted(
        clEnqueueFillBuffer(queue_(), memory_of(target), &zero, pattern, 0, bytes, 0, nullptr, nullptr),
        "clearing memory");
  }

  // Pinning is slow, and pays only for the panels that go to and fro.
  Pool& staging_pool(std::size_t bytes) override {
    return bytes <= most_pinned ? staging_pool_ : Backend::staging_pool(bytes);
  }

  void wait() override { queue_.wait(); }

 private:
  void do_with_queue(const std::function<void(void*)>& work) override {
    work(queue_());
    queue_.submitted(CL_SUCCESS, "calling a library");
    if (!device().is_gpu) queue_.wait();  // As after a kernel of our own.
  }

  [[nodiscard]] Libraries libraries() const override { return {"clblast", "vkfft"}; }

  std::string compile(const KernelSource& source) override {
    const auto program = create<cl::Program>("creating a program", context_, source.text, false);
    build(program, source.name);
    const auto binary = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
    return {binary.begin(), binary.end()};
  }

  std::unique_ptr<Kernel> load(const std::string& binary, const KernelSource& source) override {
    const auto program = create<cl::Program>("loading a program", context_, std::vector{device_},
                                             cl::Program::Binaries{{binary.begin(), binary.end()}}, nullptr);
    build(program, source.name);
    auto kernel = create<cl::Kernel>("creating a kernel", program, source.name.c_str());
    // Some drivers would abort at the launch.
    const cl_ulong needed = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_);
    if (needed > device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()) {
      throw std::runtime_error("the work-groups of " + device().name + " have too little local memory for " +
                               source.name + ", which needs " + std::to_string(needed) + " bytes");
    }
    return std::make_unique<OpenclKernel>(queue_, std::move(kernel), device_);
  }

  void build(const cl::Program& program, const std::string& name) const {
    if (program.build(std::vector{device_}, build_options(device_).c_str()) != CL_SUCCESS) {
      throw std::runtime_error("OpenCL could not compile " + name + ":\n" +
                               program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
    }
  }

  cl::Device device_;
  cl::Context context_;
  Queue queue_;
  bool has_doubles_;
  PinnedMemory pinned_{context_, queue_};
  Pool staging_pool_{pinned_};
};

class OpenclModule final : public Module {
 public:
  OpenclModule() {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    if (platforms.empty()) throw std::runtime_error("no OpenCL driver is installed");
    for (const cl::Platform& platform : platforms) {
      std::vector<cl::Device> found;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
      devices_.insert(devices_.end(), found.begin(), found.end());
    }
    std::stable_partition(devices_.begin(), devices_.end(), is_gpu);
  }

  [[nodiscard]] std::vector<Device> devices() const override {
    std::vector<Device> found;
    for (const cl::Device& device : devices_) {
      found.push_back(
          {.name = {}, .backend = {}, .model = device.getInfo<CL_DEVICE_NAME>(), .is_gpu = is_gpu(device)});
    }
    return found;
  }

  [[nodiscard]] std::unique_ptr<Backend> open(std::size_t index, const Device& device) const override {
    return std::make_unique<OpenclBackend>(device, devices_[index]);
  }

 private:
  std::vector<cl::Device> devices_;
};

}  // namespace
}  // namespace tatu::detail::opencl

tatu::detail::Module* tatu::detail::tatu_open_module() { return new opencl::OpenclModule; }
