#pragma once

#include <map>
#include <mutex>

#include "tatu/vectors.hpp"

namespace TATU_HOME {

/// Matrices of one size, called slices, one after another in one block of memory.
template <class T>
class Cube : public detail::Dense<Cube<T>, T, detail::Form::cube>, public detail::CubeViews<Cube<T>, T> {
  using Base = detail::Dense<Cube, T, detail::Form::cube>;
  using Views = detail::CubeViews<Cube, T>;
  template <class A>
  using IfOther =
      detail::IfCube<A, detail::IfHolds<A, T, std::enable_if_t<!std::is_base_of_v<Cube, std::decay_t<A>>>>>;

 public:
  template <uword rows, uword cols, uword slices>
  using fixed = detail::Fixed<Cube, rows, cols, slices>;
  using slice_iterator = typename Base::iterator;
  using const_slice_iterator = typename Base::const_iterator;

  const uword& n_slices = this->shape().slices;
  const uword& n_elem_slice = this->slice_count();

  Cube() noexcept = default;
  explicit Cube(uword rows, uword cols, uword slices) : Cube(rows, cols, slices, fill::zeros) {}
  explicit Cube(SizeCube size) : Cube(size, fill::zeros) {}
  template <class Tag>
  Cube(uword rows, uword cols, uword slices, const fill::fill_class<Tag>& form)
      : Cube(SizeCube(rows, cols, slices), form) {}
  template <class Tag>
  Cube(SizeCube size, const fill::fill_class<Tag>& form) {
    this->generate(size, form.tag.template generator<T>());
  }
  Cube(const T* elements, uword rows, uword cols, uword slices) {
    this->write_all({rows, cols, slices}, elements);
  }
#ifdef TATU_REFUSES_BARE_POINTERS
  Cube(T*, uword, uword, uword) = delete;  // Use wrap_cuda, or a pointer to const.
#endif
  Cube(T* elements, uword rows, uword cols, uword slices, bool copy, bool strict = false) {
    this->use_memory({rows, cols, slices}, elements, copy, strict);
  }
  Cube(const Cube& other) : Base() { this->assign(other.expression()); }
  Cube(Cube&& other) noexcept : Base() { this->steal(other); }
  Cube(detail::Deferred<Cube>&& generated) { this->take(generated); }
  template <class A, class = IfOther<A>>
  Cube(A&& operand) {  // NOLINT(bugprone-forwarding-reference-overload)
    this->assign(detail::node(std::forward<A>(operand)));
  }
  template <class X, detail::IfForeign<X, T, true>* = nullptr>
  Cube(const X& foreign) : Cube(detail::Foreign<X>::template to<Cube>(foreign)) {}
  /// A complex cube from its parts.
  template <class A, class B, class = std::enable_if_t<std::is_same_v<std::complex<detail::ElemOf<A>>, T>>,
            class = detail::IfHolds<B, detail::ElemOf<A>>>
  explicit Cube(const A& real, const B& imag) {
    this->assign(detail::graph::map(detail::Function::complex, real.expression(), imag.expression()));
  }
  ~Cube() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): overlap is the planner's business.
  Cube& operator=(const Cube& other) { return this->replaced(other.expression()); }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): the target's size may be fixed.
  Cube& operator=(Cube&& other) {
    this->take(other);
    return *this;
  }
  template <class A, class = IfOther<A>>
  Cube& operator=(A&& operand) {
    return this->replaced(detail::node(std::forward<A>(operand)));
  }
  Cube& operator=(const T& value) { return this->filled({1, 1, 1}, detail::Generator::constant(value)); }

#define TATU_SIZED_MEMBER(name)                                                  \
  using Base::name;                                                              \
  template <class... Parameters>                                                 \
  Cube& name(uword rows, uword cols, uword slices, Parameters&&... parameters) { \
    return name(SizeCube(rows, cols, slices), parameters...);                    \
  }
  TATU_SIZED_MEMBER(set_size)
  TATU_SIZED_MEMBER(reshape)
  TATU_SIZED_MEMBER(resize)
  TATU_SIZED_MEMBER(zeros)
  TATU_SIZED_MEMBER(ones)
