#pragma once

#include <utility>

#include "tatu/mat.hpp"

namespace tatu {
namespace detail {

/// What `Col` and `Row` share. `Self` is the one that derives from it.
template <class T, class Self, Layout layout>
class Vector : public Mat<T> {
 public:
  static constexpr bool is_col = layout == Layout::column;
  static constexpr bool is_row = layout == Layout::row;

  Vector() noexcept : Mat<T>(layout) {}
  explicit Vector(uword length) : Vector(length, fill::zeros) {}
  explicit Vector(uword rows, uword cols) : Vector(rows, cols, fill::zeros) {}
  explicit Vector(SizeMat size) : Vector(size, fill::zeros) {}
  template <class Tag>
  Vector(uword length, const fill::fill_class<Tag>& form) : Vector() {
    this->generate(this->vector_size(length), form.tag.template generator<T>());
  }
  template <class Tag>
  Vector(uword rows, uword cols, const fill::fill_class<Tag>& form) : Vector(SizeMat(rows, cols), form) {}
  template <class Tag>
  Vector(SizeMat size, const fill::fill_class<Tag>& form) : Vector() {
    this->generate(size, form.tag.template generator<T>());
  }
  /// A template, so that `vec v(0, 1)` is not taken for a null pointer.
  template <class Element, class = std::enable_if_t<std::is_same_v<Element, T>>>
  Vector(const Element* elements, uword length) : Vector() {
    this->write_all(this->vector_size(length), elements);
  }
  Vector(const std::vector<T>& elements) : Vector() { Mat<T>::operator=(elements); }
  Vector(std::initializer_list<T> elements) : Vector() { Mat<T>::operator=(elements); }
  template <class Char, class = std::enable_if_t<std::is_same_v<Char, char>>>
  Vector(const Char* text) : Vector() {
    this->parse(text);
  }
  Vector(const std::string& text) : Vector() { this->parse(text); }
  Vector(const Mat<T>& other) : Vector() { this->copy(other); }
  Vector(Mat<T>&& other) : Vector() { this->take(other); }
  Vector(const Vector& other) : Vector() { this->copy(other); }
  Vector(Vector&& other) noexcept : Vector() { this->steal(other); }
  ~Vector() = default;

  Vector& operator=(const Vector& other) = default;
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): as for Mat.
  Vector& operator=(Vector&& other) = default;

  [[nodiscard]] Self to(std::string_view device_name) const { return Self(Mat<T>::to(device_name)); }
};

}  // namespace detail

// The members that an inheriting class does not get from `using`.
#define TATU_VECTOR_CLASS(Name, layout)                                                      \
  template <class T>                                                                         \
  class Name : public detail::Vector<T, Name<T>, layout> {                                   \
   public:                                                                                   \
    using detail::Vector<T, Name, layout>::Vector;                                           \
    Name() noexcept = default;                                                               \
    Name(detail::Deferred<Name>&& generated) { this->take(generated); }                      \
    template <class Source, class = std::enable_if_t<std::is_assignable_v<Mat<T>&, Source>>> \
    Name& operator=(Source&& source) {                                                       \
      Mat<T>::operator=(std::forward<Source>(source));                                       \
      return *this;                                                                          \
    }                                                                                        \
    Name& operator=(std::initializer_list<T> elements) {                                     \
      Mat<T>::operator=(elements);                                                           \
      return *this;                                                                          \
    }                                                                                        \
  }

/// A matrix with one column.
TATU_VECTOR_CLASS(Col, detail::Layout::column);
/// A matrix with one row.
TATU_VECTOR_CLASS(Row, detail::Layout::row);
#undef TATU_VECTOR_CLASS

}  // namespace tatu
