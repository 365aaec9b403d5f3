// The CUDA module, on the driver API.

#include <cuda.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <string>

#include "backend/curand.hpp"
#include "backend/jit/jit_backend.hpp"
#include "backends/cuda/cub_algorithms.hpp"
#include "backends/cuda/driver.hpp"
#include "backends/cuda/nvrtc.hpp"
#include "backends/cuda/stream.hpp"
#include "core/rounding.hpp"

namespace tatu::detail::cuda {
namespace {

constexpr std::size_t upload_ring_bytes = 1 << 20;

int attribute_of(CUdevice device, CUdevice_attribute attribute) {
  int value = 0;
  check(cuDeviceGetAttribute(&value, attribute, device));
  return value;
}

int architecture_of(CUdevice device) {
  return 10 * attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         attribute_of(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

CUdevice device_at(std::size_t index) {
  CUdevice device = 0;
  check(cuDeviceGet(&device, static_cast<int>(index)));
  return device;
}

CUdeviceptr pointer_to(Address address) { return reinterpret_cast<CUdeviceptr>(address.pointer()); }

class CudaKernel final : public JitBackend::Kernel {
 public:
  CudaKernel(CUcontext context, Stream& stream, CUfunction function, bool may_start_early)
      : context_(context), stream_(stream), function_(function), may_start_early_(may_start_early) {}

  void launch(std::size_t threads, std::span<Handle> buffers, std::span<Bits> scalars,
              std::uint64_t points) override {
    std::vector<Bits> words(buffers.size() + scalars.size());
    const auto end =
        std::ranges::transform(buffers, words.begin(), [](Handle one) { return pointer_to({one}); }).out;
    std::ranges::copy(scalars, end);
    const InContext scope(context_);
    // The first launch is the one that may fail, so it is not held.
    stream_.launch({function_, static_cast<unsigned>(threads / threads_per_block), may_start_early_,
                    buffers.size(), std::move(words)},
                   has_run_ ? points : unknown_points);
    has_run_ = true;
  }

 private:
  CUcontext context_;
  Stream& stream_;
  CUfunction function_;
  bool may_start_early_;
  bool has_run_ = false;
};

/// Host memory that kernels write directly, which saves the copy back.
class MappedMemory final : public Allocator {
 public:
  MappedMemory(const CUcontext& context, const std::unique_ptr<Stream>& stream)
      : context_(context), stream_(stream) {}

  Handle allocate_block(std::size_t bytes) override {
    const InContext scope(context_);
    void* memory = nullptr;
    const CUresult result = cuMemHostAlloc(&memory, bytes, CU_MEMHOSTALLOC_DEVICEMAP);
    if (result == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
    check(result);
    return memory;
  }
  void free_block(Handle handle) noexcept override {
    stream_->free_after_work(context_, [handle] { cuMemFreeHost(handle); });
  }

 private:
  const CUcontext& context_;
  const std::unique_ptr<Stream>& stream_;
};

JitBackend::Target target_of(CUdevice device) {
  const int resident = attribute_of(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) *
                       attribute_of(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  return {cuda_dialect,
          compiler_fingerprint() + " sm_" + std::to_string(architecture_of(device)),
          threads_per_block,
          static_cast<std::size_t>(resident),
          /*argument_bytes=*/4096,
          /*shared_bytes=*/48 << 10,
          /*starts_blocks_in_order=*/true,
          /*has_stages=*/true};
}

class CudaBackend final : public JitBackend {
 public:
  CudaBackend(const Device& device, CUdevice handle)
      : JitBackend(device, target_of(handle)), handle_(handle), architecture_(architecture_of(handle)) {
    check(cuDevicePrimaryCtxRetain(&context_, handle));
    const InContext scope(context_);
    stream_ = std::make_unique<Stream>();
  }

  Handle allocate_block(std::size_t bytes) override {
    const InContext scope(context_);
    CUdeviceptr pointer = 0;
    const CUresult result = cuMemAlloc(&pointer, bytes);
    if (result == CUDA_ERROR_OUT_OF_MEMORY) return nullptr;
    check(result);
    return reinterpret_cast<Handle>(pointer);  // NOLINT(performance-no-int-to-ptr)
  }

  void free_block(Handle handle) noexcept override {
    stream_->free_after_work(context_, [handle] { cuMemFree(pointer_to({handle})); });
  }

  std::shared_ptr<void> admit(Handle memory, std::size_t bytes) override {
    const InContext scope(context_);
    if (!holds({memory}) || !holds({memory, bytes - 1}))
      throw std::invalid_argument("the pointer is not to " + std::to_string(bytes) + " bytes of memory on " +
                                  device().name);
    if (pointer_to({memory}) % 16 != 0)
      throw std::invalid_argument("CUDA memory must be aligned to 16 bytes");
    return nullptr;
  }

  void do_upload(Address target, const void* source, std::size_t bytes) override {
    const InContext scope(context_);
    if (bytes > upload_ring_bytes / 16) {
      check(cuMemcpyHtoDAsync(pointer_to(target), source, bytes, stream_->flushed()));
      return stream_->wait();
    }
    // A few bytes wait in a copy, so that the host need not.
    const std::scoped_lock lock(upload_mutex_);
    if (upload_ring_ == nullptr) upload_ring_ = mapped_.allocate_block(upload_ring_bytes);
    if (upload_ring_ == nullptr) throw std::bad_alloc();
    if (upload_offset_ + bytes > upload_ring_bytes) {
      stream_->wait();
      upload_offset_ = 0;
    }
    void* const copy = std::memcpy(Address{upload_ring_, upload_offset_}.pointer(), source, bytes);
    upload_offset_ += round_up(bytes, 16);
    check(cuMemcpyHtoDAsync(pointer_to(target), copy, bytes, stream_->flushed()));
  }

  void do_download(void* target, Address source, std::size_t bytes) override {
    const InContext scope(context_);
    unsigned place = 0;
    check(cuPointerGetAttribute(&place, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, pointer_to(source)));
    if (place != CU_MEMORYTYPE_HOST)
      check(cuMemcpyDtoHAsync(target, pointer_to(source), bytes, stream_->flushed()));
    stream_->wait();
    if (place == CU_MEMORYTYPE_HOST) std::memcpy(target, source.pointer(), bytes);
  }

  void do_copy(Address target, Address source, std::size_t bytes) override {
    const InContext scope(context_);
    check(cuMemcpyDtoDAsync(pointer_to(target), pointer_to(source), bytes, stream_->flushed()));
  }

  void do_clear(Handle target, std::size_t bytes) override {
    const InContext scope(context_);
    check(cuMemsetD8Async(pointer_to({target}), 0, bytes, stream_->flushed()));
  }

  Pool& result_pool() override { return result_pool_; }
  Pool& staging_pool(std::size_t bytes) override {
    return bytes <= most_pinned ? staging_pool_ : Backend::staging_pool(bytes);
  }

  void wait() override {
    const InContext scope(context_);
    stream_->wait();
  }

  void wait_for_all_queues() override {
    const InContext scope(context_);
    stream_->flushed();
    check(cuCtxSynchronize());
  }

  void share_queue() override {
    const InContext scope(context_);
    stream_->stop_holding();
  }

 private:
  [[nodiscard]] bool holds(Address address) const {
    const auto attribute = [&](CUpointer_attribute which) {
      int value = 0;  // The driver knows nothing of ordinary host memory, and leaves this as it is.
      cuPointerGetAttribute(&value, which, pointer_to(address));
      return value;
    };
    return attribute(CU_POINTER_ATTRIBUTE_IS_MANAGED) != 0 ||
           (attribute(CU_POINTER_ATTRIBUTE_MEMORY_TYPE) == CU_MEMORYTYPE_DEVICE &&
            device_at(static_cast<std::size_t>(attribute(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL))) == handle_);
  }

  std::string compile(const KernelSource& source) override { return compile_kernel(source, architecture_); }

  std::unique_ptr<Kernel> load(const std::string& binary, const KernelSource& source) override {
    const InContext scope(context_);
    CUmodule module = nullptr;
    check(cuModuleLoadData(&module, binary.c_str()));
    CUfunction function = nullptr;
    check(cuModuleGetFunction(&function, module, source.name.c_str()));
    return std::make_unique<CudaKernel>(context_, *stream_, function,
                                        source.awaits_earlier && architecture_ >= 90);
  }

  std::unique_ptr<Curand> open_curand() override {
    return Curand::open(*this, [this](const auto& work) { with_queue(work); });
  }

#ifdef TATU_WITH_CUB
  std::unique_ptr<Algorithms> open_algorithms() override { return std::make_unique<CubAlgorithms>(*this); }
#endif

  void do_with_queue(const std::function<void(void*)>& work) override {
    const InContext scope(context_);
    stream_->lend(work);
  }

  [[nodiscard]] Libraries libraries() const override { return {"cublas", "cufft", "cusolver"}; }

  CUdevice handle_;
  int architecture_;
  CUcontext context_ = nullptr;
  std::unique_ptr<Stream> stream_;
  MappedMemory mapped_{context_, stream_};
  std::mutex upload_mutex_;
  Handle upload_ring_ = nullptr;
  std::size_t upload_offset_ = 0;
  Pool result_pool_{mapped_};
  Pool staging_pool_{mapped_};  // The host writes these at once, so no queued kernel may have had them.
};

class CudaModule final : public Module {
 public:
  [[nodiscard]] std::vector<Device> devices() const override {
    check(cuInit(0));
    int count = 0;
    check(cuDeviceGetCount(&count));
    std::vector<Device> found;
    while (std::ssize(found) < count) {
      std::array<char, 256> model{};
      check(cuDeviceGetName(model.data(), model.size(), device_at(found.size())));
      found.push_back({.name = {}, .backend = {}, .model = model.data(), .is_gpu = true});
    }
    return found;
  }

  [[nodiscard]] std::unique_ptr<Backend> open(std::size_t index, const Device& device) const override {
    return std::make_unique<CudaBackend>(device, device_at(index));
  }
};

}  // namespace
}  // namespace tatu::detail::cuda

tatu::detail::Module* tatu::detail::tatu_open_module() { return new cuda::CudaModule; }
