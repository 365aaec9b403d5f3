#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "backend/pool.hpp"
#include "backend/program.hpp"
#include "tatu/device.hpp"

namespace tatu::detail {

class Algorithms;
class Blas;
class Curand;
class Fourier;
class Lapack;

/// A place in an allocation. OpenCL's handles do not allow arithmetic.
struct Address {
  Handle handle;
  std::size_t offset = 0;

  /// For the backends whose handles are pointers.
  [[nodiscard]] std::byte* pointer() const { return static_cast<std::byte*>(handle) + offset; }
};

/// One device. Any thread may call it. Work is queued and runs in order, and no size is 0.
class Backend : public Allocator {
 public:
  explicit Backend(Device device, bool is_host = false);
  ~Backend() override;

  [[nodiscard]] const Device& device() const { return device_; }
  Pool& pool() { return pool_; }
  /// For a kernel's small results that go straight to the host. Downloads from it may be quicker.
  virtual Pool& result_pool() { return pool_; }

  /// Of host memory, for a matrix on its way from the device and back. A GPU's is pinned up to this size.
  static constexpr std::size_t most_pinned = std::size_t{16} << 20;
  virtual Pool& staging_pool(std::size_t bytes);
  /// Whether a handle is a pointer that the host may use at any time.
  [[nodiscard]] bool is_host() const { return is_host_; }
  /// Whether handles are pointers, so that two of them may overlap in a user's memory.
  [[nodiscard]] virtual bool has_pointers() const { return true; }
  [[nodiscard]] virtual bool has_doubles() const { return true; }
  /// Throws `std::runtime_error` if the device cannot compute in that type.
  void require(ElementType type) const;

  /// Throws `std::invalid_argument` unless kernels can work in that memory of the user's. Where memory counts
  /// its references, the result holds one.
  virtual std::shared_ptr<void> admit(Handle /*memory*/, std::size_t /*bytes*/) { return nullptr; }

  /// The host's memory is free again when these two return.
  void upload(Address target, const void* source, std::size_t bytes);
  void download(void* target, Address source, std::size_t bytes);
  void copy(Address target, Address source, std::size_t bytes);
  void clear(Handle target, std::size_t bytes);

  /// Whether the program's arguments fit one kernel.
  [[nodiscard]] virtual bool accepts(const Program& /*program*/) const { return true; }
  /// Chooses `in_segments` and `parts`. It comes with `in_segments` set if that follows the order of memory.
  virtual void divide(Reduction& reduction) const = 0;
  void run(const Program& program);
  /// The same for each, in as few kernels as it can. All but the last are reductions without parts.
  virtual void run_in_turn(std::span<Program* const> programs);
  virtual void wait() = 0;
  /// Also for what other libraries have queued on the device, where the driver can.
  virtual void wait_for_all_queues() { wait(); }
  /// From here on the user may queue work, or wait for ours, without a call of tatu's.
  virtual void share_queue() {}
  /// As `wait`, but free if nothing has been queued since the last call.
  void synchronize();

  /// Throws `std::runtime_error` if cuRAND cannot fill this device's memory.
  Curand& curand();
  Algorithms& algorithms();
  /// These load their libraries on first use, and throw `std::runtime_error` if one is missing.
  Blas& blas();
  Lapack& lapack();
  Fourier& fourier();
  /// Lets a library queue work, on the `CUstream` or `cl_command_queue` that `work` is passed.
  void with_queue(const std::function<void(void* queue)>& work);

 protected:
  /// The modules with the device's libraries. Without one for LAPACK it gets the blocked algorithms.
  struct Libraries {
    const char* blas;
    const char* fourier;
    const char* lapack = nullptr;
  };

  void note_queued() {
    if (!is_host_) ++queued_;
  }

 private:
  virtual void do_upload(Address target, const void* source, std::size_t bytes) = 0;
  virtual void do_download(void* target, Address source, std::size_t bytes) = 0;
  virtual void do_copy(Address target, Address source, std::size_t bytes) = 0;
  virtual void do_clear(Handle target, std::size_t bytes) = 0;
  virtual void do_run(const Program& program) = 0;
  virtual std::unique_ptr<Curand> open_curand();
  virtual std::unique_ptr<Algorithms> open_algorithms() = 0;
  virtual void do_with_queue(const std::function<void(void* queue)>& work) { work(nullptr); }
  [[nodiscard]] virtual Libraries libraries() const = 0;

  Device device_;
  bool is_host_;
  Pool pool_{*this};
  std::atomic<std::uint64_t> queued_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
  std::mutex curand_mutex_;
  std::unique_ptr<Curand> curand_;
  std::mutex libraries_mutex_;
  std::unique_ptr<Algorithms> algorithms_;
  std::unique_ptr<Blas> blas_;
  std::unique_ptr<Lapack> lapack_;
  std::unique_ptr<Fourier> fourier_;
};

/// Memory from a backend's pool. A buffer of no bytes still names its backend.
class Buffer {
 public:
  Buffer() = default;
  Buffer(Backend& backend, std::size_t bytes) : Buffer(backend, backend.pool(), bytes) {}
  Buffer(Backend& backend, Pool& pool, std::size_t bytes)
      : backend_(&backend),
        pool_(&pool),
        block_(bytes == 0 ? Pool::Block{} : pool.acquire(bytes)),
        bytes_(bytes) {}
  /// The user's own memory.
  Buffer(Backend& backend, void* borrowed, std::size_t bytes)
      : backend_(&backend), block_{borrowed, 0}, bytes_(bytes) {}
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (block_.bytes != 0) pool_->release(block_);
  }

  [[nodiscard]] Backend* backend() const { return backend_; }
  [[nodiscard]] Handle handle() const { return block_.handle; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  /// The size up to which it can `grow` where it is.
  [[nodiscard]] std::size_t capacity() const { return block_.bytes; }
  void grow(std::size_t bytes) { bytes_ = bytes; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(backend_, other.backend_);
    std::swap(pool_, other.pool_);
    std::swap(block_, other.block_);
    std::swap(bytes_, other.bytes_);
  }

  Backend* backend_ = nullptr;
  Pool* pool_ = nullptr;
  Pool::Block block_;
  std::size_t bytes_ = 0;
};

/// A family of devices. A GPU module exports `tatu_open_module`, which returns one or throws the reason.
class Module {
 public:
  virtual ~Module() = default;
  /// The best comes first. The registry fills in `name` and `backend`.
  [[nodiscard]] virtual std::vector<Device> devices() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Backend> open(std::size_t index, const Device& device) const = 0;
};

extern "C" Module* tatu_open_module();

}  // namespace tatu::detail
