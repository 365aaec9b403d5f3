#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "tatu/detail/matrix.hpp"
#include "tatu/fill.hpp"

namespace tatu {

namespace detail {
template <class M>
class Deferred;
}

/// A dense column-major matrix on one device.
template <class T>
class Mat : public detail::Matrix {
  using Generator = detail::Generator;
  using Kind = Generator::Kind;
  using Rows = std::initializer_list<std::initializer_list<T>>;

 public:
  using elem_type = T;
  using pod_type = T;
  using value_type = T;
  using size_type = uword;
  using iterator = T*;
  using const_iterator = const T*;

  static constexpr bool is_col = false;
  static constexpr bool is_row = false;

  Mat() noexcept : Mat(detail::Layout::matrix) {}
  explicit Mat(uword rows, uword cols) : Mat(rows, cols, fill::zeros) {}
  explicit Mat(SizeMat size) : Mat(size, fill::zeros) {}
  template <class Tag>
  Mat(uword rows, uword cols, const fill::fill_class<Tag>& form) : Mat(SizeMat(rows, cols), form) {}
  template <class Tag>
  Mat(SizeMat size, const fill::fill_class<Tag>& form) : Mat() {
    generate(size, form.tag.template generator<T>());
  }
  /// Copies column-major elements from the host.
  Mat(const T* elements, uword rows, uword cols) : Mat() { write_all(SizeMat(rows, cols), elements); }
  Mat(const std::vector<T>& elements) : Mat() { *this = elements; }
  Mat(std::initializer_list<T> elements) : Mat() { *this = elements; }
  Mat(Rows rows) : Mat() { *this = rows; }
  /// Reads text such as "1 2; 3 4".
  Mat(const char* text) : Mat() { parse(text); }
  Mat(const std::string& text) : Mat() { parse(text); }
  Mat(const Mat& other) : Mat() { copy(other); }
  Mat(Mat&& other) noexcept : Mat() { steal(other); }
  template <class M, class = std::enable_if_t<std::is_base_of_v<Mat, M>>>
  Mat(detail::Deferred<M>&& generated) : Mat() {
    take(generated);
  }
  ~Mat() = default;

  Mat& operator=(const Mat& other) {
    if (this != &other) copy(other);
    return *this;
  }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): the target may be a vector of another shape.
  Mat& operator=(Mat&& other) {
    take(other);
    return *this;
  }
  /// Makes a 1x1 matrix.
  Mat& operator=(T value) {
    generate(SizeMat(1, 1), Generator::constant(value));
    return *this;
  }
  Mat& operator=(const std::vector<T>& elements) {
    write_all(vector_size(elements.size()), elements.data());
    return *this;
  }
  Mat& operator=(std::initializer_list<T> elements) {
    write_all(elements.size() == 0 ? SizeMat(0, 0) : list_size(elements.size()), elements.begin());
    return *this;
  }
  /// Short rows are padded with zeros.
  Mat& operator=(Rows rows) {
    std::size_t cols = 0;
    for (const auto& row : rows) cols = std::max(cols, row.size());
    std::vector<T> elements(rows.size() * cols);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto& row = rows.begin()[i];
      for (std::size_t j = 0; j < row.size(); ++j) elements[i + j * rows.size()] = row.begin()[j];
    }
    write_all(SizeMat(rows.size(), cols), elements.data());
    return *this;
  }

  void swap(Mat& other) { exchange(other); }

  /// Leaves the elements unspecified, unless their number stays the same.
  Mat& set_size(SizeMat size) { return filled(size, {}); }
  Mat& set_size(uword length) { return set_size(vector_size(length)); }
  Mat& set_size(uword rows, uword cols) { return set_size(SizeMat(rows, cols)); }
  Mat& copy_size(const detail::Matrix& other) { return set_size(other.n_rows, other.n_cols); }

  Mat& fill(T value) { return filled(dimensions(), Generator::constant(value)); }
  template <class Tag>
  Mat& fill(const fill::fill_class<Tag>& form) {
    return filled(dimensions(), form.tag.template generator<T>());
  }

