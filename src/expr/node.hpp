#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "core/element_type.hpp"
#include "random/sampler.hpp"
#include "random/stream.hpp"
#include "tatu/detail/graph.hpp"

namespace tatu::detail {

class Storage;

// What a node can be. All of Armadillo's functions are written with these.

/// The current elements of a matrix, which must still have the node's shape.
struct Leaf {
  std::shared_ptr<Storage> storage;
};

struct Constant {
  Scalar value;
  bool is_scalar = false;  ///< It takes the shape of the operands beside it.
};

/// Each element's coordinate along an axis, or its column-major index.
struct Iota {
  static constexpr std::uint8_t index = 3;
  std::uint8_t axis;
};

/// Holds its stream positions, so it has the same values wherever and however often it runs.
struct Draw {
  Sampler sampler;
  Cursor cursor;
};

inline tatu_draw arguments_of(const Draw& draw) {
  const auto& [a, b, c] = draw.sampler.parameters;
  return {draw.cursor.seed,
          draw.cursor.stream,
          draw.cursor.position,
          static_cast<tatu_size>(draw.cursor.engine),
          {a, b, c}};
}

/// Makes variates from its operands, which are other draws and parameters.
struct Transform {
  Distribution distribution;
  tatu_draw draw = {};
};

/// What is known of a matrix from the way it was written.
enum class Structure : std::uint8_t {
  general,
  diagonal,  ///< These three select from their second operand.
  upper,
  lower,
  scaled_rows,     ///< A diagonal matrix, as its first operand repeats it, times its second.
  scaled_columns,  ///< The first times a diagonal matrix.
};

struct Map {
  Function function;
  Structure structure = Structure::general;
};

/// A regular selection. The operand's k-th coordinate is origin[k] plus step[k] times ours along axis[k].
struct Window {
  Strides origin{0, 0, 0};
  Strides step{1, 1, 1};
  std::array<std::uint8_t, 3> axis{0, 1, 2};
};

/// The same elements in the same order.
struct Reshape {};

/// The first operand's elements at the column-major indices in the second.
struct Gather {};

/// Indices, which are checked against `limit` before anything is written.
struct Checked {
  uword limit;
  const char* who;
};

// The rest are computed before the kernel that reads them.

inline constexpr std::uint8_t down_columns = 1;
inline constexpr std::uint8_t across_rows = 2;
inline constexpr std::uint8_t along_slices = 4;
inline constexpr std::uint8_t all_axes = 7;

/// Along the axes whose bits are set.
struct Reduce {
  Reducer reducer;
  std::uint8_t axes;
  uword divisor;  ///< Of a mean.
};

/// Boxes of one array, which together cover it.
struct Assemble {
  struct Piece {
    Expression source;
    Shape origin;
  };
  std::vector<Piece> pieces;
};

/// Ends a kernel that would otherwise grow too large.
struct Cut {};

/// Of two matrices, or slice by slice.
struct Product {};

/// A product with it solves a system instead.
struct Inverse {
  bool is_positive_definite;
};

using Operation = std::variant<Leaf, Constant, Iota, Draw, Transform, Map, Window, Reshape, Gather, Checked,
                               Reduce, Assemble, Cut, Product, Inverse>;

/// What the planner needs to know of a node and all below it.
struct Summary {
  void include(const Summary& part) {
    weight += part.weight;
    depth = std::max(depth, part.depth + 1);
    is_linear &= part.is_linear;
    is_ready &= part.is_ready;
  }

  int weight = 1;  ///< The nodes that its kernel lowers, with shared ones counted at each use.
  int depth = 1;
  bool is_linear = true;  ///< It can be read by column-major index, without coordinates.
  bool is_ready = true;   ///< Nothing must run before its kernel.
};

struct Node : NodeHeader, Summary {
  template <class Kind>
  Node(ElementType element, const Shape& size, Kind&& kind, Expression&& a, Expression&& b, Expression&& c)
      : NodeHeader{{1}, element, size},
        operands{std::move(a), std::move(b), std::move(c)},
        operation(std::forward<Kind>(kind)) {}

  // A statement makes and drops several nodes, so each thread keeps a list of spare ones.
  static void* operator new(std::size_t /*bytes*/) {
    if (spares.first == nullptr) return allocate_afresh();
    ++spares.room;
    return std::exchange(spares.first, *static_cast<void**>(spares.first));
  }
  static void operator delete(void* memory) noexcept {
    if (spares.room == 0) return ::operator delete(memory);
    --spares.room;
    *static_cast<void**>(memory) = std::exchange(spares.first, memory);
  }

  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&operation);
  }
  [[nodiscard]] const Node& operand(std::size_t index) const {
    return *static_cast<const Node*>(operands[index].header());
  }
  /// Whether it is computed before the kernel that reads it.
  [[nodiscard]] bool is_boundary() const {
    const auto* draw = as<Draw>();
    return as<Reduce>() || as<Assemble>() || as<Cut>() || as<Product>() || as<Inverse>() ||
           (draw != nullptr && !is_counter_based(draw->cursor.engine));
  }

  std::array<Expression, 3> operands;
  Operation operation;

 private:
  struct Spares {
    void* first;
    int room;  // 0 until the thread has a janitor to free them at its end, and again after that.
    bool has_janitor;
  };
  [[gnu::tls_model("initial-exec")]] static constinit thread_local Spares spares;
  static void* allocate_afresh();
};

inline const Node& node_of(const Expression& expression) {
  return *static_cast<const Node*>(expression.header());
}

inline constexpr int heaviest_kernel = 128;
inline constexpr int deepest_graph = 4096;  // Planning and destruction recurse.

/// Completes a new node's summary, and holds it to the limits.
Expression finish_unusual(Node* node);

template <class Kind>
[[gnu::always_inline]] inline Expression make(ElementType type, const Shape& shape, Kind&& kind,
                                              Expression&& a = {}, Expression&& b = {}, Expression&& c = {}) {
  Summary summary;
  if (a) summary.include(node_of(a));
  if (b) summary.include(node_of(b));
  if (c) summary.include(node_of(c));
  auto* const node =
      new Node(type, shape, std::forward<Kind>(kind), std::move(a), std::move(b), std::move(c));
  static_cast<Summary&>(*node) = summary;
  constexpr bool is_usual = std::is_same_v<Kind, Map> || std::is_same_v<Kind, Constant>;
  return is_usual && summary.weight <= heaviest_kernel && summary.depth <= deepest_graph
             ? Expression(node)
             : finish_unusual(node);
}

/// Of one operand, whose type it keeps. The shape is by value, since it may be the operand's.
template <class Kind>
Expression wrap(Expression a, Shape shape, Kind&& kind) {
  const ElementType type = a.type();
  return make(type, shape, std::forward<Kind>(kind), std::move(a));
}

}  // namespace tatu::detail
