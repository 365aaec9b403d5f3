#pragma once

#include <forward_list>
#include <utility>
#include <vector>

#include "backend/backend.hpp"
#include "expr/node.hpp"
#include "plan/builder.hpp"

namespace tatu::detail {

/// What has been settled before a kernel is planned.
struct Prepared {
  /// Nodes whose values are in memory.
  std::vector<std::pair<const Node*, Buffer>> stored;
  /// The recipes of the matrices that were still waiting when the statement began.
  std::vector<std::pair<const Storage*, Expression>> recipes;
  /// The products that are computed as sums, and under no key any other graph that the planner has made.
  std::forward_list<std::pair<const Node*, Expression>> rewritten;

  [[nodiscard]] const Buffer* buffer_of(const Node& node) const {
    for (const auto& [key, buffer] : stored) {
      if (key == &node) return &buffer;
    }
    return nullptr;
  }
  /// A leaf's recipe, or a product's sums.
  [[nodiscard]] const Expression* substitute_for(const Node& node) const {
    if (const auto* leaf = node.as<Leaf>()) {
      for (const auto& [key, recipe] : recipes) {
        if (key == leaf->storage.get()) return &recipe;
      }
    }
    for (const auto& [key, sums] : rewritten) {
      if (key == &node) return &sums;
    }
    return nullptr;
  }
};

/// An index as a function of the domain's point: affine where possible, and otherwise a computed `value`.
struct Coordinate {
  std::int64_t offset = 0;
  Strides stride{};
  Value value = {};
};

/// Which of a node's elements each point of the domain wants: by row, column and slice, or if `is_linear`
/// by the column-major index in `along[0]`.
struct Index {
  std::array<Coordinate, 3> along;
  bool is_linear;
};

/// Turns a graph into the instructions of one program, by pushing indices down to the leaves.
class Lowering {
 public:
  /// Where a kernel reads a matrix.
  struct Read {
    Storage* storage;
    const Node* view;  ///< The window through which it does, if any.
    std::uint16_t access;
    std::uint8_t element_bytes;
    bool is_indexed;
  };

  /// The domain has the shape of `source`, or one dimension if `flat`. Throws `CapacityExceeded`.
  Lowering(const Prepared& prepared, const Node& source, bool flat);

  /// Ends the program with a store to the elements of `view`, which are in `target`.
  void store(const Node& view, Handle target);
  /// Ends it with a store to a box, at `origin`, of an array of shape `whole`.
  void store(const Shape& whole, const Shape& origin, Handle target);
  /// Replaces the real result by its running sum, which is held as `wide`.
  void accumulate(ElementType wide);
  void reduce(Reducer reducer, Bits divisor);

  /// Puts the domain's axes in this order, and merges those that every access walks as one.
  void arrange(std::array<std::size_t, 3> order);
  /// The axes by how far apart an access's elements lie along them.
  [[nodiscard]] std::array<std::size_t, 3> order_of(const Access& access) const;

  Program program;
  FixedVector<Read, Program::most_accesses> reads;

 private:
  Parts lower(const Node& node, const Index& index);
  Parts lower_once(const Node& node, const Index& index);
  Parts lower_map(const Node& node, Function function, const Index& index);
  Parts lower_draw(const Node& node, const Draw& draw, const Index& index);
  Parts lower_transform(const Node& node, const Transform& transform, const Index& index);
  Parts load(const Node& node, Handle handle, const Index& index, Storage* storage = nullptr);
  /// The index into the first operand of a window, a reshape or a gather.
  Index inward(const Node& node, const Index& index);

  Coordinate linear(const Index& index, const Shape& shape);
  std::array<Coordinate, 3> coordinates(const Index& index, const Shape& shape);
  bool split_affine(const Coordinate& flat, const Shape& shape, std::array<Coordinate, 3>& split) const;
  Coordinate scaled(const Coordinate& a, std::int64_t factor, const Coordinate& addend);
  Value value_of(const Coordinate& coordinate);
  Value index_constant(std::uint64_t number);
  std::uint16_t add_access(Handle handle, const Coordinate& coordinate, std::uint64_t reach);
  void finish(Handle target, const Coordinate& place, std::uint64_t reach);

  struct Known {
    const Node* node;
    const Index* index;
    Parts parts;
  };

  const Prepared& prepared_;
  ElementType type_;
  const Node* view_ = nullptr;
  FixedVector<Index, 256> indices_;  // They stay, so that an address identifies one.
  FixedVector<Known, 256> known_;
  Parts result_;
};

}  // namespace tatu::detail
