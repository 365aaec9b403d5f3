#include "matrix/storage.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "backend/registry.hpp"
#include "core/element_type.hpp"
#include "core/warning.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

void copy_between(const Buffer& target, const Buffer& source) {
  Backend& to = *target.backend();
  Backend& from = *source.backend();
  if (&to == &from) return to.copy({target.handle()}, {source.handle()}, source.bytes());
  if (from.is_host()) return to.upload({target.handle()}, source.handle(), source.bytes());
  if (to.is_host()) return from.download(target.handle(), {source.handle()}, source.bytes());
  const Buffer staging(host_backend(), source.bytes());
  copy_between(staging, source);
  copy_between(target, staging);
}

}  // namespace

void Storage::defer(Expression recipe, Backend& backend) {
  recipe_ = std::move(recipe);
  backend_ = &backend;
  is_pending_ = true;
}

Expression Storage::recipe() const {
  if (!is_pending_.load(std::memory_order_acquire)) return {};
  const std::scoped_lock lock(mutex_);
  return recipe_;
}

void Storage::run_recipe() {
  const std::scoped_lock lock(mutex_);
  if (!recipe_) return;
  Buffer fresh(*backend_, recipe_.shape().count() * size_of(recipe_.type()));
  evaluate(recipe_, *backend_, fresh.handle());
  buffer_ = std::move(fresh);
  recipe_ = {};
  is_pending_.store(false, std::memory_order_release);
}

bool Storage::notify_before_change(const std::shared_ptr<Storage>& dependent) {
  const std::scoped_lock lock(mutex_);
  if (exposure_ == Exposure::writing || is_shared()) return false;
  // Pruning only when the list is full keeps the cost of each call constant.
  if (dependents_.size() == dependents_.capacity())
    std::erase_if(dependents_, [](const auto& one) { return one.expired(); });
  dependents_.push_back(dependent);
  has_dependents_ = true;
  writable = nullptr;
  return true;
}

void Storage::settle_dependents() {
  // One stays listed until it is computed, so that a second writer waits for it too.
  std::unique_lock lock(mutex_);
  while (!dependents_.empty()) {
    const std::shared_ptr<Storage> dependent = dependents_.back().lock();
    if (dependent && dependent->is_pending_) {
      lock.unlock();
      dependent->materialise();
      lock.lock();
    } else {
      dependents_.pop_back();
    }
  }
  has_dependents_ = false;
}

void Storage::note_index_bound(uword bound) {
  const std::scoped_lock lock(mutex_);
  if (buffer_.bytes() != 0 && !backend_->is_host() && !is_exposed() && writable == nullptr)
    index_bound_ = bound;
}

void Storage::prepare_read(const Region& region) {
  if (backend_->is_host()) return;
  const std::scoped_lock lock(mutex_);
  flush(region);
}

void Storage::flush(const Region& region) {
  if (!mirror_) return;
  mirror_->flush(buffer_, region);
  if (exposure_ == Exposure::writing) {
    mirror_->open_for_writing();
  } else {
    writable = nullptr;
  }
}

void Storage::note_device_write(const Region& region) {
  index_bound_.store(unbounded, std::memory_order_relaxed);
  if (!mirror_) return;
  mirror_->note_device_write(region);
  readable = nullptr;
  writable = nullptr;
  if (exposure_ != Exposure::none) fetch_locked(exposure_ == Exposure::writing);
}

void Storage::adopt(Buffer fresh) {
  const std::size_t bytes = fresh.bytes();
  if (is_shared()) {
    if (bytes == buffer_.bytes()) return write(whole(), [&] { copy_between(buffer_, fresh); });
    end_loan();
  }
  const bool keeps_host_memory = bytes != 0 && bytes == buffer_.bytes() && (mirror_ || readable != nullptr);
  if (!keeps_host_memory) {
    mirror_.reset();
    exposure_ = Exposure::none;
    buffer_ = std::move(fresh);
  } else if (fresh.backend()->is_host()) {
    if (mirror_) buffer_ = std::move(*mirror_).release();
    mirror_.reset();
    host_backend().copy({buffer_.handle()}, {fresh.handle()}, bytes);
  } else {
    if (!mirror_) mirror_.emplace(std::move(buffer_));
    buffer_ = std::move(fresh);
  }
  backend_ = buffer_.backend();
  recipe_ = {};
  is_pending_.store(false, std::memory_order_relaxed);
  index_bound_.store(unbounded, std::memory_order_relaxed);
  if (!mirror_ && keeps_host_memory) return;
  readable.store(nullptr, std::memory_order_relaxed);
  writable.store(nullptr, std::memory_order_relaxed);
  note_device_write(whole());
}

