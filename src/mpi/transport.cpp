#include "mpi/transport.hpp"

#include <algorithm>

#include "backend/registry.hpp"
#include "core/environment.hpp"
#include "tatu/mpi/untyped.hpp"

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

namespace tatu::detail::ranks {
namespace {

#if defined(OMPI_HAVE_MPI_EXT_CUDA) || defined(MPIX_GPU_SUPPORT_CUDA)
// Open MPI 4 claims the support that it was built with, even if its settings leave that off.
bool is_cuda_switched_off() {
  int level = 0;
  int variable = 0;
  int count = 0;
  MPI_T_cvar_handle handle = MPI_T_CVAR_HANDLE_NULL;
  std::uint64_t is_on = 1;   // Wide enough for the `bool` or the `int` that goes into it.
  MPI_Query_thread(&level);  // Open MPI takes this level for the whole library's.
  MPI_T_init_thread(level, &level);
  if (MPI_T_cvar_get_index("opal_cuda_support", &variable) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(variable, nullptr, &handle, &count) == MPI_SUCCESS) {
    MPI_T_cvar_read(handle, &is_on);
    MPI_T_cvar_handle_free(&handle);
  }
  MPI_T_finalize();
  return is_on == 0;
}

bool is_cuda_aware() { return MPIX_Query_cuda_support() != 0 && !is_cuda_switched_off(); }
#else
bool is_cuda_aware() { return false; }
#endif

bool takes_device_pointers(const Backend& backend) {
  if (backend.device().backend != "cuda") return false;
  static const bool does = environment("TATU_MPI_STAGED") != "1" && is_cuda_aware();
  return does;
}

// Of a collective that works in place.
template <class Call>
void in_rounds(Group& group, Signature signature, const Block& block, bool sends, bool receives,
               const Call& call) {
  const std::size_t bytes = block.rows * block.cols * size_of(block.type);
  signature.add(bytes);
  for (std::size_t done = 0; done < bytes; done += round_bytes) {
    const ByteRange range{done, std::min(bytes - done, round_bytes)};
    const Stage stage(block, {range});
    if (sends) stage.load();
    stage.lend([&] {
      group.agree(signature);
      call(stage.pointer(), static_cast<int>(range.bytes));
    });
    if (receives) stage.store();
  }
}

void exchange(Group& group, bool is_gather, const Block& own, const Block& packed,
              std::span<const uword> bounds, int root) {
  const std::size_t element = size_of(own.type);
  const std::size_t ranks = bounds.size() - 1;
  const auto me = static_cast<std::size_t>(group.rank());
  const bool has_packed = root == every_rank || root == group.rank();
  const Signature signature =
      Signature(is_gather ? "gather" : "scatter").add(root).add(element).add_all(bounds);
  const std::size_t share = bounds.back() * element <= round_bytes ? round_bytes : round_bytes / ranks;
  std::vector<ByteRange> ranges(ranks);
  std::vector<int> counts(ranks);
  std::vector<int> places(ranks);
  for (std::size_t done = 0;; done += share) {
    int total = 0;
    for (std::size_t rank = 0; rank < ranks; ++rank) {
      const std::size_t bytes = (bounds[rank + 1] - bounds[rank]) * element;
      ranges[rank] = {bounds[rank] * element + done, std::min(bytes - std::min(bytes, done), share)};
      counts[rank] = static_cast<int>(ranges[rank].bytes);
      places[rank] = std::exchange(total, total + counts[rank]);
    }
    if (total == 0) return;
    const Stage one(own, {{done, ranges[me].bytes}});
    const Stage all(packed, has_packed ? ranges : std::vector<ByteRange>());
    const auto call = [&] {
      group.agree(signature);
      if (!is_gather) {
        MPI_Scatterv(all.pointer(), counts.data(), places.data(), MPI_BYTE, one.pointer(), counts[me],
                     MPI_BYTE, root, group.handle());
      } else if (root != every_rank) {
        MPI_Gatherv(one.pointer(), counts[me], MPI_BYTE, all.pointer(), counts.data(), places.data(),
                    MPI_BYTE, root, group.handle());
      } else {
        MPI_Allgatherv(one.pointer(), counts[me], MPI_BYTE, all.pointer(), counts.data(), places.data(),
                       MPI_BYTE, group.handle());
      }
    };
    (is_gather ? one : all).load();
    all.lend([&] { one.lend(call); });
    (is_gather ? all : one).store();
  }
}

}  // namespace

Stage::Stage(const Block& block, const std::vector<ByteRange>& ranges, For use) : block_(block) {
  std::size_t bytes = 0;
  for (const ByteRange& range : ranges) {
    if (range.bytes == 0) continue;
    bytes += range.bytes;
    if (!ranges_.empty() && ranges_.back().offset + ranges_.back().bytes == range.offset) {
      ranges_.back().bytes += range.bytes;
    } else {
      ranges_.push_back(range);
    }
  }
  if (bytes == 0) return;
  Backend& backend = *block.backend;
  is_on_device_ = backend.is_host() || (use == For::messages && takes_device_pointers(backend));
  if (is_on_device_ && ranges_.size() == 1) {
    pointer_ = block.address().pointer() + ranges_.front().offset;
    ranges_.clear();
  } else {
    scratch_ =
        is_on_device_ ? Buffer(backend, bytes) : Buffer(host_backend(), backend.staging_pool(bytes), bytes);
    pointer_ = scratch_.handle();
  }
}

void Stage::load() const { copy(true); }

void Stage::store() const { copy(false); }

void Stage::copy(bool is_load) const {
  Address staged{pointer_};
  for (const auto& [offset, bytes] : ranges_) {
    Backend& backend = *block_.backend;
    const Address place{block_.handle, block_.address().offset + offset};
    if (is_on_device_) {
      is_load ? backend.copy(staged, place, bytes) : backend.copy(place, staged, bytes);
    } else {
      is_load ? backend.download(staged.pointer(), place, bytes)
              : backend.upload(place, staged.pointer(), bytes);
    }
    staged.offset += bytes;
  }
}

void Stage::lend(const std::function<void()>& work) const {
  if (!is_on_device_ || block_.backend->is_host()) return work();
  block_.backend->wait();
  block_.backend->with_queue([&](void* /*queue*/) { work(); });
}

Block block_over(void* object, std::size_t bytes) {
  return Block::packed(host_backend(), ElementType::u8, object, bytes, 1);
}

void broadcast(Group& group, const Block& block, int root) {
  const bool is_root = group.rank() == root;
  in_rounds(group, Signature("broadcast").add(root), block, is_root, !is_root,
            [&](void* memory, int bytes) { MPI_Bcast(memory, bytes, MPI_BYTE, root, group.handle()); });
}

void add_up(Group& group, const Block& block) {
  const ElementType part = part_type(block.type);
  // Without a sign, a sum wraps as it does in a kernel.
  MPI_Datatype type = is_integer(part) ? MPI_UINT64_T : (part == ElementType::f32 ? MPI_FLOAT : MPI_DOUBLE);
  in_rounds(group, Signature("sum").add(name_of(part)), block, true, true, [&](void* memory, int bytes) {
    MPI_Allreduce(MPI_IN_PLACE, memory, bytes / static_cast<int>(size_of(part)), type, MPI_SUM,
                  group.handle());
  });
}

void gather(Group& group, const Block& own, const Block& packed, std::span<const uword> bounds, int root) {
  exchange(group, true, own, packed, bounds, root);
}

void scatter(Group& group, const Block& own, const Block& packed, std::span<const uword> bounds, int root) {
  exchange(group, false, own, packed, bounds, root);
}

}  // namespace tatu::detail::ranks
