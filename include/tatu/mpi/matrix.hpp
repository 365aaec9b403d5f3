#pragma once

#include "tatu/mpi/untyped.hpp"
#include "tatu/tatu.hpp"

namespace tatu {
namespace detail::ranks {

template <class T, Form form>
class Recipe;

template <class A, class = void>
inline constexpr bool is_distributed = false;
template <class A>
inline constexpr bool is_distributed<A, std::void_t<typename std::decay_t<A>::tatu_distributed>> = true;
template <class... A>
using IfDistributed = std::enable_if_t<(is_distributed<A> || ...)>;

/// An argument as tatu's own functions take it.
template <class A>
decltype(auto) plain(A&& argument) {
  if constexpr (is_distributed<A>) {
    return std::forward<A>(argument).plain();
  } else {
    return std::forward<A>(argument);
  }
}
template <class A>
using Plain = decltype(plain(std::declval<A>()));
template <class A>
using PlainElem = ElemOf<Plain<A>>;

template <class A>
Expression graph_of(A&& operand) {
  return node(plain(std::forward<A>(operand)));
}

/// The result of one of those functions, as a distributed operand.
template <class A>
Recipe<ElemOf<A>, form_of<A>> lifted(A result) {
  return Recipe<ElemOf<A>, form_of<A>>(node(std::move(result)));
}

template <class T>
Store into(Mat<T>& target) {
  return [&target](Expression values) { target = Expr<T, Form::matrix>(std::move(values)); };
}

template <class M>
M gathered(const Expression& source, int root = every_rank) {
  M whole;
  gather(source, root, into(whole));
  return whole;
}

template <class T>
T scalar_value(const Expression& source) {
  T value;
  read_scalar(source, &value);
  return value;
}

/// What `each_row` and `each_col` return. A `Target` that is not const can be changed through it.
template <class T, Form form, class Target>
class Repeater : public operand_base {
 public:
  using tatu_distributed = void;

  // NOLINTNEXTLINE(modernize-pass-by-value): it is most often kept as a reference.
  Repeater(Target& target, uword axis) : target_(target), axis_(axis) {}
  [[nodiscard]] Each<T, form> plain() const { return {graph_of(target_), axis_}; }

#define TATU_UPDATE(op)                                               \
  template <class A>                                                  \
  void operator op##=(A&& part) const {                               \
    target_ = lifted(plain() op ranks::plain(std::forward<A>(part))); \
  }
  TATU_UPDATE(+)
  TATU_UPDATE(-)
  TATU_UPDATE(%)
  TATU_UPDATE(/)
#undef TATU_UPDATE

 private:
  // A matrix by reference. An expression is copied, since it may be a temporary.
  std::conditional_t<std::is_same_v<Target, const Recipe<T, form>>, Target, Target&> target_;
  uword axis_;
};

/// The members of every distributed operand. `Self` has `plain()`.
template <class Self, class T, Form form>
class Operand : public operand_base {
 public:
  using tatu_distributed = void;
  using elem_type = T;
  using pod_type = Pod<T>;

  [[nodiscard]] auto t() const { return lifted(self().plain().t()); }
  [[nodiscard]] auto st() const { return lifted(self().plain().st()); }

  // These are for reading.
  [[nodiscard]] auto row(uword i) const { return box<Form::row>(span(i), span::all, "Mat::row()"); }
  [[nodiscard]] auto col(uword j) const { return box<Form::column>(span::all, span(j), "Mat::col()"); }
  [[nodiscard]] auto rows(uword first, uword last) const {
    return box<form>(span(first, last), span::all, "Mat::rows()");
  }
  [[nodiscard]] auto cols(uword first, uword last) const {
    return box<form>(span::all, span(first, last), "Mat::cols()");
  }

  [[nodiscard]] Repeater<T, form, const Self> each_row() const { return {self(), 0}; }
  [[nodiscard]] Repeater<T, form, const Self> each_col() const { return {self(), 1}; }

  /// `arma_binary` or `npy_binary`. A failure leaves an old file as it was, and gives false on all ranks.
  bool save(const std::string& name, file_type type = arma_binary) const {
    return ranks::save(graph_of(self()), dims_of(form), name, type);
  }

  friend SizeMat size(const Self& operand) { return SizeMat(operand.plain().shape()); }

