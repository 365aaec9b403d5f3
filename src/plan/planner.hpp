#pragma once

#include <optional>
#include <span>
#include <unordered_set>

#include "backend/blas.hpp"
#include "plan/lowering.hpp"

namespace tatu::detail {

/// Runs one statement: finds its device, checks it, cuts its graph into kernels and queues them. It writes
/// nothing of the user's before all checks have passed.
class Planner {
 public:
  Planner() = default;
  /// Surveys one operand, and chooses the backend.
  explicit Planner(const Node& node, Backend* fallback = nullptr) {
    survey(node);
    choose_backend(fallback);
  }

  /// Notes the devices of an operand's matrices. Throws if they differ, or a matrix has changed its size.
  void survey(const Node& node);
  /// That of the operands. If there are none it is `fallback`, that of a generator, or the current one.
  Backend& choose_backend(Backend* fallback = nullptr);
  [[nodiscard]] Backend& backend() const { return *backend_; }

  /// Checks indices, and computes what the node's kernel cannot. Some of that may wait for the next `launch`.
  void prepare(const Node& node) {
    if (!node.is_ready) prepare(node, false);
  }

  /// Fills a buffer that the node does not read.
  void fill(const Node& whole, Handle target);
  /// Likewise with the running sums along each row, on a GPU. Returns false, having written nothing, if
  /// the terms are better stored first.
  bool try_fill_with_row_sums(const Node& source, Handle target);
  Buffer compute(const Node& node);
  /// Fills the host's memory, on any backend.
  void fetch(const Node& node, void* elements);
  /// Fills all of `target`, which fits. Returns false, having written nothing, if that would change what
  /// is still to be read.
  bool try_overwrite(const Node& whole, Storage& target);
  /// As if the source were computed first. Both must be prepared. `is_serial` is for repeated indices.
  void store(const Node& source, const Node& view, Storage& target, bool is_serial = false);
  /// Has BLAS write a product, or a view plus a product, straight into that view of `target`, or if it is
  /// null into all of it. Returns false, having written nothing, for any other source.
  bool try_multiply(const Node& source, const Node* view, Storage& target);
  /// The node as BLAS can read it, for as long as the planner lasts. It is computed only if it must be.
  /// Its scalar factors go into `scale`, if that is given.
  Factor factor_of(const Node& node, cx_double* scale = nullptr);
  /// Where a matrix has the node's elements one after another, if one does.
  std::optional<Block> contiguous_block(const Node& node);

 private:
  void prepare(const Node& node, bool is_shared);
  void check(const Node& indices, const Checked& checked);
  void keep(const Node& node, bool is_shared = true);
  template <class Use>
  bool with_kernel(const Node& source, bool flat, const Use& use);
  void split(const Node& source);
  [[nodiscard]] std::span<const Expression> fused_operands(const Node& node) const;
  [[nodiscard]] int weight_of(const Node& node) const;
  bool try_write(Lowering& kernel, Storage& target, const Node*& conflict);
  void admit(const Lowering& kernel);
  void fill_box(const Node& source, const Shape& whole, const Shape& origin, Handle target);
  struct Placement;
  [[nodiscard]] Placement placement_of(const Node& node, const cx_double* scale) const;
  bool try_fill_with_product(const Node& node, Handle target);
  Multiplication multiplication_of(const Node& product, const Factor& target, cx_double scale);
  void fill_with_draw(const Node& node, const Draw& draw, ElementType type, Handle target);
  /// Null unless the node is a product that is not for BLAS.
  const Expression* as_sums(const Node& node);
  bool is_for_blas(const Node& node);
  /// Whether it is a view of a matrix in memory. One that still waits is computed: it has a name, so it may
  /// well be used again.
  bool try_settle(const Node& node);
  /// Whether they are views of the same matrix or node.
  [[nodiscard]] bool have_one_source(const Node& a, const Node& b) const;

  enum class Delivery : std::uint8_t {
    now,
    with_next,  ///< Its last program may wait for the one that reads the results, to share a kernel.
    to_host,
  };
  void reduce(const Node& node, Handle target, Delivery delivery);
  void reduce(const Node& operand, Reducer reducer, std::uint8_t axes, long double divisor, Handle target,
              Delivery delivery);
  struct Partial;
  /// Completes a reduction that needs no parts, and otherwise leaves them to be merged.
  Partial begin_reduction(const Node& operand, Reducer reducer, std::uint8_t axes, long double divisor,
                          Handle target, Delivery delivery);
  /// A planner for the host, to which the node's values are given.
  static Planner on_host_with(const Node& node, Buffer values);
  /// Runs the programs that wait, and then this one unless it is null.
  void launch(Program* program);
  /// Frees a temporary as soon as no waiting program can need it.
  void retire(Buffer buffer);

  static constexpr std::size_t most_waiting = 8;

  Backend* backend_ = nullptr;
  Backend* generators_backend_ = nullptr;
  Prepared prepared_;
  std::vector<const Node*> unshared_;  // Stored nodes that only one kernel reads.
  // Anything but a kernel that reads a stored buffer must `launch` these first.
  std::vector<std::unique_ptr<Program>> waiting_;
  std::vector<Buffer> retired_;
  bool needs_coordinates_ = false;  // A rewritten node does, whatever the graph says.
  std::optional<std::unordered_set<const Node*>> surveyed_;
};

// Calls `use` with the lowered source, and returns what it does. `use` may
// throw `CapacityExceeded` to have the kernel split.
template <class Use>
bool Planner::with_kernel(const Node& source, bool flat, const Use& use) {
  const auto attempt = [&]() __attribute__((noinline)) {
    Lowering kernel(prepared_, source, flat && !needs_coordinates_);
    return use(kernel);
  };
  for (;;) {
    try {
      return attempt();
    } catch (const CapacityExceeded&) {
      split(source);
    }
  }
}

inline std::size_t bytes_of(const Node& node) { return node.shape.count() * size_of(node.type); }

// Where the order of the elements is all that matters, a reshape at the top would only cost divisions.
inline const Node& without_reshape(const Node& node) { return node.as<Reshape>() ? node.operand(0) : node; }

inline bool is_zero(const Node& node) {
  const auto* constant = node.as<Constant>();
  return constant != nullptr && constant->value.real == 0 && constant->value.imag == 0;
}

// A draw that cannot be fused, with the conversion that may follow it.
inline const Node* unfused_draw(const Node& node) {
  const auto* map = node.as<Map>();
  const Node& inner =
      map != nullptr && map->function == Function::convert && !is_complex(node.type) ? node.operand(0) : node;
  return inner.as<Draw>() && inner.is_boundary() ? &inner : nullptr;
}

/// Throws `std::logic_error` if a leaf's matrix no longer has its shape.
void require_unchanged(const Node& leaf);

void evaluate(const Expression& source, Backend& backend, Handle target);
/// Gives `target` the values of `source`, on the device of its operands or else on `fallback`.
void overwrite(Storage& target, const Expression& source, Backend* fallback);
/// A new matrix that holds `buffer`.
Expression leaf_for(Buffer buffer, ElementType type, const Shape& shape);

}  // namespace tatu::detail
