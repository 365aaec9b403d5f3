// Armadillo's functions of distributed operands. Most call tatu's own, which build the graph of the whole.
#pragma once

#include "tatu/mpi/matrix.hpp"

namespace tatu {
namespace detail::ranks {

template <class A>
inline constexpr Form plain_form = form_of<Plain<A>>;
/// The ordinary and the distributed matrix that can hold an operand.
template <class A>
using WholeOf = Stored<PlainElem<A>, plain_form<A>>;
template <class A>
using DistributedOf = mpi::Distributed<PlainElem<A>, form_of<WholeOf<A>>>;

template <class A>
mpi::Partition usual_partition() {
  return plain_form<A> == Form::row ? mpi::by_cols() : mpi::by_rows();
}

template <class A>
WholeOf<A> whole(const A& result) {
  return gathered<WholeOf<A>>(result.expression());
}

}  // namespace detail::ranks

namespace mpi {

/// An ordinary operand that is the same on all ranks, of which each rank will compute only its own part.
template <class A, class = detail::IfMatrix<A>>
auto split(A&& whole, const Partition& partition = detail::ranks::usual_partition<A>()) {
  return detail::ranks::Recipe<detail::ElemOf<A>, detail::form_of<A>>(
      detail::ranks::split(detail::node(std::forward<A>(whole)), partition));
}

/// Divides the operand of `root`. That of any other rank is ignored.
template <class A, class = detail::IfMatrix<A>>
detail::ranks::DistributedOf<A> scatter(const A& whole, int root = 0,
                                        const Partition& partition = detail::ranks::usual_partition<A>()) {
  return detail::ranks::Recipe<detail::ElemOf<A>, detail::form_of<A>>(
      detail::ranks::scatter(whole.expression(), root, partition));
}

/// The matrix whose blocks are the ranks' own operands, which may differ in length.
template <class A, class = detail::IfMatrix<A>>
detail::ranks::DistributedOf<A> join_blocks(
    const A& block, const Partition& partition = detail::ranks::usual_partition<A>()) {
  return detail::ranks::Recipe<detail::ElemOf<A>, detail::form_of<A>>(
      detail::ranks::join_blocks(block.expression(), partition));
}

/// The whole on every rank; or only on `root`, while the others get an empty matrix.
template <class A, class = detail::ranks::IfDistributed<A>>
detail::ranks::WholeOf<A> gather(const A& a, int root = detail::ranks::every_rank) {
  return detail::ranks::gathered<detail::ranks::WholeOf<A>>(detail::ranks::graph_of(a), root);
}

/// Gives an ordinary matrix, on every rank, the size and the elements that it has on `root`.
template <class T>
void broadcast(tatu::Mat<T>& matrix, int root = 0, const Communicator& communicator = {}) {
  detail::ranks::broadcast(matrix.expression(), root, communicator, detail::ranks::into(matrix));
}

}  // namespace mpi

// A literal such as the 2 of `2 * X` is no longer a constant once it has been passed on.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"

#define TATU_PLAIN(A, a) detail::ranks::plain(std::forward<A>(a))
#define TATU_LIFT(name)                                             \
  template <class... A, class = detail::ranks::IfDistributed<A...>> \
  auto name(A&&... a) {                                             \
    return detail::ranks::lifted(name(TATU_PLAIN(A, a)...));        \
  }
#define TATU_LIFT_TWO(name)                                                 \
  template <class A, class B, class = detail::ranks::IfDistributed<A, B>>   \
  auto name(A&& a, B&& b) {                                                 \
    return detail::ranks::lifted(name(TATU_PLAIN(A, a), TATU_PLAIN(B, b))); \
  }

#define TATU_LIFT_LISTED(name, ...) TATU_LIFT(name)
TATU_MATH_FUNCTIONS(TATU_LIFT_LISTED)
TATU_OTHER_FUNCTIONS(TATU_LIFT_LISTED)
#undef TATU_LIFT_LISTED
// clang-format off
TATU_LIFT(atan2) TATU_LIFT(hypot) TATU_LIFT(pow) TATU_LIFT(fmin) TATU_LIFT(fmax)
TATU_LIFT(clamp) TATU_LIFT(replace) TATU_LIFT(where) TATU_LIFT(normpdf) TATU_LIFT(log_normpdf) TATU_LIFT(normcdf)
TATU_LIFT(trans) TATU_LIFT(strans) TATU_LIFT(normalise)
TATU_LIFT_TWO(operator+) TATU_LIFT_TWO(operator-) TATU_LIFT_TWO(operator%) TATU_LIFT_TWO(operator/)
TATU_LIFT_TWO(operator==) TATU_LIFT_TWO(operator!=) TATU_LIFT_TWO(operator<) TATU_LIFT_TWO(operator<=)
TATU_LIFT_TWO(operator>) TATU_LIFT_TWO(operator>=) TATU_LIFT_TWO(operator&&) TATU_LIFT_TWO(operator||)

template <class A, class = detail::ranks::IfDistributed<A>>
auto operator-(A&& a) {
  return detail::ranks::lifted(-TATU_PLAIN(A, a));
}
// clang-format on

/// Of two distributed operands, as in `X.t() * Y`, the product is an ordinary matrix on every rank.
template <class A, class B, class = detail::ranks::IfDistributed<A, B>>
auto operator*(A&& a, B&& b) {
  using namespace detail::ranks;
  if constexpr (is_distributed<A> && is_distributed<B>) {
    using Whole = WholeOf<decltype(TATU_PLAIN(A, a) * TATU_PLAIN(B, b))>;
    return gathered<Whole>(product(graph_of(std::forward<A>(a)), graph_of(std::forward<B>(b))));
  } else {
    return lifted(TATU_PLAIN(A, a) * TATU_PLAIN(B, b));
  }
}

// Without a dimension, a function of a vector type gives a scalar, and of a matrix one value per column.
#define TATU_REDUCTION(name, Element, Scalar)                                                            \
  TATU_LIFT_TWO(name)                                                                                    \
  template <class A, class = detail::ranks::IfDistributed<A>, class T = detail::ranks::PlainElem<A>>     \
  auto name(A&& a) {                                                                                     \
    using namespace detail;                                                                              \
    if constexpr (is_vector(ranks::plain_form<A>)) {                                                     \
      return static_cast<Scalar>(                                                                        \
          ranks::scalar_value<Element>(reduce(graph::Statistic::name, TATU_PLAIN(A, a), graph::whole))); \
    } else {                                                                                             \
      return ranks::lifted(name(TATU_PLAIN(A, a)));                                                      \
    }                                                                                                    \
  }
TATU_REDUCTIONS(TATU_REDUCTION)
#undef TATU_REDUCTION
#undef TATU_LIFT_TWO
#undef TATU_LIFT
#undef TATU_PLAIN
#pragma GCC diagnostic pop

#define TATU_SPREAD(name, take_root)                                                                     \
  template <class A, class = detail::ranks::IfDistributed<A>>                                            \
  auto name(const A& a, uword norm_type, uword dim) {                                                    \
    return detail::ranks::lifted(name(a.plain(), norm_type, dim));                                       \
  }                                                                                                      \
  template <class A, class = detail::ranks::IfDistributed<A>, class T = typename A::pod_type>            \
  auto name(const A& a, uword norm_type = 0) {                                                           \
    using namespace detail;                                                                              \
    if constexpr (is_vector(ranks::plain_form<A>)) {                                                     \
      return ranks::scalar_value<T>(graph::var(ranks::graph_of(a), norm_type, graph::whole, take_root)); \
    } else {                                                                                             \
      return name(a, norm_type, 0);                                                                      \
    }                                                                                                    \
  }
TATU_SPREAD(var, false)
TATU_SPREAD(stddev, true)
#undef TATU_SPREAD

template <class A, class = detail::ranks::IfDistributed<A>>
auto accu(const A& a) {
  using namespace detail;
  return ranks::scalar_value<typename A::elem_type>(reduce(graph::Statistic::sum, a.plain(), graph::whole));
}

template <class A, class = detail::ranks::IfDistributed<A>>
auto as_scalar(const A& a) {
  return detail::ranks::scalar_value<typename A::elem_type>(detail::ranks::graph_of(a));
}

#define TATU_DOT(name, conjugate_first)                                             \
  template <class A, class B, class = detail::ranks::IfDistributed<A, B>>           \
  auto name(const A& a, const B& b) {                                               \
    using namespace detail;                                                         \
    return ranks::scalar_value<Promoted<ranks::PlainElem<A>, ranks::PlainElem<B>>>( \
        graph::dot(ranks::graph_of(a), ranks::graph_of(b), conjugate_first));       \
  }
TATU_DOT(dot, false)
TATU_DOT(cdot, true)
#undef TATU_DOT

template <class A, class = detail::ranks::IfDistributed<A>>
auto norm(const A& a, detail::graph::NormKind kind = 2) {
  using namespace detail;
  return ranks::scalar_value<IfNotInteger<ranks::Plain<A>>>(ranks::norm(ranks::graph_of(a), kind));
}

// These need operands that are divided by rows, and give ordinary matrices on every rank.

#define TATU_PAIRWISE(name)                                                                         \
  template <class A, class = detail::ranks::IfDistributed<A>>                                       \
  auto name(const A& x, uword norm_type = 0) {                                                      \
    /* Of one element, cor() does not wait to be assigned. */                                       \
    if (size(x) == size(1, 1)) return name(mpi::gather(x), norm_type).eval();                       \
    return detail::ranks::whole(name(x.plain(), norm_type));                                        \
  }                                                                                                 \
  template <class A, class B, class = detail::ranks::IfDistributed<A, B>,                           \
            class = detail::ranks::PlainElem<B>>                                                    \
  auto name(const A& x, const B& y, uword norm_type = 0) {                                          \
    return detail::ranks::whole(name(detail::ranks::plain(x), detail::ranks::plain(y), norm_type)); \
  }
TATU_PAIRWISE(cov)
TATU_PAIRWISE(cor)
#undef TATU_PAIRWISE

/// Q is divided like `x`. No element of R's diagonal is negative, so the number of ranks changes no sign.
template <class A, class = detail::ranks::IfDistributed<A>,
          class T = detail::FieldOf<detail::ranks::Plain<A>>>
bool qr_econ(mpi::Mat<typename A::elem_type>& q, Mat<typename A::elem_type>& r, const A& x) {
  using namespace detail;
  q = ranks::Recipe<T, Form::matrix>(ranks::qr(ranks::graph_of(x), ranks::into(r)));
  return true;
}

/// The least-squares solution, by QR. If `a` lacks full rank it warns, and gives that of least norm.
template <class A, class B, class = detail::ranks::IfDistributed<A>,
          class T = detail::FieldOf<detail::ranks::Plain<A>, detail::ranks::Plain<const B&>>>
auto solve(const A& a, const B& b) {
  using namespace detail;
  std::conditional_t<ranks::plain_form<const B&> == Form::column, Col<T>, Mat<T>> x;
  ranks::solve(ranks::graph_of(a), ranks::graph_of(b), ranks::into(x));
  return x;
}

}  // namespace tatu
