#pragma once

#include <atomic>
#include <cstddef>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "backend/backend.hpp"
#include "matrix/mirror.hpp"
#include "tatu/detail/matrix.hpp"

namespace tatu::detail {

/// A matrix's elements: a buffer or the recipe for one, and on a GPU their mirror on the host. It stays with
/// its matrix through assignments, so that views and expressions see them. Threads may read at once, or
/// write disjoint regions.
class Storage : public HostPointers {
 public:
  Storage() = default;
  explicit Storage(Buffer buffer) { adopt(std::move(buffer)); }
  ~Storage() {
    if (is_shared()) end_loan();
  }

  Shape shape;

  /// Null if there never were any elements.
  [[nodiscard]] Backend* backend() const { return backend_; }
  /// Null while there is a recipe.
  [[nodiscard]] Handle handle() const { return buffer_.handle(); }
  [[nodiscard]] Region whole() const { return {0, buffer_.bytes()}; }
  [[nodiscard]] bool fits(const Backend& backend, std::size_t bytes) const {
    return buffer_.backend() == &backend && buffer_.bytes() == bytes;
  }

  /// Whether the user has a lasting pointer to the elements.
  [[nodiscard]] bool is_exposed() const { return exposure_ != Exposure::none || is_shared(); }
  /// Whether that is to the buffer itself, which then stays where it is until its size changes.
  [[nodiscard]] bool is_shared() const { return loan_ && (loan_->lender || loan_.use_count() > 1); }

  void defer(Expression recipe, Backend& backend);
  /// Null once the elements have been computed.
  [[nodiscard]] Expression recipe() const;
  [[nodiscard]] bool is_computed() const { return !is_pending_.load(std::memory_order_acquire); }
  void materialise() {
    if (!is_computed()) run_recipe();
  }
  /// Has `dependent`, whose recipe reads this, computed before this changes. False if changes cannot be seen.
  bool notify_before_change(const std::shared_ptr<Storage>& dependent);
  /// Must come before a change is planned.
  void prepare_change() {
    if (has_dependents_.load(std::memory_order_acquire)) settle_dependents();
  }

  /// What its elements, as indices, are all known to lie below. That saves a GPU their check, and the wait.
  [[nodiscard]] uword index_bound() const { return index_bound_; }
  /// Holds until the next change, unless changes cannot be seen.
  void note_index_bound(uword bound);

  /// Makes the device's copy of a region current.
  void prepare_read(const Region& region);
  /// `launch` queues the work that writes the region.
  template <class Launch>
  void write(const Region& region, const Launch& launch) {
    if (backend_->is_host()) return launch();
    const std::scoped_lock lock(mutex_);
    if (region != whole()) flush(region);
    launch();
    note_device_write(region);
  }

  /// Takes `fresh` for its elements. Host pointers that the user may hold stay good if the size stays.
  void adopt(Buffer fresh);
  /// Adopts the buffer of `other`, if that is all there is to it.
  bool try_adopt(Storage& other);
  /// Adds to the end of the elements, which must be computed, and on `place` if there are any.
  void append(Backend& place, const void* source, std::size_t bytes);
  void borrow(Backend& backend, void* elements, std::size_t bytes);
  void swap_contents(Storage& other);

  /// Works in another's buffer, and holds on to `lender` until it has done with it.
  void share(Buffer borrowed, std::shared_ptr<void> lender);
  /// Keeps the buffer alive, and shared, for as long as the result lasts. It must be computed.
  std::shared_ptr<void> lend();
  /// These come before and after work on the buffer that is not the planner's.
  void open_to_others(const Region& region, bool for_writing);
  void note_write_by_others(const Region& region);

  /// The elements on the host, until the next device operation.
  void* fetch(bool for_writing);
  /// The elements on the host, for as long as their number stays the same.
  void* expose(bool for_writing);
  void read_bytes(void* target, std::size_t offset, std::size_t bytes);

 private:
  enum class Exposure : std::uint8_t { none, reading, writing };

  struct Loan {
    std::shared_ptr<void> lender;  ///< Null if the memory is ours.
    Buffer buffer;                 ///< Once the matrix has given it up.
  };

  static constexpr uword unbounded = std::numeric_limits<uword>::max();

  void end_loan() noexcept;
  void run_recipe();
  void settle_dependents();
  void flush(const Region& region);
  void note_device_write(const Region& region);
  void* fetch_locked(bool for_writing);

  mutable std::mutex mutex_;
  Backend* backend_ = nullptr;
  Buffer buffer_;
  std::optional<Mirror> mirror_;
  std::shared_ptr<Loan> loan_;
  Exposure exposure_ = Exposure::none;
  std::atomic<bool> is_pending_ = false;
  std::atomic<bool> has_dependents_ = false;
  std::atomic<uword> index_bound_ = unbounded;
  Expression recipe_;
  std::vector<std::weak_ptr<Storage>> dependents_;
};

}  // namespace tatu::detail
