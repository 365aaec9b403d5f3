#include "backends/cuda/stream.hpp"

#include <algorithm>
#include <utility>

#include "backends/cuda/driver.hpp"

namespace tatu::detail::cuda {
namespace {

// The points that the device gets through while the host makes one launch.
constexpr std::uint64_t points_per_launch = std::uint64_t{1} << 22;
// Soon after a wait the device is idle, and only a kernel that takes next to no time can be held.
constexpr std::uint64_t launches_from_idle = 32;
constexpr std::uint64_t most_points_when_idle = points_per_launch / 16;
constexpr std::uint64_t most_points = 2 * points_per_launch;
// A run ends where its first kernel comes again, once it has this many kernels or points.
constexpr std::size_t enough_kernels = 8;
constexpr std::uint64_t enough_points = 4 * points_per_launch;
constexpr std::size_t longest_run = 64;
// Making a graph costs about as much as a few plain launches of its run.
constexpr std::uint64_t sightings_for_graph = 4;
constexpr std::size_t most_runs = 1024;

}  // namespace

Stream::Stream() { check(cuStreamCreate(&stream_, CU_STREAM_NON_BLOCKING)); }

void Stream::launch(Launch launch, std::uint64_t points) {
  const std::scoped_lock lock(mutex_);
  const bool is_brief = points <= (++since_wait_ > launches_from_idle ? most_points : most_points_when_idle);
  if (!holds_ || borrowers_ != 0 || !is_brief || hidden_launches_ != 0) {
    flush();
    const std::uint64_t hidden = points == unknown_points ? 0 : points / points_per_launch;
    hidden_launches_ =
        std::min(std::max<std::uint64_t>(hidden_launches_, 1) - 1 + hidden, launches_from_idle);
    return send(launch);
  }
  const bool is_enough = held_.size() >= enough_kernels || held_points_ >= enough_points;
  if (held_.size() == longest_run || (is_enough && launch.function == held_.front().function)) flush();
  held_.push_back(std::move(launch));
  held_points_ += points;
}

CUstream Stream::flushed() {
  const std::scoped_lock lock(mutex_);
  flush();
  return stream_;
}

void Stream::wait() {
  std::unique_lock lock(mutex_);
  flush();
  const auto releases = std::exchange(releases_, {});
  since_wait_ = hidden_launches_ = 0;
  lock.unlock();
  check(cuStreamSynchronize(stream_));
  for (const auto& release : releases) release();
}

void Stream::free_after_work(CUcontext context, std::function<void()> release) noexcept {
  try {
    const InContext scope(context);
    std::unique_lock lock(mutex_);
    releases_.push_back(std::move(release));
    lock.unlock();
    wait();
  } catch (const std::exception&) {
    // The driver has shut down, or refuses work, as the next operation will say.
  }
}

void Stream::lend(const std::function<void(void*)>& work) {
  const auto count = [&](int change) {
    const std::scoped_lock lock(mutex_);
    borrowers_ += change;
  };
  count(1);
  try {
    work(flushed());
  } catch (...) {
    count(-1);
    throw;
  }
  count(-1);
}

void Stream::stop_holding() {
  const std::scoped_lock lock(mutex_);
  holds_ = false;
  flush();
}

void Stream::flush() {
  if (held_.size() > 1 && try_replay()) held_.clear();
  // One that fails stays, since its statement has already returned.
  for (; !held_.empty(); held_.pop_front()) send(held_.front());
  held_points_ = 0;
}

// A graph takes memory, so it may fail where plain launches do not.
bool Stream::try_replay() {
  functions_.clear();
  for (const Launch& launch : held_) functions_.push_back(launch.function);
  if (runs_.size() == most_runs) runs_.clear();
  Run& run = runs_[functions_];
  if (++run.sightings == sightings_for_graph) record(run);
  if (!run.executable) return false;
  for (std::size_t k = 0; k < held_.size(); ++k) {
    const CUDA_KERNEL_NODE_PARAMS parameters = parameters_of(held_[k]);
    if (cuGraphExecKernelNodeSetParams(run.executable.get(), run.nodes[k], &parameters) != CUDA_SUCCESS)
      return false;
  }
  return cuGraphLaunch(run.executable.get(), stream_) == CUDA_SUCCESS;
}

void Stream::record(Run& run) {
  CUgraph graph = nullptr;
  if (cuGraphCreate(&graph, 0) != CUDA_SUCCESS) return;
  run.graph.reset(graph);
  for (Launch& launch : held_) {
    const CUDA_KERNEL_NODE_PARAMS parameters = parameters_of(launch);
    const bool is_first = run.nodes.empty();
    CUgraphNode node = nullptr;
    if (cuGraphAddKernelNode(&node, graph, is_first ? nullptr : &run.nodes.back(), is_first ? 0 : 1,
                             &parameters) != CUDA_SUCCESS)
      return;
    run.nodes.push_back(node);
  }
  CUgraphExec executable = nullptr;
  if (cuGraphInstantiate(&executable, graph, 0) == CUDA_SUCCESS) run.executable.reset(executable);
}

void Stream::send(Launch& launch) {
  CUlaunchAttribute early{};
  early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
  early.value.programmaticStreamSerializationAllowed = 1;
  const CUlaunchConfig config{
      launch.blocks, 1, 1, threads_per_block, 1, 1, 0, stream_, &early, launch.may_start_early ? 1U : 0U};
  check(cuLaunchKernelEx(&config, launch.function, parameters_of(launch).kernelParams, nullptr));
}

CUDA_KERNEL_NODE_PARAMS Stream::parameters_of(Launch& launch) {
  arguments_.clear();
  for (std::size_t k = 0; k <= launch.buffers; ++k) arguments_.push_back(launch.words.data() + k);
  CUDA_KERNEL_NODE_PARAMS parameters{};
  parameters.func = launch.function;
  parameters.gridDimX = launch.blocks;
  parameters.blockDimX = threads_per_block;
  parameters.gridDimY = parameters.gridDimZ = parameters.blockDimY = parameters.blockDimZ = 1;
  parameters.kernelParams = arguments_.data();
  return parameters;
}

}  // namespace tatu::detail::cuda
