#include "matrix/storage.hpp"

#include <algorithm>
#include <cstring>

#include "backend/registry.hpp"
#include "core/element_type.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {

void Storage::defer(NodePtr recipe, Backend& backend) {
  recipe_ = std::move(recipe);
  backend_ = &backend;
}

NodePtr Storage::recipe() const {
  const std::scoped_lock lock(mutex_);
  return recipe_;
}

Handle Storage::read_on_device() {
  const std::scoped_lock lock(mutex_);
  materialise();
  if (writable != nullptr && !backend_->is_host()) {
    backend_->upload({buffer_.handle()}, mirror_.handle(), mirror_.bytes());
    if (exposure_ != Exposure::writing) writable = nullptr;
  }
  return buffer_.handle();
}

void* Storage::fetch(bool for_writing) {
  const std::scoped_lock lock(mutex_);
  return fetch_locked(for_writing);
}

void* Storage::expose(bool for_writing) {
  const std::scoped_lock lock(mutex_);
  void* elements = fetch_locked(for_writing);
  exposure_ = std::max(exposure_, for_writing ? Exposure::writing : Exposure::reading);
  return elements;
}

void Storage::read_bytes(void* target, std::size_t offset, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  materialise();
  if (void* elements = readable) {
    std::memmove(target, Address{elements, offset}.pointer(), bytes);
  } else {
    backend_->download(target, {buffer_.handle(), offset}, bytes);
  }
}

void Storage::write_bytes(std::size_t offset, const void* source, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  materialise();
  if (writable == nullptr) backend_->upload({buffer_.handle(), offset}, source, bytes);
  if (void* elements = readable) std::memcpy(Address{elements, offset}.pointer(), source, bytes);
}

void Storage::replace_buffer(Buffer fresh) {
  if (fresh.bytes() != buffer_.bytes()) exposure_ = Exposure::none;
  if (fresh.bytes() != mirror_.bytes() || fresh.backend()->is_host()) mirror_ = Buffer();
  buffer_ = std::move(fresh);
  backend_ = buffer_.backend();
}

void Storage::after_device_write() {
  recipe_ = nullptr;
  readable.store(nullptr, std::memory_order_relaxed);
  writable.store(nullptr, std::memory_order_relaxed);
  if (exposure_ != Exposure::none) fetch(exposure_ == Exposure::writing);
}

void Storage::materialise() {
  if (!recipe_) return;
  Buffer fresh(*backend_, recipe_->count * size_of(recipe_->type));
  evaluate(*recipe_, *backend_, fresh.handle());
  buffer_ = std::move(fresh);
  recipe_ = nullptr;
}

void* Storage::fetch_locked(bool for_writing) {
  materialise();
  if (readable == nullptr) {
    if (backend_->is_host()) {
      readable = buffer_.handle();
    } else {
      if (mirror_.handle() == nullptr) mirror_ = Buffer(host_backend(), buffer_.bytes());
      backend_->download(mirror_.handle(), {buffer_.handle()}, buffer_.bytes());
      readable = mirror_.handle();
    }
  }
  if (for_writing) writable = readable.load();
  return readable;
}

}  // namespace tatu::detail