 private:
  [[nodiscard]] const Self& self() const { return static_cast<const Self&>(*this); }
  template <Form result>
  [[nodiscard]] Recipe<T, result> box(const span& i, const span& j, const char* who) const {
    return Recipe<T, result>(graph::box(graph_of(self()), i, j, span::all, who));
  }
};

/// An expression with a distributed operand. It runs when it is assigned, and the target says where it goes.
template <class T, Form form>
class Recipe : public Operand<Recipe<T, form>, T, form> {
 public:
  explicit Recipe(Expression root) : root_(std::move(root)) {}
  Recipe(const Recipe&) = default;
  Recipe(Recipe&&) noexcept = default;
  // Or `X.col(0) = X.col(1)` would compile, and do nothing.
  Recipe& operator=(const Recipe&) = delete;
  ~Recipe() = default;

  [[nodiscard]] Expr<T, form> plain() const& { return Expr<T, form>(Expression(root_)); }
  [[nodiscard]] Expr<T, form> plain() && { return Expr<T, form>(std::move(root_)); }

  /// All of it, on every rank.
  template <class M, class = std::enable_if_t<std::is_same_v<M, Mat<T>> || std::is_same_v<M, Col<T>> ||
                                              std::is_same_v<M, Row<T>>>>
  operator M() const {
    return gathered<M>(root_);
  }

 private:
  Expression root_;
};

}  // namespace detail::ranks

namespace mpi {

/// A matrix of which each rank holds some rows or some columns. Use it as `Mat`, `Col` or `Row`.
template <class T, detail::Form form>
class Distributed : public detail::ranks::Operand<Distributed<T, form>, T, form> {
  using Base = detail::ranks::Operand<Distributed, T, form>;
  using Generator = detail::Generator;
  template <class A>
  using IfOther = std::enable_if_t<
      !std::is_same_v<std::decay_t<A>, Distributed>,
      detail::IfMatrix<detail::ranks::Plain<A>, detail::IfHolds<detail::ranks::Plain<A>, T>>>;
  static constexpr bool is_row = form == detail::Form::row;
  static constexpr detail::Shape vector_shape(uword length) {
    return is_row ? detail::Shape{1, length} : detail::Shape{length, 1};
  }
  static constexpr detail::Shape empty_shape = detail::is_vector(form) ? vector_shape(0) : detail::Shape{};
  static Partition usual() { return is_row ? by_cols() : by_rows(); }

  detail::ranks::Layout layout_;
  tatu::Mat<T> block_;
  uword count_ = 0;

 public:
  /// Of the whole.
  const uword& n_rows = layout_.shape.rows;
  const uword& n_cols = layout_.shape.cols;
  const uword& n_elem = count_;

  Distributed() : Distributed(usual()) {}
  /// Empty. What it is given later is divided like this, unless that is divided already.
  explicit Distributed(Partition partition) : layout_{std::move(partition), empty_shape, {}} {}
  explicit Distributed(uword rows, uword cols, Partition partition = usual())
      : Distributed(rows, cols, fill::zeros, std::move(partition)) {}
  template <class Tag>
  Distributed(uword rows, uword cols, const fill::fill_class<Tag>& with, Partition partition = usual())
      : Distributed(std::move(partition)) {
    generate({rows, cols}, with.tag.template generator<T>());
  }
  explicit Distributed(uword length, Partition partition = usual())
      : Distributed(length, fill::zeros, std::move(partition)) {}
  template <class Tag>
  Distributed(uword length, const fill::fill_class<Tag>& with, Partition partition = usual())
      : Distributed(vector_shape(length).rows, vector_shape(length).cols, with, std::move(partition)) {
    static_assert(detail::is_vector(form), "a matrix takes rows and columns");
  }
  /// Of an ordinary operand, which must be the same on all ranks, each rank keeps its own part.
  template <class A, class = IfOther<A>>
  Distributed(A&& operand) : Distributed() {  // NOLINT(bugprone-forwarding-reference-overload)
    *this = std::forward<A>(operand);
  }
  Distributed(const Distributed& other) : Distributed(other.partition()) { *this = other; }
  Distributed(Distributed&& other) noexcept
      : layout_(std::move(other.layout_)), block_(std::move(other.block_)), count_(other.count_) {
    other.emptied(layout_.partition);
  }
  ~Distributed() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): overlap is the planner's business.
  Distributed& operator=(const Distributed& other) { return assign(detail::ranks::graph_of(other)); }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): as for Mat.
  Distributed& operator=(Distributed&& other) {
    if (&other == this) return *this;
    block_ = std::move(other.block_);
    layout_ = std::move(other.layout_);
    count_ = other.count_;
    other.emptied(layout_.partition);
    return *this;
  }
  template <class A, class = IfOther<A>>
  Distributed& operator=(A&& operand) {
    return assign(detail::ranks::graph_of(std::forward<A>(operand)));
  }

