#include "tatu/detail/matrix.hpp"

#include <cstddef>
#include <limits>
#include <sstream>
#include <stdexcept>

#include "backend/registry.hpp"
#include "core/element_type.hpp"
#include "expr/generators.hpp"
#include "matrix/storage.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

template <class Error>
[[noreturn]] void reject_size(SizeMat size, const char* reason) {
  std::ostringstream message;
  message << "Mat::init(): requested size " << reason << ": " << size;
  throw Error(message.str());
}

std::size_t bytes_of(SizeMat size, ElementType type) { return size.n_rows * size.n_cols * size_of(type); }

Backend& backend_of(const HostPointers* host) {
  Backend* backend = host == nullptr ? nullptr : static_cast<const Storage*>(host)->backend();
  return backend != nullptr ? *backend : current_backend();
}

// Copies straight where one end is the host, and through it otherwise.
void transfer(Storage& source, Backend& backend, Handle target, std::size_t bytes) {
  if (source.backend() == &backend) {
    backend.copy({target}, {source.read_on_device()}, bytes);
  } else if (backend.is_host()) {
    source.read_bytes(target, 0, bytes);
  } else if (source.backend()->is_host()) {
    backend.upload({target}, source.read_on_device(), bytes);
  } else {
    const Buffer staging(host_backend(), bytes);
    source.read_bytes(staging.handle(), 0, bytes);
    backend.upload({target}, staging.handle(), bytes);
  }
}

}  // namespace

Matrix::~Matrix() = default;

Device Matrix::device() const { return backend_of(host_.get()).device(); }

void Matrix::reset() noexcept {
  host_ = nullptr;
  set_dimensions(empty_size());
}

SizeMat Matrix::checked(SizeMat size) const {
  if (size == SizeMat(0, 0)) return empty_size();
  if (type_.layout == Layout::column && size.n_cols != 1) {
    reject_size<std::logic_error>(size, "is not compatible with column vector layout");
  }
  if (type_.layout == Layout::row && size.n_rows != 1) {
    reject_size<std::logic_error>(size, "is not compatible with row vector layout");
  }
  // A negative size arrives as a huge one, and is refused even beside a 0.
  constexpr uword limit = std::numeric_limits<std::ptrdiff_t>::max();
  uword count = 0;
  if (size.n_rows > limit || size.n_cols > limit ||
      __builtin_mul_overflow(size.n_rows, size.n_cols, &count) || count > limit / size_of(type_.element)) {
    reject_size<std::length_error>(size, "is too large");
  }
  return size;
}

void Matrix::generate(SizeMat size, const Generator& generator) {
  size = checked(size);
  if (generator.kind != Generator::Kind::none || size.n_rows * size.n_cols != count_) {
    Backend& backend = backend_of(host_.get());
    // Memory comes first: a draw must not take its positions and then find none.
    ensure_storage().overwrite(backend, bytes_of(size, type_.element), [&](Handle target) {
      if (const NodePtr node = generator_node(generator, type_.element, size, backend)) {
        evaluate(*node, backend, target);
      }
    });
  }
  set_dimensions(size);
}

void Matrix::defer(SizeMat size, const Generator& generator) {
  size = checked(size);
  Backend& backend = current_backend();
  Storage& target = ensure_storage();
  target.defer(generator_node(generator, type_.element, size, backend), backend);
  set_dimensions(size);
}

void Matrix::copy(const Matrix& source) {
  if (source.host_) return copy_to(source, backend_of(source.host_.get()));
  const SizeMat size = checked(source.size_);
  reset();
  set_dimensions(size);
}

void Matrix::copy_to(const Matrix& source, std::string_view device_name) {
  copy_to(source, backend_named(device_name));
}

void Matrix::copy_to(const Matrix& source, Backend& backend) {
  if (&source == this) return;
  const SizeMat size = checked(source.size_);
  const std::size_t bytes = bytes_of(size, type_.element);
  ensure_storage().overwrite(backend, bytes, [&](Handle target) {
    if (bytes != 0) transfer(source.storage(), backend, target, bytes);
  });
  set_dimensions(size);
}

void Matrix::take(Matrix& source) {
  if (&source == this) return;
  const SizeMat size = checked(source.size_);
  if (const NodePtr recipe = source.host_ ? source.storage().recipe() : nullptr) {
    Backend& backend = backend_of(source.host_.get());
    ensure_storage().overwrite(backend, bytes_of(size, type_.element),
                               [&](Handle target) { evaluate(*recipe, backend, target); });
  } else {
    host_ = std::move(source.host_);
  }
  set_dimensions(size);
  source.reset();
}

void Matrix::steal(Matrix& source) noexcept {
  host_ = std::move(source.host_);
  set_dimensions(source.size_);
  source.reset();
}

void Matrix::exchange(Matrix& other) {
  const SizeMat for_this = checked(other.size_);
  other.set_dimensions(other.checked(size_));
  set_dimensions(for_this);
  host_.swap(other.host_);
}

void Matrix::write_all(SizeMat size, const void* elements) {
  size = checked(size);
  const std::size_t bytes = bytes_of(size, type_.element);
  if (bytes != 0 && elements == nullptr) throw std::invalid_argument("Mat: the source is a null pointer");
  Backend& backend = backend_of(host_.get());
  ensure_storage().overwrite(backend, bytes, [&](Handle target) {
    if (bytes != 0) backend.upload({target}, elements, bytes);
  });
  set_dimensions(size);
}

void Matrix::read_all(void* elements) const {
  if (empty()) return;
  if (elements == nullptr) throw std::invalid_argument("Mat: the target is a null pointer");
  storage().read_bytes(elements, 0, bytes_of(size_, type_.element));
}

void Matrix::write_element(uword index, Bits value) {
  storage().write_bytes(index * size_of(type_.element), &value, size_of(type_.element));
}

Bits Matrix::read_element(uword index) const {
  Bits value = 0;
  storage().read_bytes(&value, index * size_of(type_.element), size_of(type_.element));
  return value;
}

void* Matrix::expose(bool for_writing) const { return empty() ? nullptr : storage().expose(for_writing); }

void Matrix::throw_out_of_bounds() { throw std::out_of_range("Mat::operator(): index out of bounds"); }

void* Matrix::fetch(bool for_writing) const { return storage().fetch(for_writing); }

Storage& Matrix::storage() const { return static_cast<Storage&>(*host_); }

Storage& Matrix::ensure_storage() {
  if (!host_) host_ = std::make_shared<Storage>();
  return storage();
}

void Matrix::set_dimensions(SizeMat size) noexcept {
  size_ = size;
  count_ = size.n_rows * size.n_cols;
}

}  // namespace tatu::detail
