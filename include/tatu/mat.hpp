#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

#include "tatu/detail/dense.hpp"
#include "tatu/views.hpp"

namespace TATU_HOME {

/// A dense column-major matrix on one device.
template <class T>
class Mat : public detail::Dense<Mat<T>, T, detail::Form::matrix>, public detail::MatrixViews<Mat<T>, T> {
  using Base = detail::Dense<Mat, T, detail::Form::matrix>;
  using Rows = std::initializer_list<std::initializer_list<T>>;
  // Any operand that holds T and is not a Mat, for which there are cheaper ways.
  template <class A>
  using IfOther = detail::IfHolds<A, T, std::enable_if_t<!std::is_base_of_v<Mat, std::decay_t<A>>>>;
  template <class Char>
  using IfChar = std::enable_if_t<std::is_same_v<Char, char>>;

 public:
  template <uword rows, uword cols>
  using fixed = detail::Fixed<Mat, rows, cols, 1>;
  using col_iterator = typename Base::iterator;
  using const_col_iterator = typename Base::const_iterator;
  using row_iterator = detail::ViewIterator<T>;
  using const_row_iterator = detail::ViewIterator<const T>;
  /// These go column by column, and have `row()` and `col()`.
  using row_col_iterator = detail::ViewIterator<T>;
  using const_row_col_iterator = detail::ViewIterator<const T>;

  Mat() noexcept = default;
  explicit Mat(uword rows, uword cols) : Mat(rows, cols, fill::zeros) {}
  explicit Mat(SizeMat size) : Mat(size, fill::zeros) {}
  template <class Tag>
  Mat(uword rows, uword cols, const fill::fill_class<Tag>& form) : Mat(SizeMat(rows, cols), form) {}
  template <class Tag>
  Mat(SizeMat size, const fill::fill_class<Tag>& form) {
    this->generate(size, form.tag.template generator<T>());
  }
  /// Copies column-major elements from the host.
  Mat(const T* elements, uword rows, uword cols) { this->write_all({rows, cols}, elements); }
  /// Unless `copy`, works in that memory: with `strict` for good, and otherwise until its size changes.
  Mat(T* elements, uword rows, uword cols, bool copy, bool strict = false) {
    this->use_memory({rows, cols}, elements, copy, strict);
  }
#ifdef TATU_REFUSES_BARE_POINTERS
  Mat(T*, uword, uword) = delete;  // Use wrap_cuda, or a pointer to const.
#endif
  Mat(const std::vector<T>& elements) { *this = elements; }
  Mat(std::initializer_list<T> elements) { *this = elements; }
  Mat(Rows rows) { *this = rows; }
  /// Reads text such as "1 2; 3 4". A template, so that 0 is not taken for a null pointer.
  template <class Char, class = IfChar<Char>>
  Mat(const Char* text) {
    this->parse(text);
  }
  Mat(const std::string& text) { this->parse(text); }
  Mat(const Mat& other) : Base() { this->assign(other.expression()); }
  Mat(Mat&& other) noexcept : Base() { this->steal(other); }
  template <class M, class = std::enable_if_t<std::is_base_of_v<Mat, M>>>
  Mat(detail::Deferred<M>&& generated) {
    this->take(generated);
  }
  template <class A, class = IfOther<A>>
  Mat(A&& operand) {  // NOLINT(bugprone-forwarding-reference-overload)
    *this = std::forward<A>(operand);
  }
  template <class X, detail::IfForeign<X, T, false>* = nullptr>
  Mat(const X& foreign) : Mat(detail::Foreign<X>::template to<Mat>(foreign)) {}
  /// A complex matrix from its parts.
  template <class A, class B, class = std::enable_if_t<std::is_same_v<std::complex<detail::ElemOf<A>>, T>>,
            class = detail::IfHolds<B, detail::ElemOf<A>>>
  explicit Mat(const A& real, const B& imag) {
    this->assign(detail::graph::map(detail::Function::complex, real.expression(), imag.expression()));
  }
  ~Mat() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): overlap is the planner's business.
  Mat& operator=(const Mat& other) { return this->replaced(other.expression()); }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): the target may be a vector of another shape.
  Mat& operator=(Mat&& other) {
    this->take(other);
    return *this;
  }
  template <class A, class = IfOther<A>>
  Mat& operator=(A&& operand) {
    if constexpr (detail::form_of<A> == detail::Form::cube) {
      this->assign_cube(detail::node(std::forward<A>(operand)));
    } else {
      this->assign(detail::node(std::forward<A>(operand)));
    }
    return *this;
  }
  /// Makes a 1x1 matrix.
  Mat& operator=(const T& value) { return this->filled({1, 1}, detail::Generator::constant(value)); }
  template <class Char, class = IfChar<Char>>
  Mat& operator=(const Char* text) {
    this->parse(text);
    return *this;
  }
  Mat& operator=(const std::string& text) { return *this = text.c_str(); }
  Mat& operator=(const std::vector<T>& elements) {
    this->write_all(this->vector_shape(elements.size()), elements.data());
    return *this;
  }
  Mat& operator=(std::initializer_list<T> elements) {
    this->write_all(elements.size() == 0 ? detail::Shape{} : this->list_shape(elements.size()),
                    elements.begin());
    return *this;
  }
  /// Short rows are padded with zeros.
  Mat& operator=(Rows rows) {
    std::size_t cols = 0;
    for (const auto& row : rows) cols = row.size() > cols ? row.size() : cols;
    std::vector<T> elements(rows.size() * cols);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto& row = rows.begin()[i];
      for (std::size_t j = 0; j < row.size(); ++j) elements[i + j * rows.size()] = row.begin()[j];
    }
    this->write_all({rows.size(), cols}, elements.data());
    return *this;
  }

  // Those that take a size also take a length, or rows and columns.
