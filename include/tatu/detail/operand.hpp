#pragma once

#include <utility>

#include "tatu/detail/files.hpp"
#include "tatu/detail/graph.hpp"
#include "tatu/detail/home.hpp"
#include "tatu/detail/linalg.hpp"

namespace tatu {
namespace detail {

/// What a type says about its shape, which some of Armadillo's overloads go by. A `vector` is a column or a
/// row, as decided at run time.
enum class Form : std::uint8_t { matrix, column, row, vector, cube };

template <class T, Form form>
class Expr;

// Matrices, views and expressions are operands. These fail quietly for any other type.
template <class A>
using ElemOf = typename std::remove_reference_t<A>::tatu_element;
template <class A, class = ElemOf<A>>
inline constexpr Form form_of = std::remove_reference_t<A>::tatu_form;
template <class A, class Result = void>
using IfMatrix = std::enable_if_t<form_of<A> != Form::cube, Result>;
template <class A, class Result = void>
using IfCube = std::enable_if_t<form_of<A> == Form::cube, Result>;
template <class A, class T, class Result = void>
using IfHolds = std::enable_if_t<std::is_same_v<ElemOf<A>, T>, Result>;
template <class A, class Result = void>
using IfIndices = std::enable_if_t<std::is_same_v<ElemOf<A>, uword> && form_of<A> != Form::cube, Result>;

template <class A, class = void>
inline constexpr bool is_operand = false;
template <class A>
inline constexpr bool is_operand<A, std::void_t<ElemOf<A>>> = true;

/// Converts another library's type, once a header such as <tatu/armadillo.hpp> has specialised it.
template <class X, class = void>
struct Foreign;
template <class X, class T, bool is_cube>
using IfForeign =
    std::enable_if_t<std::is_same_v<typename Foreign<X>::Element, T> && Foreign<X>::is_cube == is_cube>;

/// Makes an overload for scalars yield to Armadillo's, in a scope that has imported both.
template <class... None>
using IfNone = std::enable_if_t<sizeof...(None) == 0>;

constexpr bool is_vector(Form form) { return form != Form::matrix && form != Form::cube; }
constexpr Form transposed(Form form) {
  return form == Form::column ? Form::row : (form == Form::row ? Form::column : form);
}
constexpr uword dims_of(Form form) { return form == Form::cube ? 3 : (is_vector(form) ? 1 : 2); }
/// Of an element-wise result, which has the shape of both.
constexpr Form combined(Form a, Form b) {
  return a == Form::matrix || (a == Form::vector && b != Form::matrix) ? b : a;
}

/// An expression like `A`, of another element type if one is given.
template <class A, class T = ElemOf<A>>
using Like = Expr<T, form_of<A>>;
template <class A, class B, class T = Promoted<ElemOf<A>, ElemOf<B>>>
using LikeBoth = std::enable_if_t<(form_of<A> == Form::cube) == (form_of<B> == Form::cube),
                                  Expr<T, combined(form_of<A>, form_of<B>)>>;

template <class T, Form form>
using Stored = std::conditional_t<
    form == Form::column, Col<T>,
    std::conditional_t<form == Form::row, Row<T>, std::conditional_t<form == Form::cube, Cube<T>, Mat<T>>>>;

template <Form form>
using SizeOf = std::conditional_t<form == Form::cube, SizeCube, SizeMat>;

/// A temporary gives up its node, which saves counting references.
template <class A>
Expression node(A&& operand) {
  return std::forward<A>(operand).expression();
}

template <class T>
Expression scalar(const T& value) {
  return graph::scalar(element_type_of<T>(), to_scalar(value));
}

template <class T>
T value_of(const Expression& one_element) {
  T value;
  graph::read_scalar(one_element, &value);
  return value;
}

std::ostream& standard_output();

/// The members that depend on whether `Self` is a column or a row.
template <class Self, class T, Form form>
class Oriented {
 public:
  using tatu_element = T;
  static constexpr Form tatu_form = form;
  static constexpr bool is_col = form == Form::column;
  static constexpr bool is_row = form == Form::row;

  /// These conjugate complex elements, and `st` does not.
  [[nodiscard]] Expr<T, transposed(form)> t() const { return transpose(true); }
  [[nodiscard]] Expr<T, transposed(form)> ht() const { return transpose(true); }
  [[nodiscard]] Expr<T, transposed(form)> st() const { return transpose(false); }
  [[nodiscard]] Stored<T, form> eval() const { return static_cast<const Self&>(*this); }

  // A failure leaves an old file as it was, gives false, and says why on the warning stream.
  bool save(const std::string& name, file_type type = arma_binary) const {
    return files::save(static_cast<const Self&>(*this).expression(), dims_of(form), name, type);
  }
  bool save(const csv_name& name, file_type type = csv_ascii) const {
    return files::save(static_cast<const Self&>(*this).expression(), dims_of(form), name, type);
  }
  bool save(std::ostream& out, file_type type = arma_binary) const {
    return files::save(static_cast<const Self&>(*this).expression(), dims_of(form), out, type);
  }

 private:
  [[nodiscard]] Expr<T, transposed(form)> transpose(bool conjugate) const {
    return Expr<T, transposed(form)>(
        graph::transpose(static_cast<const Self&>(*this).expression(), conjugate));
  }
};

/// The members of every operand. `Self` has `expression()` and `shape()`.
template <class Self, class T, Form form>
class Readable : public Oriented<Self, T, form> {
  using Statistic = graph::Statistic;
  using Property = graph::Property;

 public:
  using elem_type = T;
  using pod_type = Pod<T>;

  template <class X, class = IfForeign<X, T, form == Form::cube>>
  explicit operator X() const {
    return Foreign<X>::from(static_cast<const Self&>(*this));
  }

