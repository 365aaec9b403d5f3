#pragma once

#include <atomic>
#include <utility>

#include "tatu/size.hpp"

namespace tatu::detail {

/// The part of a graph node that inline code reads.
struct NodeHeader {
  mutable std::atomic<std::uint32_t> references{1};
  ElementType type{};
  Shape shape;
};

/// A shared handle to a node of the expression graph: a recipe for elements, which never changes.
class Expression {
 public:
  Expression() = default;
  /// Takes over one reference.
  explicit Expression(const NodeHeader* node) : node_(node) {}
  Expression(const Expression& other) noexcept : node_(other.node_) {
    if (node_ != nullptr) node_->references.fetch_add(1, std::memory_order_relaxed);
  }
  Expression(Expression&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  Expression& operator=(Expression other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~Expression() {
    if (node_ != nullptr) release(node_);
  }

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] const NodeHeader* header() const { return node_; }
  [[nodiscard]] ElementType type() const { return node_->type; }
  [[nodiscard]] const Shape& shape() const { return node_->shape; }

 private:
  static void release(const NodeHeader* node) noexcept;

  const NodeHeader* node_ = nullptr;
};

}  // namespace tatu::detail
