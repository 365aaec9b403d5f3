// The products that a GPU does sooner as sums of its own than through BLAS. They then fuse with their factors
// and with what follows.

#include "expr/build.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

constexpr uword most_spelled_terms = 4;  // Of each result.
constexpr uword few_terms = 32768;       // In all. Up to here a launch takes longer than the arithmetic.

}  // namespace

const Expression* Planner::as_sums(const Node& node) {
  if (!node.as<Product>() || backend_->is_host()) return nullptr;
  if (const Expression* known = prepared_.substitute_for(node)) return known;
  const Node& a = node.operand(0);
  const Node& b = node.operand(1);
  if (is_complex(node.type) || node.shape.slices != 1 || a.as<Inverse>() || b.as<Inverse>()) return nullptr;
  const Shape terms{node.shape.rows, node.shape.cols, a.shape.cols};
  const bool is_small = node.shape.count() <= few_terms / terms.slices;
  // A reduction does not add each result's terms in one order, which a symmetric product needs.
  const bool suits_reduction = is_vector(node.shape) || (is_small && !have_one_source(a, b));
  const bool is_spelled_out = terms.slices <= (suits_reduction ? 1 : most_spelled_terms);
  if (!is_spelled_out && !suits_reduction) return nullptr;

  const auto factor = [&](std::size_t which) {
    const Expression& given = node.operands[which];
    const uword uses = terms[1 - which];
    const bool is_cheap = is_spelled_out ? node_of(given).is_ready && uses == 1 : is_small || uses <= 4;
    return try_settle(node_of(given)) || is_cheap ? given : wrap(given, given.shape(), Cut{});
  };
  const Expression products = product_terms(factor(0), factor(1), 2);
  Expression sums;
  if (is_spelled_out) {
    for (uword k = 0; k < terms.slices; ++k) {
      Expression term = graph::box(products, {0, 0, k}, node.shape, "");
      sums = k == 0 ? std::move(term) : std::move(sums) + std::move(term);
    }
    needs_coordinates_ = true;
  } else {
    sums = reduce_axes(Reducer::sum, products, along_slices);
  }
  return &prepared_.rewritten.emplace_front(&node, std::move(sums)).second;
}

}  // namespace tatu::detail