#define TATU_SIZED_MEMBER(name)                                                 \
  using Base::name;                                                             \
  Mat& name(uword length) { return name(SizeMat(this->vector_shape(length))); } \
  Mat& name(uword rows, uword cols) { return name(SizeMat(rows, cols)); }
#define TATU_DRAWING_MEMBER(name, Default)                           \
  using Base::name;                                                  \
  template <class... Options, class = detail::IfOptions<Options...>> \
  Mat& name(uword length, Options&&... options) {                    \
    return name(SizeMat(this->vector_shape(length)), options...);    \
  }                                                                  \
  template <class... Options, class = detail::IfOptions<Options...>> \
  Mat& name(uword rows, uword cols, Options&&... options) {          \
    return name(SizeMat(rows, cols), options...);                    \
  }
  TATU_SIZED_MEMBER(set_size)
  TATU_SIZED_MEMBER(reshape)
  TATU_SIZED_MEMBER(resize)
  TATU_SIZED_MEMBER(zeros)
  TATU_SIZED_MEMBER(ones)
  TATU_SIZED_MEMBER(eye)
  TATU_DRAWS(TATU_DRAWING_MEMBER)
#undef TATU_DRAWING_MEMBER
#undef TATU_SIZED_MEMBER

  using Base::operator(), Base::at, Base::get, Base::set, Base::in_range,
      detail::MatrixViews<Mat, T>::operator();
#define TATU_MAT_ACCESS(qualifier, RowIterator)                                                              \
  qualifier T& operator()(uword row, uword col) qualifier { return at(this->checked_index(row, col)); }      \
  [[nodiscard]] qualifier T& at(uword row, uword col) qualifier { return at(this->index_of(row, col)); }     \
  [[nodiscard]] qualifier T* colptr(uword col) qualifier { return this->memptr() + this->index_of(0, col); } \
  [[nodiscard]] auto begin_col(uword col) qualifier { return this->begin() + column_start(col); }            \
  [[nodiscard]] auto end_col(uword col) qualifier { return begin_col(col) + this->n_rows; }                  \
  [[nodiscard]] RowIterator begin_row(uword row = 0) qualifier { return {by_rows(), row_start(row)}; }       \
  [[nodiscard]] RowIterator end_row(uword row) qualifier {                                                   \
    return {by_rows(), row_start(row) + this->n_cols};                                                       \
  }                                                                                                          \
  [[nodiscard]] RowIterator begin_row_col() qualifier { return {by_columns(), 0}; }                          \
  [[nodiscard]] RowIterator end_row_col() qualifier { return {by_columns(), this->n_elem}; }                 \
  [[nodiscard]] RowIterator end_row() qualifier { return {by_rows(), this->n_elem}; }
  TATU_MAT_ACCESS(, row_iterator)
  TATU_MAT_ACCESS(const, const_row_iterator)
#undef TATU_MAT_ACCESS
  [[nodiscard]] T get(uword row, uword col) const { return get(this->checked_index(row, col)); }
  void set(uword row, uword col, const T& value) { set(this->checked_index(row, col), value); }

  [[nodiscard]] bool in_range(uword row, uword col) const { return row < this->n_rows && col < this->n_cols; }
  [[nodiscard]] bool in_range(uword row, uword col, SizeMat size) const {
    return in_range(row, col) && size.n_rows <= this->n_rows - row && size.n_cols <= this->n_cols - col;
  }
  [[nodiscard]] bool in_range(const span& i) const { return i.fits(this->n_elem); }
  [[nodiscard]] bool in_range(const span& i, const span& j) const {
    return i.fits(this->n_rows) && j.fits(this->n_cols);
  }
  [[nodiscard]] bool in_range(const span& i, uword col) const { return in_range(i, span(col)); }
  [[nodiscard]] bool in_range(uword row, const span& j) const { return in_range(span(row), j); }

  /// Lengthens a column or a row. An empty matrix becomes a column.
  void push_back(T value) { this->append(&value); }

 protected:
  explicit Mat(detail::Form layout) noexcept : Base(layout) {}

 private:
  friend class Cube<T>;

  // An iterator walks a view.
  [[nodiscard]] detail::Expression by_columns() const { return this->cols(span::all).expression(); }
  [[nodiscard]] detail::Expression by_rows() const {
    return detail::graph::transpose(this->expression(), false);
  }

  [[nodiscard]] uword column_start(uword col) const {
    if (col >= this->n_cols) detail::out_of_bounds("Mat::begin_col()");
    return col * this->n_rows;
  }
  [[nodiscard]] uword row_start(uword row) const {
    if (row >= this->n_rows && row != 0) detail::out_of_bounds("Mat::begin_row()");
    return row * this->n_cols;
  }
};

}  // namespace TATU_HOME

namespace tatu {

template <class T>
TATU_SIZE_OF(SizeMat, Mat<T>)

template <class T>
void swap(Mat<T>& a, Mat<T>& b) {
  a.swap(b);
}

}  // namespace tatu
