#pragma once

#include <atomic>
#include <iosfwd>
#include <memory>
#include <string_view>

#include "tatu/detail/generator.hpp"
#include "tatu/device.hpp"
#include "tatu/size.hpp"

namespace tatu::detail {

enum class Layout : std::uint8_t { matrix, column, row };

/// What a matrix's C++ type fixes.
struct MatrixType {
  ElementType element;
  Layout layout;
};

/// The part of a matrix's storage that inline element access reads. A pointer is null until the elements
/// are ready on the host for that use.
struct HostPointers {
  std::atomic<void*> readable{nullptr};
  std::atomic<void*> writable{nullptr};
};

class Backend;
class Storage;

/// All of a matrix that does not depend on its element type. A member that throws changes nothing.
class Matrix {
 public:
  const uword& n_rows = size_.n_rows;
  const uword& n_cols = size_.n_cols;
  const uword& n_elem = count_;

  Matrix(const Matrix&) = delete;
  Matrix& operator=(const Matrix&) = delete;

  /// Where the elements are. A matrix that never had any is on the current device.
  [[nodiscard]] Device device() const;

  [[nodiscard]] uword size() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] bool is_empty() const { return count_ == 0; }
  [[nodiscard]] bool is_vec() const { return is_colvec() || is_rowvec(); }
  [[nodiscard]] bool is_colvec() const { return size_.n_cols == 1; }
  [[nodiscard]] bool is_rowvec() const { return size_.n_rows == 1; }
  [[nodiscard]] bool is_square() const { return size_.n_rows == size_.n_cols; }
  [[nodiscard]] bool in_range(uword index) const { return index < count_; }
  [[nodiscard]] bool in_range(uword row, uword col) const { return row < size_.n_rows && col < size_.n_cols; }

  /// Makes the matrix empty, and gives its memory back.
  void reset() noexcept;

  void print(std::string_view header = {}) const;
  void print(std::ostream& out, std::string_view header = {}) const;
  /// Prints in the stream's own width and precision.
  void raw_print(std::string_view header = {}) const;
  void raw_print(std::ostream& out, std::string_view header = {}) const;

 protected:
  explicit Matrix(MatrixType type) noexcept : type_(type), size_(empty_size()) {}
  ~Matrix();

  /// The size of a vector of this layout. A plain matrix counts as a column.
  [[nodiscard]] SizeMat vector_size(uword length) const {
    return type_.layout == Layout::row ? SizeMat(1, length) : SizeMat(length, 1);
  }
  /// The size of a list of elements, which a plain matrix takes as a row.
  [[nodiscard]] SizeMat list_size(uword length) const {
    return type_.layout == Layout::column ? SizeMat(length, 1) : SizeMat(1, length);
  }
  /// `size` as this layout holds it. Throws if the layout forbids it or it overflows.
  [[nodiscard]] SizeMat checked(SizeMat size) const;

  void generate(SizeMat size, const Generator& generator);
  /// Fixes the values now, and computes them when they are first needed.
  void defer(SizeMat size, const Generator& generator);
  void copy(const Matrix& source);
  void copy_to(const Matrix& source, std::string_view device_name);
  /// Takes the elements of `source`, which is left empty. A deferred generator runs first.
  void take(Matrix& source);
  /// As `take`, into a matrix that is empty and whose layout fits. A deferred generator stays deferred.
  void steal(Matrix& source) noexcept;
  void exchange(Matrix& other);
  void parse(std::string_view text);

  void write_all(SizeMat size, const void* elements);
  void read_all(void* elements) const;
  void write_element(uword index, Bits value);
  [[nodiscard]] Bits read_element(uword index) const;

  [[nodiscard]] const void* host_elements() const {
    const void* elements = host_->readable.load(std::memory_order_acquire);
    return elements != nullptr ? elements : fetch(false);
  }
  [[nodiscard]] void* mutable_host_elements() {
    void* elements = host_->writable.load(std::memory_order_acquire);
    return elements != nullptr ? elements : fetch(true);
  }
  /// Host elements that stay current across device operations. Null if there are none.
  [[nodiscard]] void* expose(bool for_writing) const;

  [[nodiscard]] uword checked_index(uword index) const {
    if (!in_range(index)) throw_out_of_bounds();
    return index;
  }
  [[nodiscard]] uword checked_index(uword row, uword col) const {
    if (!in_range(row, col)) throw_out_of_bounds();
    return index_of(row, col);
  }
  [[nodiscard]] uword index_of(uword row, uword col) const { return row + col * size_.n_rows; }

 private:
  [[nodiscard]] SizeMat empty_size() const {
    return type_.layout == Layout::matrix ? SizeMat(0, 0) : vector_size(0);
  }
  [[noreturn]] static void throw_out_of_bounds();
  [[nodiscard]] void* fetch(bool for_writing) const;
  [[nodiscard]] Storage& storage() const;
  Storage& ensure_storage();
  void copy_to(const Matrix& source, Backend& backend);
  void set_dimensions(SizeMat size) noexcept;
  void print_to(std::ostream& out, std::string_view header, bool is_raw) const;

  MatrixType type_;
  SizeMat size_;
  uword count_ = 0;
  std::shared_ptr<HostPointers> host_;  // Points to a Storage. Null only if the matrix is empty.
};

std::ostream& operator<<(std::ostream& out, const Matrix& matrix);

}  // namespace tatu::detail