#define TATU_DRAWING_MEMBER(name, Default) TATU_SIZED_MEMBER(name)
  TATU_DRAWS(TATU_DRAWING_MEMBER)
#undef TATU_DRAWING_MEMBER
#undef TATU_SIZED_MEMBER
  TATU_INSERT_AND_SHED(slice, slices, 2)

  /// A matrix of fixed size that shares the cube's memory. It lasts until the cube's size changes.
  Mat<T>& slice(uword index) { return slice_at(index); }
  [[nodiscard]] const Mat<T>& slice(uword index) const { return slice_at(index); }

  using Base::operator(), Base::at, Base::get, Base::set, Base::in_range, Views::operator(),
      Views::each_slice;
#define TATU_CUBE_ACCESS(qualifier)                                                               \
  qualifier T& operator()(uword row, uword col, uword k) qualifier {                              \
    return at(this->checked_index(row, col, k));                                                  \
  }                                                                                               \
  [[nodiscard]] qualifier T& at(uword row, uword col, uword k) qualifier {                        \
    return at(this->index_of(row, col, k));                                                       \
  }                                                                                               \
  [[nodiscard]] qualifier T* slice_memptr(uword k) qualifier { return slice_colptr(k, 0); }       \
  [[nodiscard]] qualifier T* slice_colptr(uword k, uword col) qualifier {                         \
    return this->memptr() + this->index_of(0, col, k);                                            \
  }                                                                                               \
  [[nodiscard]] auto begin_slice(uword k) qualifier { return slice(k).begin(); }                  \
  [[nodiscard]] auto end_slice(uword k) qualifier { return slice(k).end(); }                      \
  template <class Visit, class = std::enable_if_t<std::is_invocable_v<Visit, qualifier Mat<T>&>>> \
  qualifier Cube& each_slice(Visit visit, bool /*in_parallel*/ = false) qualifier {               \
    for (uword k = 0; k < n_slices; ++k) visit(slice(k));                                         \
    return *this;                                                                                 \
  }
  TATU_CUBE_ACCESS()
  TATU_CUBE_ACCESS(const)
#undef TATU_CUBE_ACCESS
  [[nodiscard]] T get(uword row, uword col, uword k) const { return get(this->checked_index(row, col, k)); }
  void set(uword row, uword col, uword k, const T& value) { set(this->checked_index(row, col, k), value); }
  [[nodiscard]] bool in_range(uword row, uword col, uword k) const {
    return row < this->n_rows && col < this->n_cols && k < n_slices;
  }

  [[nodiscard]] bool in_range(uword row, uword col, uword k, SizeCube size) const {
    return in_range(row, col, k) && size.n_rows <= this->n_rows - row && size.n_cols <= this->n_cols - col &&
           size.n_slices <= n_slices - k;
  }
  [[nodiscard]] bool in_range(const span& i, const span& j, const span& k) const {
    return i.fits(this->n_rows) && j.fits(this->n_cols) && k.fits(n_slices);
  }

 private:
  Mat<T>& slice_at(uword index) const {
    if (index >= n_slices) detail::out_of_bounds("Cube::slice()");
    const std::lock_guard<std::mutex> lock(mutex_);
    Mat<T>& matrix = slices_[index];
    if (!matrix.is_alias_into(*this)) matrix.alias(this->slices(index, index).expression());
    return matrix;
  }

  mutable std::mutex mutex_;
  mutable std::map<uword, Mat<T>> slices_;  // Made on first use.
};

}  // namespace TATU_HOME

namespace tatu {

template <class T>
TATU_SIZE_OF(SizeCube, Cube<T>)

template <class T>
void swap(Cube<T>& a, Cube<T>& b) {
  a.swap(b);
}

}  // namespace tatu
