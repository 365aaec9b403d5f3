#pragma once

#include <deque>
#include <initializer_list>
#include <ostream>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "tatu/detail/operand.hpp"

namespace tatu {

template <class Object>
class subview_field;

/// Any objects, such as matrices of different sizes, in up to three dimensions. They are kept on the host.
template <class Object>
class field {
  using Shape = detail::Shape;
  using Objects = std::deque<Object>;  // Unlike a vector, it holds real bools.

 public:
  using object_type = Object;
  using iterator = typename Objects::iterator;
  using const_iterator = typename Objects::const_iterator;

  const uword& n_rows = shape_.rows;
  const uword& n_cols = shape_.cols;
  const uword& n_slices = shape_.slices;
  const uword& n_elem = count_;

  field() = default;
  explicit field(uword rows, uword cols = 1, uword slices = 1) { set_size(rows, cols, slices); }
  explicit field(const Shape& size) { set_size(size); }
  field(std::initializer_list<Object> row) { adopt({1, row.size()}, row); }
  /// Row by row. Short rows are padded with new objects.
  field(std::initializer_list<std::initializer_list<Object>> rows) {
    for (const auto& row : rows) {
      resize(n_rows + 1, row.size() > n_cols ? row.size() : n_cols);
      for (uword col = 0; col < row.size(); ++col) (*this)(n_rows - 1, col) = row.begin()[col];
    }
  }
  field(const field& other) { *this = other; }
  field(field&& other) noexcept { *this = std::move(other); }
  ~field() = default;

  field& operator=(const field& other) {
    if (this != &other) adopt(other.shape_, other.objects_);
    return *this;
  }
  field& operator=(field&& other) noexcept {
    std::swap(shape_, other.shape_);
    std::swap(count_, other.count_);
    objects_.swap(other.objects_);
    return *this;
  }