  [[nodiscard]] Expr<T, Form::column> as_col() const {
    return Expr<T, Form::column>(graph::vectorise(root(), 0));
  }
  [[nodiscard]] Expr<T, Form::row> as_row() const { return Expr<T, Form::row>(graph::vectorise(root(), 1)); }

  /// As `inv`.
  [[nodiscard]] Expr<T, Form::matrix> i() const {
    static_assert(!std::is_integral_v<T> && form != Form::cube,
                  "only a real or complex matrix has an inverse");
    return Expr<T, Form::matrix>(graph::inverse(root(), false));
  }

  [[nodiscard]] T min() const { return whole<T>(Statistic::min); }
  [[nodiscard]] T max() const { return whole<T>(Statistic::max); }
  [[nodiscard]] uword index_min() const { return whole<uword>(Statistic::index_min); }
  [[nodiscard]] uword index_max() const { return whole<uword>(Statistic::index_max); }

  [[nodiscard]] bool is_empty() const { return extent().count() == 0; }
  [[nodiscard]] bool is_vec() const { return is_colvec() || is_rowvec(); }
  [[nodiscard]] bool is_colvec() const { return extent().cols == 1; }
  [[nodiscard]] bool is_rowvec() const { return extent().rows == 1; }
  [[nodiscard]] bool is_square() const { return extent().rows == extent().cols; }
  [[nodiscard]] bool is_finite() const { return graph::holds(Property::finite, root()); }
  [[nodiscard]] bool has_nonfinite() const { return !is_finite(); }
  [[nodiscard]] bool has_nan() const { return !graph::holds(Property::no_nan, root()); }
  [[nodiscard]] bool has_inf() const { return !graph::holds(Property::no_inf, root()); }
  [[nodiscard]] bool is_trimatu() const { return graph::holds(Property::trimatu, root()); }
  [[nodiscard]] bool is_trimatl() const { return graph::holds(Property::trimatl, root()); }
  [[nodiscard]] bool is_diagmat() const { return graph::holds(Property::diagmat, root()); }
  [[nodiscard]] bool is_zero(pod_type tolerance = 0) const {
    return graph::is_zero(root(), to_scalar(tolerance));
  }
  [[nodiscard]] bool is_symmetric(double tolerance = 0) const {
    return graph::is_symmetric(root(), false, tolerance);
  }
  [[nodiscard]] bool is_hermitian(double tolerance = 0) const {
    return graph::is_symmetric(root(), true, tolerance);
  }

  /// By default the tolerance is 100 times epsilon times the Frobenius norm.
  [[nodiscard]] bool is_sympd(std::optional<double> tolerance = {}) const {
    static_assert(!std::is_integral_v<T> && form != Form::cube, "is_sympd() needs a real or complex matrix");
    return linalg::is_sympd(root(), tolerance);
  }
  /// `direction` is "ascend", "descend", "strictascend" or "strictdescend". Without `dim` it asks of a
  /// vector, or of each column.
  [[nodiscard]] bool is_sorted(std::string_view direction = "ascend") const {
    return is_sorted(direction, is_rowvec() ? 1 : 0);
  }
  [[nodiscard]] bool is_sorted(std::string_view direction, uword dim) const {
    return graph::is_sorted(root(), direction, dim);
  }

  /// Prints the size, and only the corners of what is large.
  void brief_print(std::string_view header = {}) const { brief_print(standard_output(), header); }
  void brief_print(std::ostream& out, std::string_view header = {}) const {
    graph::brief_print(out, root(), header, form == Form::cube);
  }
  void print(std::string_view header = {}) const { print(standard_output(), header); }
  void print(std::ostream& out, std::string_view header = {}) const {
    graph::print(out, root(), header, false, form == Form::cube);
  }
  /// Prints in the stream's own width and precision.
  void raw_print(std::string_view header = {}) const { raw_print(standard_output(), header); }
  void raw_print(std::ostream& out, std::string_view header = {}) const {
    graph::print(out, root(), header, true, form == Form::cube);
  }

  friend std::ostream& operator<<(std::ostream& out, const Readable& operand) {
    operand.print(out);
    return out;
  }

 private:
  [[nodiscard]] Expression root() const { return static_cast<const Self&>(*this).expression(); }
  [[nodiscard]] const Shape& extent() const { return static_cast<const Self&>(*this).shape(); }
  template <class Result>
  [[nodiscard]] Result whole(Statistic statistic) const {
    return value_of<Result>(graph::reduce(statistic, root(), graph::whole, 3));
  }
};

}  // namespace detail

/// The base of all operands, so that argument-dependent lookup finds the functions in this namespace.
struct operand_base {};

namespace detail {

/// The result of an operator or a function: a recipe that runs when it is assigned. It keeps its operands
/// alive, and reads their values when it runs.
template <class T, Form form>
class Expr : public operand_base, public Readable<Expr<T, form>, T, form> {
 public:
  explicit Expr(Expression&& root) : root_(std::move(root)) {}

  [[nodiscard]] Expression expression() const& { return root_; }
  [[nodiscard]] Expression expression() && { return std::move(root_); }
  [[nodiscard]] const Shape& shape() const { return root_.shape(); }

 private:
  Expression root_;
};

}  // namespace detail

// Each operand template has its own overload, since only that beats `std::size`.
#define TATU_SIZE_OF(Size, ...) \
  Size size(const __VA_ARGS__& operand) { return Size(operand.shape()); }

template <class T, detail::Form form>
TATU_SIZE_OF(detail::SizeOf<form>, detail::Expr<T, form>)

template <class A, class = detail::ElemOf<A>>
uword size(const A& operand, uword dim) {
  return detail::SizeOf<detail::form_of<A>>(operand.shape())(dim);
}

}  // namespace tatu
