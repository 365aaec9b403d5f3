// Tall QR, after Demmel, Grigori, Hoemmen and Langou: each rank reduces its rows to a triangle, and one rank
// factors the stack of those. Only one does, so that different devices cannot come to different factors.

#include "linalg/factored.hpp"
#include "linalg/singular.hpp"
#include "mpi/localiser.hpp"

namespace tatu::detail::ranks {
namespace {

constexpr int factoring_rank = 0;

/// Operands of one height, with the rows that this rank has.
class Tall {
 public:
  Tall(std::vector<Expression> operands, std::string_view who) : operands_(std::move(operands)) {
    Localiser rehearsal = Localiser::rehearsal();
    std::vector<Part> parts;
    for (const Expression& operand : operands_) {
      parts.push_back(rehearsal.lower(operand));
      if (!division_) division_ = parts.back().division;
    }
    // What is on all ranks already is divided afresh.
    if (!division_) division_.emplace(mpi::by_rows(rehearsal.communicator()), operands_.front().shape());
    require(division_->dim() == 0, who, "a distributed operand must be divided by rows");
    for (const Part& part : parts) static_cast<void>(part.block(*division_));
    signature_ = rehearsal.signature(who);
  }

  [[nodiscard]] const Division& division() const { return *division_; }
  /// Of the stack of triangles.
  [[nodiscard]] Division stacked() const {
    return division_->mapped(0, [&](uword rows) { return std::min(rows, operands_.front().shape().cols); });
  }

  /// `work` gets the blocks, and their device.
  void together(const std::function<void(const std::vector<Expression>&, Backend&)>& work) const {
    division_->group().together(signature_, [&] {
      Localiser localiser = Localiser::performance();
      std::vector<Expression> blocks;
      for (const Expression& operand : operands_)
        blocks.push_back(localiser.lower(operand).block(*division_));
      work(blocks, device_of({blocks.front(), blocks.back()}));
    });
  }

 private:
  std::vector<Expression> operands_;
  std::optional<Division> division_;
  Signature signature_;
};

// R of `a`, and beside it as many rows of Q'b. It forms no Q.
Expression triangle_beside(Backend& backend, const Expression& a, const Expression& b) {
  const uword height = std::min(a.shape().rows, a.shape().cols);
  if (height == 0) return filled(a.type(), {0, a.shape().cols + b.shape().cols});
  const linalg::Householder qr(backend, a);
  const Array sides(backend, b);
  if (!sides.is_empty()) qr.apply_q(sides, true);
  return graph::join(1, {triangle_of(backend, qr.top(), Triangle::upper).values(),
                         graph::head(sides.values(), 0, height, "")});
}

// Has `finish` make a result of that shape from the stack, which has the singular values and the
// least-squares solutions of the whole. All ranks store it.
void from_stack(const Expression& a, const Expression& b, std::string_view who, ElementType type,
                const Shape& shape, const std::function<Expression(const Expression&)>& finish,
                const Store& store) {
  const Tall tall({a, b}, who);
  tall.together([&](const std::vector<Expression>& blocks, Backend& backend) {
    const Division stacked = tall.stacked();
    const Part triangles{triangle_beside(backend, blocks[0], blocks[1]),
                         {stacked.length(), a.shape().cols + b.shape().cols},
                         stacked};
    const Expression stack = whole_of(triangles, backend, factoring_rank);
    const Expression result = stacked.group().rank() == factoring_rank ? finish(stack) : Expression();
    store(copy_from(result, type, shape, stacked.group(), backend, factoring_rank));
  });
}

}  // namespace

Expression qr(const Expression& a, const Store& store_r) {
  const ElementType type = a.type();
  const uword rows = a.shape().rows;
  const uword cols = a.shape().cols;
  const uword inner = std::min(rows, cols);
  const Tall tall({a}, "qr_econ()");
  Expression q;
  tall.together([&](const std::vector<Expression>& blocks, Backend& backend) {
    const Division stacked = tall.stacked();
    Group& group = stacked.group();
    const linalg::Results own = linalg::qr(blocks[0], true);
    const Expression stack = whole_of({own[1], {stacked.length(), cols}, stacked}, backend, factoring_rank);
    linalg::Results outer;
    if (group.rank() == factoring_rank) outer = linalg::qr(stack, true);
    if (outer[0] && inner != 0) {
      const ElementType real = part_type(type);
      const Expression is_negative =
          graph::map(Function::less, graph::map(Function::real, diagonal_of(outer[1])), number(real, 0));
      const Expression signs = graph::where(is_negative, number(real, -1), number(real, 1));
      outer = {scale_columns(outer[0], signs),
               triangle_of(backend, scale_rows(outer[1], signs), Triangle::upper).values()};
    }
    const Expression turn =
        block_from(outer[0], type, {stacked.length(), inner}, stacked, backend, factoring_rank);
    Expression r = copy_from(outer[1], type, {inner, cols}, group, backend, factoring_rank);
    q = stand_in({{Array(backend, graph::multiply(own[0], turn)).values(), {rows, inner}, tall.division()}});
    store_r(std::move(r));
  });
  return q;
}

void solve(const Expression& a, const Expression& b, const Store& store) {
  constexpr std::string_view who = "solve()";
  require(a.shape().rows == b.shape().rows, who, "number of rows in given matrices must be the same");
  const Shape shape{a.shape().cols, b.shape().cols};
  if (a.shape().count() == 0 || b.shape().count() == 0) return store(filled(a.type(), shape));
  const auto finish = [&](const Expression& stack) {
    Backend& backend = device_of({stack});
    const Array r(backend, graph::head(stack, 1, shape.rows, ""));
    const Array sides(backend, graph::tail(stack, 1, shape.cols, ""));
    Expression x = linalg::solve(r.values(), sides.values(), linalg::no_approx)[0];
    if (x) return x;
    warn(who, "system is singular; attempting approx solution");
    // The rounding in R is that of the whole matrix.
    x = linalg::approximate(backend, r.values(), sides.values(), a.shape());
    if (!x) linalg::throw_failure("solve(): solution not found");
    return x;
  };
  from_stack(a, b, who, a.type(), shape, finish, store);
}

Expression norm(const Expression& a, graph::NormKind kind) {
  if (kind.p != 2 || kind.is_frobenius || is_vector_or_empty(a.shape())) return graph::norm(a, kind);
  const bool is_by_columns = Localiser::rehearsal().lower(a).is_divided_along(1);
  const Expression tall = is_by_columns ? adjoint(a) : a;
  const ElementType real = part_type(a.type());
  Expression result;
  from_stack(
      tall, filled(a.type(), {tall.shape().rows, 0}), "norm()", real, {1, 1},
      [&](const Expression& stack) {
        return filled(real, {1, 1}, scalar_of(real, linalg::spectral_norm(stack)));
      },
      [&](Expression value) { result = std::move(value); });
  return result;
}

}  // namespace tatu::detail::ranks