  /// Keeps the objects if their number stays the same.
  field& set_size(const Shape& size) {
    uword count = 0;
    if (__builtin_mul_overflow(size.rows, size.cols, &count) ||
        __builtin_mul_overflow(count, size.slices, &count)) {
      throw std::length_error("field::init(): requested size is too large");
    }
    adopt(size, count == count_ ? std::move(objects_) : Objects(count));
    return *this;
  }
  field& set_size(uword rows, uword cols = 1, uword slices = 1) { return set_size({rows, cols, slices}); }
  template <class Other>
  field& copy_size(const field<Other>& other) {
    return set_size(other.shape());
  }
  /// Keeps the order of the objects, and pads with new ones.
  field& reshape(const Shape& size) {
    field result(size);
    for (uword index = 0; index < count_ && index < result.count_; ++index)
      result[index] = std::move(objects_[index]);
    return *this = std::move(result);
  }
  field& reshape(uword rows, uword cols = 1, uword slices = 1) { return reshape({rows, cols, slices}); }
  /// Keeps the place of each object, and pads with new ones.
  field& resize(const Shape& size) {
    field result(size);
    for (uword index = 0; index < count_; ++index) {
      const Shape place{index % n_rows, index / n_rows % n_cols, index / n_rows / n_cols};
      if (result.in_range(place[0], place[1], place[2]))
        result(place[0], place[1], place[2]) = std::move(objects_[index]);
    }
    return *this = std::move(result);
  }
  field& resize(uword rows, uword cols = 1, uword slices = 1) { return resize({rows, cols, slices}); }
  void reset() { adopt({0, 0, 0}, {}); }
  void reset_objects() { fill(Object()); }
  field& fill(const Object& value) {
    return for_each([&](Object& object) { object = value; });
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] uword size() const { return count_; }
  [[nodiscard]] bool is_empty() const { return count_ == 0; }
  [[nodiscard]] bool empty() const { return is_empty(); }
  [[nodiscard]] bool in_range(uword index) const { return index < count_; }
  [[nodiscard]] bool in_range(uword row, uword col, uword slice = 0) const {
    return row < n_rows && col < n_cols && slice < n_slices;
  }
  [[nodiscard]] bool in_range(const span& indices) const { return indices.fits(count_); }
  [[nodiscard]] bool in_range(const span& i, const span& j, const span& k = {}) const {
    return i.fits(n_rows) && j.fits(n_cols) && k.fits(n_slices);
  }
  [[nodiscard]] bool in_range(uword row, uword col, const Shape& size) const {
    return in_range(row, col, 0, size);
  }
  [[nodiscard]] bool in_range(uword row, uword col, uword slice, const Shape& size) const {
    return in_range(row, col, slice) && size.rows <= n_rows - row && size.cols <= n_cols - col &&
           size.slices <= n_slices - slice;
  }

#define TATU_FIELD_ACCESS(qualifier, Part)                                                                  \
  qualifier Object& operator[](uword index) qualifier { return objects_[index]; }                           \
  qualifier Object& operator()(uword index) qualifier { return objects_[checked(in_range(index), index)]; } \
  qualifier Object& operator()(uword row, uword col, uword slice = 0) qualifier {                           \
    return objects_[checked(in_range(row, col, slice), row + (col + slice * n_cols) * n_rows)];             \
  }                                                                                                         \
  [[nodiscard]] qualifier Object& at(uword index) qualifier { return (*this)(index); }                      \
  [[nodiscard]] qualifier Object& at(uword row, uword col, uword slice = 0) qualifier {                     \
    return (*this)(row, col, slice);                                                                        \
  }                                                                                                         \
  [[nodiscard]] qualifier Object& front() qualifier { return (*this)(0); }                                  \
  [[nodiscard]] qualifier Object& back() qualifier { return (*this)(count_ - 1); }                          \
  [[nodiscard]] auto begin() qualifier { return objects_.begin(); }                                         \
  [[nodiscard]] auto end() qualifier { return objects_.end(); }                                             \
  template <class Visit>                                                                                    \
  qualifier field& for_each(Visit visit) qualifier {                                                        \
    for (qualifier Object & object : objects_) visit(object);                                               \
    return *this;                                                                                           \
  }                                                                                                         \
  [[nodiscard]] Part subfield(const span& i, const span& j, const span& k = {}) qualifier {                 \
    return subview_field<qualifier Object>(*this, i, j, k);                                                 \
  }                                                                                                         \
  Part operator()(const span& i, const span& j, const span& k = {}) qualifier { return subfield(i, j, k); } \
  [[nodiscard]] Part subfield(uword i, uword j, uword last_i, uword last_j) qualifier {                     \
    return subfield(span(i, last_i), span(j, last_j));                                                      \
  }                                                                                                         \
  [[nodiscard]] Part subfield(uword i, uword j, uword k, uword last_i, uword last_j, uword last_k)          \
      qualifier {                                                                                           \
    return subfield(span(i, last_i), span(j, last_j), span(k, last_k));                                     \
  }                                                                                                         \
  [[nodiscard]] Part subfield(uword i, uword j, uword k, const Shape& size) qualifier {                     \
    return subview_field<qualifier Object>(*this, {i, j, k}, size);                                         \
  }                                                                                                         \
  [[nodiscard]] Part subfield(uword i, uword j, const Shape& size) qualifier {                              \
    return subfield(i, j, 0, size);                                                                         \
  }                                                                                                         \
  Part operator()(uword i, uword j, uword k, const Shape& size) qualifier {                                 \
    return subfield(i, j, k, size);                                                                         \
  }                                                                                                         \
  Part operator()(uword i, uword j, const Shape& size) qualifier { return subfield(i, j, size); }           \
  [[nodiscard]] Part rows(uword first, uword last) qualifier { return subfield(span(first, last), {}); }    \
  [[nodiscard]] Part cols(uword first, uword last) qualifier { return subfield({}, span(first, last)); }    \
  [[nodiscard]] Part slices(uword first, uword last) qualifier {                                            \
    return subfield({}, {}, span(first, last));                                                             \
  }                                                                                                         \
  [[nodiscard]] Part row(uword i) qualifier { return rows(i, i); }                                          \
  [[nodiscard]] Part col(uword j) qualifier { return cols(j, j); }                                          \
  [[nodiscard]] Part slice(uword k) qualifier { return slices(k, k); }
  TATU_FIELD_ACCESS(, subview_field<Object>)
  TATU_FIELD_ACCESS(const, subview_field<const Object>)
#undef TATU_FIELD_ACCESS
  [[nodiscard]] const_iterator cbegin() const { return begin(); }
  [[nodiscard]] const_iterator cend() const { return end(); }

  void print(std::string_view header = {}) const { print(detail::standard_output(), header); }
  void print(std::ostream& out, std::string_view header = {}) const {
    if (!header.empty()) out << header << '\n';
    if (empty()) out << "[field size: " << SizeCube(shape_) << "]\n";
    for (uword index = 0; index < count_; ++index) {
      const uword column = index / n_rows;
      const bool is_first = index % n_rows == 0;
      const bool is_last = (index + 1) % n_rows == 0;
      if (n_slices > 1 && is_first && column % n_cols == 0)
        out << "[field slice: " << column / n_cols << "]\n";
      if (is_first) out << "[field column: " << column % n_cols << "]\n";
      out << objects_[index] << (is_last ? "\n\n" : "\n");
      if (n_slices > 1 && is_last && (column + 1) % n_cols == 0) out << '\n';
    }
    out.flush();
  }
  friend std::ostream& operator<<(std::ostream& out, const field& objects) {
    objects.print(out);
    return out;
  }

  // For a field of matrices, vectors or cubes, in `arma_binary`.
  bool save(const std::string& name, file_type type = arma_binary) const { return save_to(name, type); }
  bool save(std::ostream& out, file_type type = arma_binary) const { return save_to(out, type); }
  bool load(const std::string& name, file_type type = auto_detect) { return load_from(name, type); }
  bool load(std::istream& in, file_type type = auto_detect) { return load_from(in, type); }

