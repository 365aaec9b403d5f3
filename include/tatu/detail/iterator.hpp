#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "tatu/detail/matrix.hpp"

namespace tatu::detail {

/// A pointer into a matrix's host elements that keeps them current, so that a loop may use the matrix on its
/// device as it goes. `T` is const for a const matrix.
template <class T>
class Iterator {
  template <class N>
  using IfInteger = std::enable_if_t<std::is_integral_v<N>, Iterator>;

 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  Iterator() = default;
  Iterator(const Matrix* owner, T* place) : owner_(owner), place_(place) {}
  template <class Mutable, class = std::enable_if_t<std::is_same_v<const Mutable, T>>>
  Iterator(const Iterator<Mutable>& other) : owner_(other.owner_), place_(other.place_) {}

  /// Comparisons and differences go through this too.
  operator T*() const { return place_; }
  T& operator*() const { return *keep_current().place_; }
  T* operator->() const { return &**this; }
  template <class N, class = IfInteger<N>>
  T& operator[](N n) const {
    return *(*this + n);
  }

  // A step also says that the last reference may have been written through.
  Iterator& operator++() { return keep_current(), ++place_, *this; }
  Iterator& operator--() { return keep_current(), --place_, *this; }
  Iterator operator++(int) { return ++*this - 1; }
  Iterator operator--(int) { return --*this + 1; }
  Iterator& operator+=(difference_type n) { return place_ += n, *this; }
  Iterator& operator-=(difference_type n) { return place_ -= n, *this; }
  template <class N>
  friend IfInteger<N> operator+(Iterator it, N n) {
    return it += static_cast<difference_type>(n);
  }
  template <class N>
  friend IfInteger<N> operator+(N n, Iterator it) {
    return it + n;
  }
  template <class N>
  friend IfInteger<N> operator-(Iterator it, N n) {
    return it -= static_cast<difference_type>(n);
  }

 private:
  friend class Iterator<const T>;

  const Iterator& keep_current() const {
    owner_->keep_current(!std::is_const_v<T>);
    return *this;
  }

  const Matrix* owner_ = nullptr;
  T* place_ = nullptr;
};

}  // namespace tatu::detail
