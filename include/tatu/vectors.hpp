#pragma once

#include <utility>

#include "tatu/mat.hpp"

namespace tatu::detail {

/// What `Col` and `Row` share. `Self` is the one that derives from it.
template <class T, class Self, Form layout>
class Vector : public Mat<T>, public VectorViews<Self, T, layout> {
  using Views = VectorViews<Self, T, layout>;

 public:
  template <uword length>
  using fixed = Fixed<Self, layout == Form::column ? length : 1, layout == Form::row ? length : 1, 1>;
  TATU_VECTOR_MEMBERS(Views, Mat<T>)

  Vector() noexcept : Mat<T>(layout) {}
  explicit Vector(uword length) : Vector(length, fill::zeros) {}
  explicit Vector(uword row_count, uword col_count) : Vector(row_count, col_count, fill::zeros) {}
  explicit Vector(SizeMat size) : Vector(size, fill::zeros) {}
  template <class Tag>
  Vector(uword length, const fill::fill_class<Tag>& form) : Vector() {
    this->generate(this->vector_shape(length), form.tag.template generator<T>());
  }
  template <class Tag>
  Vector(uword row_count, uword col_count, const fill::fill_class<Tag>& form)
      : Vector(SizeMat(row_count, col_count), form) {}
  template <class Tag>
  Vector(SizeMat size, const fill::fill_class<Tag>& form) : Vector() {
    this->generate(size, form.tag.template generator<T>());
  }
  /// Templates, so that `vec v(0, 1)` is not taken for a null pointer.
  template <class Element, class = std::enable_if_t<std::is_same_v<Element, T>>>
  Vector(const Element* elements, uword length) : Vector() {
    this->write_all(this->vector_shape(length), elements);
  }
#ifdef TATU_REFUSES_BARE_POINTERS
  template <class Element, class = std::enable_if_t<std::is_same_v<Element, T>>>
  Vector(Element*, uword) = delete;  // Use wrap_cuda, or a pointer to const.
#endif
  Vector(T* elements, uword length, bool copy, bool strict = false) : Vector() {
    this->use_memory(this->vector_shape(length), elements, copy, strict);
  }
  Vector(const std::vector<T>& elements) : Vector() { Mat<T>::operator=(elements); }
  Vector(std::initializer_list<T> elements) : Vector() { Mat<T>::operator=(elements); }
  template <class Char, class = std::enable_if_t<std::is_same_v<Char, char>>>
  Vector(const Char* text) : Vector() {
    this->parse(text);
  }
  Vector(const std::string& text) : Vector() { this->parse(text); }
  /// From any operand but its own type.
  template <class A, class = IfHolds<A, T,
                                     std::enable_if_t<!std::is_same_v<std::decay_t<A>, Self> &&
                                                      !std::is_same_v<std::decay_t<A>, Vector>>>>
  Vector(A&& operand) : Vector() {  // NOLINT(bugprone-forwarding-reference-overload)
    Mat<T>::operator=(std::forward<A>(operand));
  }
  template <class A, class B,
            class = std::enable_if_t<std::is_constructible_v<Mat<T>, const A&, const B&>, ElemOf<A>>>
  explicit Vector(const A& real, const B& imag) : Vector(Mat<T>(real, imag)) {}
  template <class X, IfForeign<X, T, false>* = nullptr>
  Vector(const X& foreign) : Vector(Foreign<X>::template to<Mat<T>>(foreign)) {}
  Vector(AliasOf view) : Vector() { this->alias(std::move(view.elements)); }
  Vector(const Vector& other) : Vector() { this->assign(other.expression()); }
  Vector(Vector&& other) noexcept : Vector() { this->steal(other); }
  ~Vector() = default;

  Vector& operator=(const Vector& other) = default;
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): as for Mat.
  Vector& operator=(Vector&& other) = default;

  [[nodiscard]] Self to(std::string_view device_name) const { return Self(Mat<T>::to(device_name)); }
};

}  // namespace tatu::detail

namespace TATU_HOME {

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
  };

/// A matrix with one column.
TATU_VECTOR_CLASS(Col, detail::Form::column)
/// A matrix with one row.
TATU_VECTOR_CLASS(Row, detail::Form::row)
#undef TATU_VECTOR_CLASS

}  // namespace TATU_HOME

namespace tatu {

template <class T>
TATU_SIZE_OF(SizeMat, Col<T>)
template <class T>
TATU_SIZE_OF(SizeMat, Row<T>)

}  // namespace tatu