 private:
  bool save_to(detail::files::Target target, file_type type) const {
    struct Saved : detail::files::Matrices {
      explicit Saved(const field& all) : objects(all) {}
      [[nodiscard]] const Shape& shape() const override { return objects.shape(); }
      [[nodiscard]] const detail::Matrix& at(uword index) const override { return objects[index]; }
      const field& objects;
    };
    return detail::files::save(Saved(*this), detail::dims_of(detail::form_of<Object>), target, type);
  }
  bool load_from(detail::files::Source source, file_type type) {
    struct Loaded : detail::files::MatrixMaker {
      void set_size(const Shape& shape) override { objects.set_size(shape); }
      detail::Matrix& at(uword index) override { return objects[index]; }
      field objects;
    } loaded;
    if (!detail::files::load(loaded, source, type)) return false;
    *this = std::move(loaded.objects);
    return true;
  }

  static uword checked(bool is_inside, uword index) {
    if (!is_inside) detail::out_of_bounds("field::operator()");
    return index;
  }
  void adopt(const Shape& size, Objects objects) {
    objects_ = std::move(objects);
    shape_ = size;
    count_ = objects_.size();
  }

  Shape shape_{0, 0, 0};
  uword count_ = 0;
  Objects objects_;
};

/// A box of a field, which must outlive it. `Object` is const for a const field.
template <class Object>
class subview_field {
  using Plain = field<std::remove_const_t<Object>>;
  using Parent = std::conditional_t<std::is_const_v<Object>, const Plain, Plain>;

 public:
  const uword n_rows;
  const uword n_cols;
  const uword n_slices;
  const uword n_elem;

  subview_field(Parent& parent, const span& i, const span& j, const span& k)
      : subview_field(
            parent, {i.a, j.a, k.a},
            {length_of(i, parent.n_rows), length_of(j, parent.n_cols), length_of(k, parent.n_slices)}) {}
  subview_field(Parent& parent, const detail::Shape& origin, const detail::Shape& size)
      : n_rows(size.rows),
        n_cols(size.cols),
        n_slices(size.slices),
        n_elem(size.count()),
        parent_(parent),
        origin_(origin),
        shape_(size) {
    for (uword axis = 0; axis < 3; ++axis) {
      const uword extent = parent.shape()[axis];
      if (origin[axis] > extent || size[axis] > extent - origin[axis])
        detail::out_of_bounds("field::subfield()");
    }
  }
  subview_field(const subview_field&) = default;
  ~subview_field() = default;

  operator Plain() const {
    Plain copy(shape_);
    for (uword index = 0; index < copy.n_elem; ++index) copy[index] = (*this)(index);
    return copy;
  }
  /// By value, since the source may overlap.
  subview_field& operator=(Plain source) {
    if (source.shape() != shape_) throw std::logic_error("copy into subfield: incompatible field dimensions");
    for (uword index = 0; index < source.n_elem; ++index) (*this)(index) = std::move(source[index]);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it goes through a copy.
  subview_field& operator=(const subview_field& source) { return *this = Plain(source); }
  void fill(const Object& value) { *this = Plain(shape_).fill(value); }
  [[nodiscard]] const detail::Shape& shape() const { return shape_; }

  Object& operator()(uword row, uword col, uword slice = 0) const {
    if (row >= shape_.rows || col >= shape_.cols || slice >= shape_.slices)
      detail::out_of_bounds("subview_field::operator()");
    return parent_(origin_.rows + row, origin_.cols + col, origin_.slices + slice);
  }
  Object& operator()(uword index) const {
    if (index >= shape_.count()) detail::out_of_bounds("subview_field::operator()");
    return (*this)(index % shape_.rows, index / shape_.rows % shape_.cols, index / shape_.rows / shape_.cols);
  }
  Object& operator[](uword index) const { return (*this)(index); }
  [[nodiscard]] Object& at(uword index) const { return (*this)(index); }
  [[nodiscard]] Object& at(uword row, uword col, uword slice = 0) const { return (*this)(row, col, slice); }
  template <class Visit>
  void for_each(Visit visit) const {
    for (uword index = 0; index < n_elem; ++index) visit((*this)(index));
  }
  void print(std::string_view header = {}) const { Plain(*this).print(header); }
  void print(std::ostream& out, std::string_view header = {}) const { Plain(*this).print(out, header); }
  friend std::ostream& operator<<(std::ostream& out, const subview_field& view) { return out << Plain(view); }

 private:
  static uword length_of(const span& along, uword extent) {
    if (!along.fits(extent)) detail::out_of_bounds("field::subfield()");
    return along.whole ? extent : along.b - along.a + 1;
  }

  Parent& parent_;
  detail::Shape origin_;
  detail::Shape shape_;
};

template <class Object>
TATU_SIZE_OF(SizeCube, field<Object>)
template <class Object>
TATU_SIZE_OF(SizeCube, subview_field<Object>)

}  // namespace tatu