bool Storage::try_adopt(Storage& other) {
  if (other.buffer_.bytes() == 0 || other.mirror_ || other.is_exposed() || other.has_dependents_)
    return false;
  adopt(std::move(other.buffer_));
  if (other.index_bound_ != unbounded) note_index_bound(other.index_bound_);
  return true;
}

// The pool's sizes go up in steps, so most calls copy nothing.
void Storage::append(Backend& place, const void* source, std::size_t bytes) {
  const std::size_t kept = buffer_.bytes();
  if (kept != 0) prepare_read(whole());
  const bool has_room = kept + bytes <= buffer_.capacity() && !is_shared();
  Buffer longer = has_room ? Buffer() : Buffer(place, kept + bytes);
  if (!has_room && kept != 0) place.copy({longer.handle()}, {handle()}, kept);
  place.upload({has_room ? handle() : longer.handle(), kept}, source, bytes);
  if (has_room) longer = std::exchange(buffer_, {});
  longer.grow(kept + bytes);
  adopt(std::move(longer));
}

void Storage::borrow(Backend& backend, void* elements, std::size_t bytes) {
  adopt(Buffer(host_backend(), elements, bytes));
  expose(true);
  if (backend.is_host()) return;
  Buffer copy(backend, bytes);
  backend.upload({copy.handle()}, elements, bytes);
  adopt(std::move(copy));
}

void Storage::swap_contents(Storage& other) {
  materialise();
  other.materialise();
  std::swap(backend_, other.backend_);
  std::swap(buffer_, other.buffer_);
  std::swap(mirror_, other.mirror_);
  std::swap(loan_, other.loan_);
  std::swap(exposure_, other.exposure_);
  index_bound_ = other.index_bound_.exchange(index_bound_);
  readable = other.readable.exchange(readable);
  writable = other.writable.exchange(writable);
}

void Storage::share(Buffer borrowed, std::shared_ptr<void> lender) {
  auto loan = std::make_shared<Loan>(Loan{std::move(lender), {}});
  adopt(std::move(borrowed));
  loan_ = std::move(loan);
}

std::shared_ptr<void> Storage::lend() {
  prepare_change();
  const std::scoped_lock lock(mutex_);
  if (!loan_) loan_ = std::make_shared<Loan>();
  index_bound_ = unbounded;
  return loan_;
}

void Storage::end_loan() noexcept {
  try {
    flush(whole());
  } catch (const std::exception& error) {
    warn("Mat", std::string("changed elements did not reach the shared memory: ") + error.what());
  }
  loan_->buffer = std::move(buffer_);
  loan_.reset();
}

void Storage::open_to_others(const Region& region, bool for_writing) {
  if (for_writing) prepare_change();
  materialise();
  prepare_read(region);
}

void Storage::note_write_by_others(const Region& region) {
  const std::scoped_lock lock(mutex_);
  note_device_write(region);
}

void* Storage::fetch(bool for_writing) {
  if (for_writing) prepare_change();
  materialise();
  const std::scoped_lock lock(mutex_);
  return fetch_locked(for_writing);
}

void* Storage::expose(bool for_writing) {
  void* elements = fetch(for_writing);
  const std::scoped_lock lock(mutex_);
  exposure_ = std::max(exposure_, for_writing ? Exposure::writing : Exposure::reading);
  return elements;
}

void Storage::read_bytes(void* target, std::size_t offset, std::size_t bytes) {
  materialise();
  if (void* elements = readable) {
    std::memmove(target, Address{elements, offset}.pointer(), bytes);
  } else {
    prepare_read({offset, bytes});
    backend_->download(target, {buffer_.handle(), offset}, bytes);
  }
}

void* Storage::fetch_locked(bool for_writing) {
  void* elements = buffer_.handle();
  if (!backend_->is_host()) {
    if (!mirror_) mirror_.emplace(Buffer(host_backend(), buffer_.bytes()));
    mirror_->refresh(buffer_);
    if (for_writing) mirror_->open_for_writing();
    elements = mirror_->elements();
  }
  readable = elements;
  if (for_writing) {
    writable = elements;
    index_bound_ = unbounded;
  }
  return elements;
}

}  // namespace tatu::detail