// Each of these fills the matrix, after giving it a length or a size if there is one.
#define TATU_FILLING_MEMBER(name, generator)                              \
  Mat& name() { return name(dimensions()); }                              \
  Mat& name(uword length) { return name(vector_size(length)); }           \
  Mat& name(uword rows, uword cols) { return name(SizeMat(rows, cols)); } \
  Mat& name(SizeMat size) { return filled(size, generator); }
  TATU_FILLING_MEMBER(zeros, Generator::constant(T(0)))
  TATU_FILLING_MEMBER(ones, Generator::constant(T(1)))
  TATU_FILLING_MEMBER(eye, Generator{Kind::identity})
#undef TATU_FILLING_MEMBER

#define TATU_DRAWING_MEMBER(name)                                                                       \
  Mat& name(const distr_param& p = {}) { return name(dimensions(), p); }                                \
  Mat& name(uword length, const distr_param& p = {}) { return name(vector_size(length), p); }           \
  Mat& name(uword rows, uword cols, const distr_param& p = {}) { return name(SizeMat(rows, cols), p); } \
  Mat& name(SizeMat size, const distr_param& p = {}) { return filled(size, {Kind::name, p}); }
  TATU_DRAWING_MEMBER(randu)
  TATU_DRAWING_MEMBER(randn)
  TATU_DRAWING_MEMBER(randi)
#undef TATU_DRAWING_MEMBER

  // References and iterators point into a host copy of the matrix. They are current until the next device
  // operation on it. Only () checks bounds.
  T& operator()(uword index) { return at(checked_index(index)); }
  T& operator()(uword row, uword col) { return at(checked_index(row, col)); }
  T& operator[](uword index) { return at(index); }
  T& at(uword index) { return static_cast<T*>(mutable_host_elements())[index]; }
  T& at(uword row, uword col) { return at(index_of(row, col)); }
  const T& operator()(uword index) const { return at(checked_index(index)); }
  const T& operator()(uword row, uword col) const { return at(checked_index(row, col)); }
  const T& operator[](uword index) const { return at(index); }
  [[nodiscard]] const T& at(uword index) const { return static_cast<const T*>(host_elements())[index]; }
  [[nodiscard]] const T& at(uword row, uword col) const { return at(index_of(row, col)); }

  T* begin() { return empty() ? nullptr : &at(0); }
  T* end() { return begin() + n_elem; }
  [[nodiscard]] const T* begin() const { return empty() ? nullptr : &at(0); }
  [[nodiscard]] const T* end() const { return begin() + n_elem; }
  [[nodiscard]] const T* cbegin() const { return begin(); }
  [[nodiscard]] const T* cend() const { return end(); }

  // These pointers stay current: from here on, each device operation on the matrix also copies it.
  T* memptr() { return static_cast<T*>(expose(true)); }
  T* colptr(uword col) { return memptr() + index_of(0, col); }
  [[nodiscard]] const T* memptr() const { return static_cast<const T*>(expose(false)); }
  [[nodiscard]] const T* colptr(uword col) const { return memptr() + index_of(0, col); }

  // These move only the elements named, and make no host copy.
  [[nodiscard]] T get(uword index) const { return detail::from_bits<T>(read_element(checked_index(index))); }
  [[nodiscard]] T get(uword row, uword col) const { return get(checked_index(row, col)); }
  void set(uword index, T value) { write_element(checked_index(index), detail::to_bits(value)); }
  void set(uword row, uword col, T value) { set(checked_index(row, col), value); }
  /// Copies `n_elem` column-major elements.
  void copy_to_host(T* elements) const { read_all(elements); }
  void copy_from_host(const T* elements) { write_all(dimensions(), elements); }

  /// A copy on another device.
  [[nodiscard]] Mat to(std::string_view device_name) const {
    Mat result;
    result.copy_to(*this, device_name);
    return result;
  }

 protected:
  explicit Mat(detail::Layout layout) noexcept : Matrix({detail::element_type_of<T>(), layout}) {}

 private:
  [[nodiscard]] SizeMat dimensions() const { return SizeMat(n_rows, n_cols); }
  Mat& filled(SizeMat size, const Generator& generator) {
    generate(size, generator);
    return *this;
  }
};

inline SizeMat size(const detail::Matrix& matrix) { return SizeMat(matrix.n_rows, matrix.n_cols); }

}  // namespace tatu
