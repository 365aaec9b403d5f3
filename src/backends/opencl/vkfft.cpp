// The VkFFT module.

#include <math.h>  // NOLINT(modernize-deprecated-headers): VkFFT would include it after the macros.

#include <algorithm>
#include <clocale>
#include <cmath>
#include <stdexcept>
#include <string>

#include "backend/jit/jit_backend.hpp"
#include "backend/plan_cache.hpp"
#include "backends/opencl/cached_program.hpp"

namespace {

// A processor offers work groups so large that VkFFT's kernels overflow its stack. It gets a GPU's limits.
cl_int modest_device_info(cl_device_id device, cl_device_info property, std::size_t bytes, void* value,
                          std::size_t* bytes_needed) {
  const cl_int status = clGetDeviceInfo(device, property, bytes, value, bytes_needed);
  const auto limit = [&]<class T>(T most) {
    *static_cast<T*>(value) = std::min(*static_cast<T*>(value), most);
  };
  if (status == CL_SUCCESS && property == CL_DEVICE_LOCAL_MEM_SIZE) limit(cl_ulong{64} << 10);
  if (status == CL_SUCCESS && property == CL_DEVICE_MAX_WORK_GROUP_SIZE) limit(std::size_t{1024});
  return status;
}

// The first order in what a double drops of the angle is enough, and quicker than long double's functions.
double sine(long double angle) {
  const auto most = static_cast<double>(angle);
  return std::sin(most) + static_cast<double>(angle - most) * std::cos(most);
}

double cosine(long double angle) {
  const auto most = static_cast<double>(angle);
  return std::cos(most) - static_cast<double>(angle - most) * std::sin(most);
}

}  // namespace

#define clGetDeviceInfo modest_device_info
// VkFFT's own saving of binaries cuts them at their first zero byte.
#define clCreateProgramWithSource tatu::detail::opencl::cached_program
// It would change the locale of every thread while it writes a kernel. `PlainLocale` does it for one.
#define setlocale(category, name) static_cast<char*>(nullptr)
// The build gives it angles in long doubles, and it prints their sines as doubles.
#define sin sine
#define cos cosine
#define VKFFT_BACKEND 3
#include <vkFFT.h>

namespace tatu::detail::opencl {
namespace {

void check(VkFFTResult status) {
  if (status == VKFFT_ERROR_MALLOC_FAILED || status == VKFFT_ERROR_FAILED_TO_ALLOCATE) throw std::bad_alloc();
  if (status == VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH)
    throw std::length_error("VkFFT cannot transform that size");
  if (status != VKFFT_SUCCESS) throw std::runtime_error("VkFFT failed with status " + std::to_string(status));
}

/// While it lives, this thread prints numbers with a point.
class PlainLocale {
 public:
  PlainLocale() = default;
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale() { freelocale(uselocale(previous_)); }

 private:
  locale_t previous_ = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
};

bool has_small_factors(uword length) {
  for (const uword prime : {2U, 3U, 5U, 7U, 11U, 13U}) {
    while (length % prime == 0) length /= prime;
  }
  return length == 1;
}

/// VkFFT keeps pointers to the members.
class Plan {
 public:
  Plan(const Dft& dft, cl_command_queue queue) : queue_(queue), direction_(dft.is_inverse ? 1 : -1) {
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device_, nullptr);
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context_, nullptr);
    source_bytes_ = dft.rows * dft.cols * size_of(dft.type);
    target_bytes_ = dft.distinct_rows() * dft.cols * 2 * size_of(part_type(dft.type));
    work_bytes_ = target_bytes_;  // VkFFT raises it for Bluestein's algorithm.

    VkFFTConfiguration setup{};
    setup.device = &device_;
    setup.context = &context_;
    setup.FFTdim = dft.is_2d ? 2 : 1;
    setup.size[0] = dft.rows;
    (dft.is_2d ? setup.size[1] : setup.numberBatches) = dft.cols;
    (dft.is_inverse ? setup.makeInversePlanOnly : setup.makeForwardPlanOnly) = 1;
    setup.doublePrecision = part_type(dft.type) == ElementType::f64;
    setup.performR2C = !is_complex(dft.type);
    setup.disableMergeSequencesR2C = 1;  // Two columns in one transform would share their errors and NaNs.
    setup.useLUT = 1;                    // A device's native sines have no stated accuracy.
    // VkFFT's own test goes by the target, and Bluestein's algorithm pads to over twice that.
    setup.useUint64 = dft.rows * dft.cols >= uword{1} << 30;
    setup.isInputFormatted = 1;
    setup.inputBufferStride[0] = dft.rows;
    setup.inputBufferSize = &source_bytes_;
    setup.bufferSize = &target_bytes_;
    setup.userTempBuffer = 1;
    setup.tempBufferSize = &work_bytes_;
    const PlainLocale locale;
    check(initializeVkFFT(&application_, setup));  // It cleans up after a failure.

    const VkFFTPlan& made = *(dft.is_inverse ? application_.localFFTPlan_inverse : application_.localFFTPlan);
    needs_work_ = std::ranges::max(made.numAxisUploads) > 1;
  }
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  ~Plan() { deleteVkFFT(&application_); }

  void run(const Block& source, const Block& target) {
    const Buffer work(*target.backend, needs_work_ ? work_bytes_ : 0);
    source_ = static_cast<cl_mem>(source.handle);
    target_ = static_cast<cl_mem>(target.handle);
    work_ = static_cast<cl_mem>(work.handle());
    VkFFTLaunchParams launch{};
    launch.commandQueue = &queue_;
    launch.inputBuffer = &source_;
    launch.buffer = &target_;
    launch.tempBuffer = &work_;
    check(VkFFTAppend(&application_, direction_, &launch));
  }

 private:
  cl_command_queue queue_;
  cl_device_id device_ = nullptr;
  cl_context context_ = nullptr;
  cl_mem source_ = nullptr;
  cl_mem target_ = nullptr;
  cl_mem work_ = nullptr;
  std::uint64_t source_bytes_ = 0;
  std::uint64_t target_bytes_ = 0;
  std::uint64_t work_bytes_ = 0;
  int direction_;
  bool needs_work_ = false;
  VkFFTApplication application_{};
};

class Vkfft final : public Fourier {
 public:
  explicit Vkfft(Backend& backend) : backend_(backend) {}

  [[nodiscard]] bool is_bare() const override { return true; }

  // VkFFT refuses a long real transform whose length, or padded length, is odd.
  [[nodiscard]] bool takes_reals(const Dft& dft) const override {
    return dft.rows % 2 == 0 && has_small_factors(dft.rows);
  }

  void transform(const Dft& dft, const Block& source, const Block& target) override {
    const std::scoped_lock lock(mutex_);
    backend_.with_queue([&](void* queue) {
      const auto make = [&] { return std::make_shared<Plan>(dft, static_cast<cl_command_queue>(queue)); };
      plans_.find(dft, make)->run(source, target);
    });
  }

 private:
  Backend& backend_;
  std::mutex mutex_;  // A plan has one set of buffers at a time.
  PlanCache<Plan> plans_;
};

}  // namespace
}  // namespace tatu::detail::opencl

tatu::detail::Fourier* tatu::detail::tatu_open_fourier(Backend& backend) {
  // With less, VkFFT may plan for ever.
  if (static_cast<JitBackend&>(backend).block_threads() < 32) {
    throw std::runtime_error("fft(): the work-groups of " + backend.device().name +
                             " are too small for VkFFT, which needs 32 threads and 4 KiB of local memory");
  }
  return new opencl::Vkfft(backend);
}
