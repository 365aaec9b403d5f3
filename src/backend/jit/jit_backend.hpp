#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>

#include "backend/backend.hpp"
#include "backend/jit/codegen.hpp"
#include "backend/jit/disk_cache.hpp"

namespace tatu::detail {

/// A backend that compiles each program at run time, once.
class JitBackend : public Backend {
 public:
  /// A compiled kernel on the device. One thread launches it at a time.
  class Kernel {
   public:
    virtual ~Kernel() = default;
    /// The threads in one of its blocks, a power of two.
    [[nodiscard]] virtual std::size_t block_threads() const = 0;
    virtual void launch(std::size_t threads, std::span<Handle> buffers, std::span<Bits> scalars) = 0;
  };

  /// A launch has this many times the threads that a GPU holds. Fewer leave it idle at the end, and more
  /// repeat each thread's set-up.
  static constexpr std::size_t waves = 2;

  struct Target {
    Dialect dialect;
    std::string fingerprint;   ///< All besides the source that a binary depends on.
    std::size_t most_threads;  ///< In one launch. Each goes on to further elements.
  };

  void run(const Program& program) final;

 protected:
  JitBackend(Device device, Target target) : Backend(std::move(device)), target_(std::move(target)) {}

 private:
  struct Entry {
    std::unique_ptr<Kernel> kernel;
    std::size_t group;
  };

  virtual std::string compile(const KernelSource& source) = 0;
  /// Throws `std::runtime_error` if the driver refuses the binary.
  virtual std::unique_ptr<Kernel> load(const std::string& binary, const std::string& name) = 0;

  Entry& entry_for(const Program& program);
  std::unique_ptr<Kernel> build(const KernelSource& source);
  std::size_t add_xorwow_arguments(const Program& program, std::size_t groups, std::size_t block_threads);

  Target target_;
  DiskCache disk_cache_{DiskCache::default_directory()};
  std::mutex mutex_;
  std::unordered_map<std::string, Entry> entries_;
  Buffer xorwow_jumps_;
  // Members, so that a launch allocates nothing.
  std::string key_;
  std::vector<Handle> buffers_;
  std::vector<Bits> scalars_;
};

}  // namespace tatu::detail
