// Products: their order, and what need not be formed.

#include <algorithm>
#include <cmath>

#include "expr/build.hpp"

namespace tatu::detail {
namespace {

constexpr std::size_t longest_chain = 16;  // Finding the best order takes the cube of this.

bool is_diagonal(const Expression& a) { return structure_of(a) == Structure::diagonal; }

// The column that a diagonal matrix was made from, or the diagonal of the matrix.
Expression diagonal_elements(const Expression& a) { return graph::diagonal(node_of(a).operands[1], 0, ""); }

Expression times(Expression a, Expression b) {
  const ElementType type = a.type();
  const Shape shape{a.shape().rows, b.shape().cols, a.shape().slices};
  if (is_diagonal(a) && is_diagonal(b)) return graph::diagmat(diagonal_elements(a) * diagonal_elements(b), 0);
  if (is_diagonal(a)) {
    return make(type, shape, Map{Function::multiply, Structure::scaled_rows},
                stretched(diagonal_elements(a), shape), std::move(b));
  }
  if (is_diagonal(b)) {
    return make(type, shape, Map{Function::multiply, Structure::scaled_columns}, std::move(a),
                stretched(graph::transpose(diagonal_elements(b), false), shape));
  }
  if (shape.count() == 1) return graph::dot(graph::transpose(std::move(a), false), std::move(b), false);
  return make(type, shape, Product{}, std::move(a), std::move(b));
}

bool is_chain(const Expression& a) {
  const Structure structure = structure_of(a);
  return (node_of(a).as<Product>() && a.shape().slices == 1) || structure == Structure::scaled_rows ||
         structure == Structure::scaled_columns;
}

// Without its windows, conjugations and scalars.
const Node& base_of(const Node& node) {
  if (const Expression* inner = scaled_operand(node)) return base_of(node_of(*inner));
  const auto* map = node.as<Map>();
  return node.as<Window>() || (map != nullptr && map->function == Function::conj) ? base_of(node.operand(0))
                                                                                  : node;
}

/// The factors of a product, and apart from them its scalars, which cost nothing once they are outside.
class Chain {
 public:
  /// Returns `a` without its scalars. The chain then has no more factors than `room`.
  const Expression& append(const Expression& a, std::size_t room) {
    if (const Expression* inner = scaled_operand(node_of(a))) {
      scalings_.push_back(a);
      return append(*inner, room);
    }
    flatten(a, room);
    return a;
  }

  /// The order that was written stays, unless another is cheaper.
  [[nodiscard]] static Expression product(const Expression& a, const Expression& b) {
    // A matrix times its own transpose must stay that, to be exactly symmetric.
    const std::size_t room = &base_of(node_of(a)) == &base_of(node_of(b)) ? 2 : longest_chain;
    Chain chain;
    const Expression& left = chain.append(a, room - 1);
    const std::size_t written = chain.factors_.size();
    const Expression& right = chain.append(b, room);
    const std::size_t end = chain.factors_.size();
    if (end == 2) return chain.scaled(times(left, right));
    const Orders orders = chain.cheapest_orders();
    const bool stays = chain.cut_at(orders, 0, written, end).cost <= orders[0][end].cost;
    return chain.scaled(stays ? times(left, right) : chain.in_order(orders, 0, end));
  }

  // The chain is cut where it is narrowest.
  [[nodiscard]] Expression diagonal_terms() const {
    const auto right =
        std::min_element(factors_.begin() + 1, factors_.end(),
                         [](const auto& a, const auto& b) { return a.shape().rows < b.shape().rows; });
    const auto cut = static_cast<std::size_t>(right - factors_.begin());
    const uword length = std::min(factors_.front().shape().rows, factors_.back().shape().cols);
    const Orders orders = cheapest_orders();
    return scaled(
        graph::head(in_order(orders, 0, cut), 0, length, "") *
        graph::transpose(graph::head(in_order(orders, cut, factors_.size()), 1, length, ""), false));
  }

 private:
  struct Order {
    double cost = 0;
    std::size_t cut = 0;
    bool is_diagonal = false;
  };
  /// By the first factor and the one after the last.
  using Orders = std::array<std::array<Order, longest_chain + 1>, longest_chain>;

  void flatten(const Expression& a, std::size_t room) {
    if (!is_chain(a) || factors_.size() + 2 > room) return factors_.push_back(a);
    const auto& operands = node_of(a).operands;
    const auto as_diagonal = [&](std::size_t which) {
      return graph::diagmat(graph::head(operands[which], 1 - which, 1, ""), 0);
    };
    flatten(structure_of(a) == Structure::scaled_rows ? as_diagonal(0) : operands[0], room - 1);
    flatten(structure_of(a) == Structure::scaled_columns ? as_diagonal(1) : operands[1], room);
  }

  [[nodiscard]] Order cut_at(const Orders& orders, std::size_t first, std::size_t cut,
                             std::size_t end) const {
    const Order& left = orders[first][cut];
    const Order& right = orders[cut][end];
    if (left.is_diagonal && right.is_diagonal) return {0, cut, true};
    const uword terms = left.is_diagonal || right.is_diagonal ? 1 : factors_[cut].shape().rows;
    const double results = static_cast<double>(factors_[first].shape().rows) *
                           static_cast<double>(factors_[end - 1].shape().cols);
    return {left.cost + right.cost + results * static_cast<double>(terms), cut};
  }

