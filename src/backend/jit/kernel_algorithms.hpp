#pragma once

#include "backend/algorithms.hpp"
#include "backend/jit/jit_backend.hpp"

namespace tatu::detail {

/// The algorithms as kernels of our own, for any GPU.
class KernelAlgorithms : public Algorithms {
 public:
  explicit KernelAlgorithms(JitBackend& backend) : backend_(backend) {}

  void sort(const Block& source, const Block& sorted, const Block& places) override;
  bool try_select(const Block& source, std::span<const uword> ranks, const Block& pairs) final;
  void scan(const Block& source, Reducer reducer, bool is_across, const Block& target) final;
  Buffer find(const Block& flags) final;
  void histogram(const Block& values, const Block& edges, bool are_centres, const Block& counts) final;
  bool try_multiply(const Multiplication& work, bool is_symmetric) final;
  void cluster(const Clustering& job) final;

  /// What `sort` does with long columns, if shared memory has room for the counts.
  void sort_by_digits(const Block& source, const Block& sorted, const Block& places);
  [[nodiscard]] bool has_room_for_digits() const { return 2 * digit_count_bytes() <= shared_room(); }

 private:
  /// The bytes of shared memory that a kernel's arrays may take, which leaves some to the compiler.
  [[nodiscard]] std::size_t shared_room() const { return backend_.target().shared_bytes - 512; }
  [[nodiscard]] std::size_t digit_count_bytes() const;
  /// The most elements that a thread can have in shared memory, besides `other_bytes`. It is odd.
  [[nodiscard]] std::size_t most_items(std::size_t item_bytes, std::size_t other_bytes) const;

  JitBackend& backend_;
};

}  // namespace tatu::detail
