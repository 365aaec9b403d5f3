#include "expr/node.hpp"

#include <algorithm>
#include <stdexcept>

#include "matrix/storage.hpp"

namespace tatu::detail {
namespace {

constexpr int heaviest_kernel = 128;
constexpr int deepest_graph = 4096;  // Planning and destruction recurse.

struct Spares {
  static constexpr int most = 128;
  void* first;
  int room;  // 0 until the thread has a Janitor, and again after that has run.
  bool has_janitor;
};
[[gnu::tls_model("initial-exec")]] constinit thread_local Spares spares{};

void*& next_of(void* spare) { return *static_cast<void**>(spare); }

struct Janitor {
  ~Janitor() {
    while (spares.first != nullptr) ::operator delete(std::exchange(spares.first, next_of(spares.first)));
    spares.room = 0;
  }
};

[[gnu::noinline]] void* allocate_afresh(std::size_t bytes) {
  if (!std::exchange(spares.has_janitor, true)) {
    thread_local Janitor janitor;
    spares.room = Spares::most;
  }
  return ::operator new(bytes);
}

void include(Node& node, const Node& operand) {
  node.weight = static_cast<std::uint16_t>(node.weight + operand.weight);
  node.depth = std::max(node.depth, static_cast<std::uint16_t>(operand.depth + 1));
  node.is_linear = node.is_linear && operand.is_linear;
  node.is_ready = node.is_ready && operand.is_ready;
}

void cut_heaviest_operand(Node& node) {
  Expression& heaviest = *std::ranges::max_element(
      node.operands, {}, [](const Expression& operand) { return operand ? node_of(operand).weight : 0; });
  node.weight = static_cast<std::uint16_t>(node.weight + 1 - node_of(heaviest).weight);
  node.is_ready = false;
  heaviest = wrap(heaviest, heaviest.shape(), Cut{});
}

[[gnu::noinline]] void summarise_other_kinds(Node& node) {
  if (const auto* leaf = node.as<Leaf>()) {
    if (const Expression recipe = leaf->storage->recipe()) include(node, node_of(recipe));
  } else if (const auto* assemble = node.as<Assemble>()) {
    for (const auto& piece : assemble->pieces) include(node, node_of(piece.source));
  }
  const auto* iota = node.as<Iota>();
  if (node.as<Window>() || (iota != nullptr && iota->axis != Iota::index)) node.is_linear = false;
  if (node.as<Gather>()) node.is_linear = node.operand(1).is_linear;
  if (node.as<Checked>()) node.is_ready = false;
  if (node.is_boundary()) {
    node.weight = 1;
    node.is_linear = true;
    node.is_ready = false;
  }
}

}  // namespace

void* Node::operator new(std::size_t bytes) {
  if (spares.first == nullptr) return allocate_afresh(bytes);
  ++spares.room;
  return std::exchange(spares.first, next_of(spares.first));
}

void Node::operator delete(void* memory) noexcept {
  if (spares.room == 0) return ::operator delete(memory);
  --spares.room;
  next_of(memory) = std::exchange(spares.first, memory);
}

Expression finish(Node* node) {
  Expression owner(node);
  for (const Expression& operand : node->operands) {
    if (operand) include(*node, node_of(operand));
  }
  if (!node->as<Map>() && !node->as<Constant>()) summarise_other_kinds(*node);
  if (node->depth > deepest_graph) {
    throw std::length_error("an expression may nest " + std::to_string(deepest_graph) +
                            " deep; assign a part of it to a matrix");
  }
  while (node->weight > heaviest_kernel && !node->as<Leaf>()) cut_heaviest_operand(*node);
  return owner;
}

Expression::Expression(const Expression& other) noexcept : node_(other.node_) {
  if (node_ != nullptr) node_->references.fetch_add(1, std::memory_order_relaxed);
}

void Expression::release(const NodeHeader* node) noexcept {
  // A sole owner need not pay for an atomic operation.
  if (node->references.load(std::memory_order_acquire) == 1 ||
      node->references.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    delete static_cast<const Node*>(node);
  }
}

}  // namespace tatu::detail