  [[nodiscard]] Orders cheapest_orders() const {
    Orders orders;
    for (std::size_t first = factors_.size(); first-- > 0;) {
      orders[first][first + 1].is_diagonal = is_diagonal(factors_[first]);
      for (std::size_t end = first + 2; end <= factors_.size(); ++end) {
        Order& best = orders[first][end] = cut_at(orders, first, end - 1, end);
        for (std::size_t cut = first + 1; cut + 1 < end; ++cut)
          best = std::ranges::min(best, cut_at(orders, first, cut, end), {}, &Order::cost);
      }
    }
    return orders;
  }

  [[nodiscard]] Expression in_order(const Orders& orders, std::size_t first, std::size_t end) const {
    if (end - first == 1) return factors_[first];
    const std::size_t cut = orders[first][end].cut;
    return times(in_order(orders, first, cut), in_order(orders, cut, end));
  }

  [[nodiscard]] Expression scaled(Expression a) const {
    for (const Expression& scaling : scalings_) {
      const Node& node = node_of(scaling);
      const Function function = node.as<Map>()->function;
      a = function == Function::negate
              ? graph::map(function, std::move(a))
              : graph::map(function, std::move(a), node.operands[is_scalar(node.operands[0]) ? 0 : 1]);
    }
    return a;
  }

  std::vector<Expression> factors_;
  std::vector<Expression> scalings_;
};

// A diagonal matrix stays one.
Expression promoted_to(ElementType type, Expression a) {
  if (a.type() == type) return a;
  return is_diagonal(a) ? graph::diagmat(cast(diagonal_elements(a), type), 0) : cast(std::move(a), type);
}

}  // namespace

cx_double scalar_factor(const Node& scaling) {
  if (scaling.as<Map>()->function == Function::negate) return -1;
  const Scalar bits = scaling.operand(is_scalar(scaling.operands[0]) ? 0 : 1).as<Constant>()->value;
  return with_type(part_type(scaling.type), [&]<class T>(T) {
    return cx_double(static_cast<double>(from_bits<T>(bits.real)),
                     static_cast<double>(from_bits<T>(bits.imag)));
  });
}

const Expression* scaled_operand(const Node& node) {
  const auto* map = node.as<Map>();
  if (map == nullptr || is_integer(node.type)) return nullptr;
  const auto& [first, second, third] = node.operands;
  if (map->function == Function::negate) return &first;
  if (map->function != Function::multiply || (!is_scalar(first) && !is_scalar(second))) return nullptr;
  // A scalar far from 1 may be what keeps the terms in range. And BLAS skips what it is to multiply by 0,
  // NaN included.
  const cx_double scalar = scalar_factor(node);
  const double size = std::abs(scalar.real()) + std::abs(scalar.imag());
  const double limit = part_type(node.type) == ElementType::f32 ? 0x1p30 : 0x1p200;
  if (!(size <= limit && size * limit >= 1)) return nullptr;
  return is_scalar(first) ? &second : &first;
}

Expression product_terms(Expression a, Expression b, std::uint8_t axis) {
  const std::uint8_t other = axis == 1 ? 2 : 1;
  Shape shape{a.shape().rows, b.shape().cols, b.shape().cols};
  shape[axis] = a.shape().cols;
  a = axis == 1 ? stretched(std::move(a), shape)
                : window(std::move(a), shape, {.step = {1, 1, 0}, .axis = {0, 2, 1}});
  return std::move(a) * window(std::move(b), shape, {.step = {1, 1, 0}, .axis = {axis, other, 0}});
}

Expression diagonal_terms(const Expression& a) {
  const Node* inner = &node_of(a);
  while (const Expression* operand = scaled_operand(*inner)) inner = &node_of(*operand);
  if (!inner->as<Product>() || inner->shape.slices != 1) return {};
  Chain chain;
  chain.append(a, longest_chain);
  return chain.diagonal_terms();
}

Expression graph::multiply(Expression a, Expression b) {
  const Shape of_a = a.shape();
  const Shape of_b = b.shape();
  if (of_a.cols != of_b.rows || (of_a.slices != of_b.slices && of_a.slices != 1 && of_b.slices != 1))
    throw_incompatible("matrix multiplication", of_a, of_b);
  const ElementType type = promoted(a.type(), b.type());
  const Shape shape{of_a.rows, of_b.cols, of_a.slices == 1 ? of_b.slices : of_a.slices};
  require_countable(shape, type);
  if (shape.count() == 0 || of_a.cols == 0) return filled(type, shape);
  a = promoted_to(type, std::move(a));
  b = promoted_to(type, std::move(b));
  if (shape.slices != 1) {
    return make(type, shape, Product{}, stretched(std::move(a), {of_a.rows, of_a.cols, shape.slices}),
                stretched(std::move(b), {of_b.rows, of_b.cols, shape.slices}));
  }
  const auto is_plain = [](const Expression& x) {
    return !is_chain(x) && scaled_operand(node_of(x)) == nullptr;
  };
  if (is_plain(a) && is_plain(b)) return times(std::move(a), std::move(b));
  return Chain::product(a, b);
}

Expression graph::affmul(const Expression& a, Expression b) {
  if (a.shape().cols != b.shape().rows + 1) throw_incompatible("affmul()", a.shape(), b.shape());
  Expression linear = head(a, 1, b.shape().rows, "");
  const Expression product = multiply(std::move(linear), std::move(b));
  return product + stretched(tail(a, 1, 1, ""), product.shape());
}

Expression graph::inverse(Expression a, bool is_positive_definite) {
  require_square(a, is_positive_definite ? "inv_sympd()" : "inv()");
  const Shape shape = a.shape();
  return shape.count() == 0 ? a : wrap(std::move(a), shape, Inverse{is_positive_definite});
}

}  // namespace tatu::detail
