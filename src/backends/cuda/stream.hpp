// A device's stream, which sends brief kernels to the driver in runs.
//
// A launch costs the host several times what a small kernel costs the device. So such kernels are held until
// something needs the stream or a loop comes round, and a run that keeps coming back is launched as a graph.

#pragma once

#include <cuda.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "backend/jit/routine.hpp"

namespace tatu::detail::cuda {

inline constexpr unsigned threads_per_block = 256;

struct Launch {
  CUfunction function;
  unsigned blocks;
  bool may_start_early;  ///< It waits by itself for earlier kernels.
  std::size_t buffers;
  std::vector<Bits> words;  ///< One for each buffer, and then the structure.
};

/// Any thread may call it, with the device's context current.
class Stream {
 public:
  Stream();

  /// `points` tells how long the kernel takes. One that is not held throws its own errors.
  void launch(Launch launch, std::uint64_t points);
  /// The driver's stream, with all work so far in it.
  CUstream flushed();
  void wait();
  /// Waits, since queued work may still use the memory. If that fails, `release` is left to a later wait.
  void free_after_work(CUcontext context, std::function<void()> release) noexcept;
  /// Nothing is held while `work` runs, since it may put its own calls between launches.
  void lend(const std::function<void(void*)>& work);
  /// Nothing is held from here on.
  void stop_holding();

 private:
  template <class Object>
  using Owned = std::unique_ptr<Object, CUresult (*)(Object*)>;

  /// What is known of one sequence of kernels.
  struct Run {
    std::uint64_t sightings = 0;
    Owned<CUgraph_st> graph{nullptr, cuGraphDestroy};
    std::vector<CUgraphNode> nodes;
    Owned<CUgraphExec_st> executable{nullptr, cuGraphExecDestroy};
  };

  void flush();
  bool try_replay();
  void record(Run& run);
  void send(Launch& launch);
  /// Good until the next call.
  CUDA_KERNEL_NODE_PARAMS parameters_of(Launch& launch);

  CUstream stream_ = nullptr;
  std::mutex mutex_;
  std::deque<Launch> held_;
  std::vector<std::function<void()>> releases_;
  std::uint64_t held_points_ = 0;
  std::uint64_t since_wait_ = 0;       // Launches.
  std::uint64_t hidden_launches_ = 0;  // So many cost nothing, since the device is still at a long kernel.
  int borrowers_ = 0;
  bool holds_ = true;
  std::map<std::vector<CUfunction>, Run> runs_;
  // Members, so that their memory is reused.
  std::vector<CUfunction> functions_;
  std::vector<void*> arguments_;
};

}  // namespace tatu::detail::cuda
