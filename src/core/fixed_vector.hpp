#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace tatu::detail {

/// Thrown by a full `FixedVector`.
struct CapacityExceeded {};

/// A vector on the stack, which costs nothing to construct. Small statements cannot afford an allocation.
template <class T, std::size_t capacity>
class FixedVector {
  static_assert(std::is_trivially_copyable_v<T> && std::is_trivially_destructible_v<T>);

 public:
  FixedVector() {}  // NOLINT(modernize-use-equals-default): that would zero the items.
  FixedVector(const FixedVector& other) : size_(other.size_) {
    std::copy(other.begin(), other.end(), items_);
  }
  FixedVector& operator=(const FixedVector&) = delete;

  /// Returns the item's index.
  std::size_t add(const T& item) {
    if (size_ == capacity) throw CapacityExceeded();
    items_[size_] = item;
    return size_++;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] const T& back() const { return items_[size_ - 1]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }

 private:
  std::size_t size_ = 0;
  union {
    T items_[capacity];
  };
};

}  // namespace tatu::detail