#define TATU_UPDATE(op)                                                       \
  template <class A, class = detail::ranks::PlainElem<A>>                     \
  Distributed& operator op##=(A&& operand) {                                  \
    return *this = plain() op detail::ranks::plain(std::forward<A>(operand)); \
  }                                                                           \
  Distributed& operator op##=(const T& value) { return *this = plain() op value; }
  TATU_UPDATE(+)
  TATU_UPDATE(-)
  TATU_UPDATE(*)
  TATU_UPDATE(/)
#undef TATU_UPDATE
  template <class A, class = detail::ranks::PlainElem<A>>
  Distributed& operator%=(A&& operand) {
    return *this = plain() % detail::ranks::plain(std::forward<A>(operand));
  }

  using Base::each_row, Base::each_col;
  [[nodiscard]] detail::ranks::Repeater<T, form, Distributed> each_row() { return {*this, 0}; }
  [[nodiscard]] detail::ranks::Repeater<T, form, Distributed> each_col() { return {*this, 1}; }

  // These keep the size. A draw gives what it would give an ordinary matrix of that size.
  Distributed& fill(const T& value) { return generate(layout_.shape, Generator::constant(value)); }
  Distributed& zeros() { return fill(T(0)); }
  Distributed& ones() { return fill(T(1)); }
#define TATU_DRAWING_MEMBER(name, Default)                                              \
  template <class... Options, class = detail::IfOptions<Options...>>                    \
  Distributed& name(Options&&... options) {                                             \
    return generate(layout_.shape, Generator::draw(Generator::Kind::name, options...)); \
  }
  TATU_DRAWS(TATU_DRAWING_MEMBER)
#undef TATU_DRAWING_MEMBER

  /// `arma_binary` or `npy_binary`. A failure leaves the matrix as it was, and gives false on all ranks.
  bool load(const std::string& name, file_type type = auto_detect) {
    detail::Expression values =
        detail::ranks::load(name, type, detail::element_type_of<T>(), form, partition());
    if (!values) return false;
    assign(std::move(values));
    return true;
  }

  /// This rank's block, whose size must not be changed. Throws if this rank failed to compute it.
  [[nodiscard]] const tatu::Mat<T>& local() const {
    if (layout_.failure) std::rethrow_exception(layout_.failure);
    return block_;
  }
  [[nodiscard]] tatu::Mat<T>& local() { return const_cast<tatu::Mat<T>&>(std::as_const(*this).local()); }
  /// The row or the column of the whole at which that block starts.
  [[nodiscard]] uword offset() const { return layout_.first(); }
  [[nodiscard]] const Partition& partition() const { return layout_.partition; }

  [[nodiscard]] detail::Expr<T, form> plain() const {
    return detail::Expr<T, form>(layout_.stand_in(block_.expression()));
  }

 private:
  Distributed& assign(detail::Expression source) {
    layout_.assign(std::move(source), form, detail::ranks::into(block_));
    count_ = layout_.shape.count();
    return *this;
  }
  Distributed& generate(const detail::Shape& shape, const Generator& generator) {
    return assign(detail::ranks::generated(generator, detail::element_type_of<T>(), shape));
  }
  void emptied(const Partition& was) noexcept {
    layout_ = {{was.communicator, was.dim, {}}, empty_shape, {}};
    count_ = 0;
  }
};

template <class T>
using Mat = Distributed<T, detail::Form::matrix>;
template <class T>
using Col = Distributed<T, detail::Form::column>;
template <class T>
using Row = Distributed<T, detail::Form::row>;

#define TATU_TYPEDEFS(prefix, T) \
  using prefix##mat = Mat<T>;    \
  using prefix##vec = Col<T>;    \
  using prefix##rowvec = Row<T>;
TATU_TYPEDEFS(, double)
TATU_TYPEDEFS(f, float)
TATU_TYPEDEFS(cx_, cx_double)
TATU_TYPEDEFS(cx_f, cx_float)
TATU_TYPEDEFS(u, uword)
TATU_TYPEDEFS(i, sword)
#undef TATU_TYPEDEFS

}  // namespace mpi

template <class T, detail::Form form>
struct conv_to<mpi::Distributed<T, form>> {
  template <class A, class = detail::ranks::PlainElem<A>>
  static detail::ranks::Recipe<T, form> from(A&& source) {
    using namespace detail;
    return ranks::Recipe<T, form>(converted<T, form>(ranks::plain(std::forward<A>(source))));
  }
};

}  // namespace tatu
