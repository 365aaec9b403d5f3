#pragma once

#include <array>
#include <bit>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>

#include "backend/backend.hpp"
#include "backend/jit/codegen.hpp"
#include "backend/jit/disk_cache.hpp"
#include "backend/jit/draw_tables.hpp"
#include "backend/jit/routine.hpp"

namespace tatu::detail {

#include "kernels/geometry.h"

/// A backend that compiles each program at run time, once.
class JitBackend : public Backend {
 public:
  /// A compiled kernel on the device. One thread launches it at a time.
  class Kernel {
   public:
    virtual ~Kernel() = default;
    /// `points` is a measure of its work.
    virtual void launch(std::size_t threads, std::span<Handle> buffers, std::span<Bits> arguments,
                        std::uint64_t points) = 0;
  };

  struct Target {
    Dialect dialect;
    std::string fingerprint;       ///< All besides the source that a binary depends on.
    std::size_t block_threads;     ///< A power of two.
    std::size_t resident_threads;  ///< What the device holds at once.
    std::size_t argument_bytes;
    std::size_t shared_bytes;  ///< For one block.
    /// Whether a block may wait for earlier ones. No language promises it, but NVIDIA's own CUB counts on it.
    bool starts_blocks_in_order;
    /// Whether programs may share a kernel. A processor gains little, and its driver can take minutes over
    /// one.
    bool has_stages;
  };

  [[nodiscard]] bool accepts(const Program& program) const final;
  void divide(Reduction& reduction) const final;
  void run_in_turn(std::span<Program* const> programs) final;

  /// Compiles a kernel, or finds it in the disk cache. It runs in blocks of `block_threads`.
  std::unique_ptr<Kernel> build(const KernelSource& source);
  [[nodiscard]] std::size_t block_threads() const { return target_.block_threads; }
  [[nodiscard]] const Target& target() const { return target_; }

  /// Queues a hand-written kernel, which is built on first use. A buffer may be null.
  template <class Job>
  void launch(const Routine& routine, std::size_t blocks, std::initializer_list<Handle> buffers,
              const Job& job) {
    auto words = std::bit_cast<std::array<Bits, sizeof(Job) / sizeof(Bits)>>(job);
    launch_routine(routine, blocks, buffers, words);
  }

 protected:
  JitBackend(Device device, Target target) : Backend(std::move(device)), target_(std::move(target)) {}

  /// With a kernel. A word has 32 bits.
  void clear_words(Handle target, std::size_t count);

 private:
  virtual std::string compile(const KernelSource& source) = 0;
  /// Throws `std::runtime_error` if the driver refuses the binary.
  virtual std::unique_ptr<Kernel> load(const std::string& binary, const KernelSource& source) = 0;

  void do_run(const Program& program) final;
  std::unique_ptr<Algorithms> open_algorithms() override;
  void launch_routine(const Routine& routine, std::size_t blocks, std::initializer_list<Handle> buffers,
                      std::span<Bits> words);
  /// Of one program, or of several that `try_join` has passed.
  void launch_stages(std::span<const Stage> stages);
  Kernel& kernel_for(std::span<const Stage> stages);
  /// Up to this many points, a kernel is over too soon for the order of memory to matter.
  [[nodiscard]] std::size_t few_points() const { return 2 * target_.resident_threads; }
  [[nodiscard]] std::size_t lanes_for(const Reduction& reduction, std::size_t per_lane) const;
  /// Returns the number of threads, and sets the `shift` of `tatu_geometry`.
  std::size_t cover(std::span<const Stage> stages, tatu_size& shift) const;
  void append_arguments_of(const Program& program, tatu_size shift);
  void launch_sequence(Kernel& kernel, const tatu_draw& draw, std::uint64_t blocks);

  Target target_;
  DiskCache disk_cache_{DiskCache::default_directory()};
  std::mutex mutex_;
  std::unordered_map<std::string, std::unique_ptr<Kernel>> kernels_;
  std::unordered_map<std::string, std::unique_ptr<Kernel>> routines_;
  DrawTables draw_tables_{*this};
  // Members, so that a launch allocates nothing.
  std::string key_;
  std::vector<Handle> buffers_;
  std::vector<Bits> arguments_;
};

}  // namespace tatu::detail
