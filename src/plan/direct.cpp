#include "plan/direct.hpp"

#include <cstring>
#include <forward_list>

#include "backend/footprint.hpp"
#include "backend/registry.hpp"
#include "backend/trace.hpp"
#include "backends/cpu/cpu_backend.hpp"
#include "backends/cpu/loops.hpp"
#include "backends/cpu/move.hpp"
#include "core/rounding.hpp"
#include "matrix/storage.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

// Of all the values that a statement computes. Beyond it a plan pays, by keeping them in a nearer cache.
constexpr std::size_t most_direct_bytes = 96 << 10;
constexpr uword most_direct_elements = 16384;  // More elements may be worth threads.

template <class Enum>
constexpr std::size_t number_of(Enum value) {
  return static_cast<std::size_t>(value);
}

constexpr bool gives_truth(Function function) {
  return gives_flags(function) && function <= Function::is_nan;
}

// Whether the backend's routine for a function is all there is to it.
bool has_routine(Function function, ElementType result, ElementType operand) {
  using enum Function;
  if (is_complex(result) || is_complex(operand)) return false;
  if (function < greater) return is_real(result) || (function <= select && function != divide);
  if (function == cast || function == convert)
    return is_real(result) || (function == cast && is_integer(operand));
  return function == square || gives_truth(function);
}

// Unless what is reduced lies side by side, or each round of it does, there are no `outputs`.
Reduction division_of(const Node& reduction) {
  const Shape& shape = reduction.operand(0).shape;
  const std::uint8_t axes = reduction.as<Reduce>()->axes;
  Reduction division{.outputs = reduction.shape.count(), .length = 1};
  bool has_kept = false;
  int changes = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (shape[axis] == 1) continue;
    const bool is_kept = (axes >> axis & 1) == 0;
    if (!is_kept) division.length *= shape[axis];
    if (changes == 0) division.in_segments = !is_kept;
    if (changes == 0 || is_kept != has_kept) ++changes;
    has_kept = is_kept;
  }
  if (changes > 2) division.outputs = 0;
  return division;
}

/// Whether a statement can run directly, and what it then needs to know.
class Admission {
 public:
  /// The statement is to change `bytes` at `target`.
  Admission(const void* target, std::size_t bytes, Backend* backend = nullptr)
      : target_(target), target_bytes_(bytes), backend_(backend) {}

  bool admits(const Node& source, Backend* fallback) {
    const uword count = source.shape.count();
    if (count > most_direct_elements || !admits(source, count, true)) return false;
    if (backend_ == nullptr) backend_ = fallback != nullptr ? fallback : &current_backend();
    return backend_->is_host();
  }

  [[nodiscard]] Backend& backend() const { return *backend_; }
  /// Whether the target must stay as it is until all values have been computed.
  [[nodiscard]] bool must_stage() const { return must_stage_; }
  /// The target if the statement reads it, and otherwise null.
  [[nodiscard]] const void* read_target() const { return reads_target_ ? target_ : nullptr; }

 private:
  // `count` is more than a scalar has. `is_in_step` says that each element goes to its own place.
  [[gnu::always_inline]] bool admits(const Node& node, uword count, bool is_in_step) {
    const auto* leaf = node.as<Leaf>();
    if (leaf == nullptr) return admits_operation(node, count, is_in_step);
    const Storage& storage = *leaf->storage;
    if (!storage.is_computed() || storage.shape != node.shape || count == 0) return false;
    if (storage.backend() != backend_) {
      if (backend_ != nullptr || !storage.backend()->is_host()) return false;
      backend_ = storage.backend();
    }
    const std::size_t bytes = storage.whole().run;
    if (overlap({storage.handle(), 0, bytes}, {target_, 0, target_bytes_}, true)) {
      reads_target_ = true;
      must_stage_ |= !is_in_step || storage.handle() != target_ || bytes != target_bytes_;
    }
    return true;
  }

  bool admits_whole(const Node& node) { return admits(node, node.shape.count(), false); }

  // A plan computes only the part that is selected.
  bool admits_selection(const Node& from, uword count) {
    const bool is_costly = !from.as<Leaf>() && !from.is_boundary();
    return (!is_costly || from.shape.count() <= 2 * count + 64) && admits_whole(from);
  }

  bool admits_operation(const Node& node, uword count, bool is_in_step) {
    if (count == 0 || count > most_direct_elements) return false;
    if (node.as<Reshape>()) return admits(node.operand(0), count, is_in_step);
    bytes_ += count * size_of(node.type) + cpu::widest_vector;
    if (bytes_ > most_direct_bytes) return false;
    if (const auto* map = node.as<Map>()) {
      if (!has_routine(map->function, node.type, node.operand(0).type)) return false;
      const auto& [a, b, c] = node.operands;
      return admits(node_of(a), count, is_in_step) && (!b || admits(node_of(b), count, is_in_step)) &&
             (!c || admits(node_of(c), count, is_in_step));
    }
    if (node.as<Constant>()) return !is_complex(node.type);
    if (node.as<Window>()) return admits_selection(node.operand(0), count);
    if (node.as<Reduce>()) {
      Reduction division = division_of(node);
      if (division.outputs == 0 || node.operand(0).shape.count() > most_direct_elements) return false;
      if (!division.in_segments) cpu::divide_reduction(division);
      return division.parts == 1 && admits_whole(node.operand(0));
    }
    if (node.as<Product>()) {
      return is_real(node.type) && node.shape.slices == 1 &&
             cpu::SmallProduct::suits(node.shape.rows, node.shape.cols, node.operand(0).shape.cols) &&
             admits_whole(node.operand(0)) && admits_whole(node.operand(1));
    }
    if (const auto* assemble = node.as<Assemble>()) {
      return std::ranges::all_of(assemble->pieces,
                                 [&](const auto& piece) { return admits_whole(node_of(piece.source)); });
    }
    if (node.as<Gather>()) {
      return node.operand(1).type == ElementType::u64 && admits_whole(node.operand(1)) &&
             admits_selection(node.operand(0), count);
    }
    if (node.as<Checked>()) {
      must_stage_ = true;
      return admits_whole(node.operand(0));
    }
    return node.as<Iota>() || (node.as<Draw>() && !node.is_boundary() && count <= cpu::step_elements);
  }

  const void* target_;
  std::size_t target_bytes_;
  Backend* backend_;
  std::size_t bytes_ = 0;
  bool reads_target_ = false;
  bool must_stage_ = false;
};

/// Where a node's elements lie.
struct Strided {
  static Strided packed(const void* first, const Shape& shape) {
    const auto rows = static_cast<std::int64_t>(shape.rows);
    return {cpu::packed_grid(first, shape.rows), rows * static_cast<std::int64_t>(shape.cols)};
  }

  [[nodiscard]] bool is_packed(const Shape& shape) const {
    return (shape.rows == 1 || grid.down == 1) &&
           (shape.cols == 1 || static_cast<uword>(grid.across) == shape.rows) &&
           (shape.slices == 1 || static_cast<uword>(deep) == shape.rows * shape.cols);
  }

  [[nodiscard, gnu::always_inline]] Strided through(const Window& window, ElementType type) const {
    const Strides& origin = window.origin;
    const auto along = [&](std::uint8_t axis) {
      return (window.axis[0] == axis ? window.step[0] * grid.down : 0) +
             (window.axis[1] == axis ? window.step[1] * grid.across : 0) +
             (window.axis[2] == axis ? window.step[2] * deep : 0);
    };
    const std::int64_t corner = origin[0] * grid.down + origin[1] * grid.across + origin[2] * deep;
    return {{grid.first + corner * static_cast<std::int64_t>(size_of(type)), along(0), along(1)}, along(2)};
  }

  cpu::Grid grid;
  std::int64_t deep;
};

/// Runs an admitted statement.
class Direct {
 public:
  explicit Direct(const Admission& admission)
      : admission_(admission), steps_(static_cast<const cpu::CpuBackend&>(admission.backend()).steps()) {}

  void run(const Node& source, const Strided& target) {
    const auto subject = [&] { return "direct on " + std::to_string(source.shape.count()) + " elements"; };
    trace::record(trace::Event::kernel, admission_.backend(), subject, [&] {
      if (!admission_.must_stage()) return put(source, target);
      const Strided staged = Strided::packed(take(bytes_of(source)), source.shape);
      put(source, staged);
      copy(source, target, staged);
    });
  }

 private:
  void* take(std::size_t bytes) {
    bytes = round_up(bytes, cpu::widest_vector);
    if (used_ + bytes <= sizeof(stack_)) return stack_ + std::exchange(used_, used_ + bytes);
    return heap_.emplace_front(admission_.backend(), bytes).handle();
  }
  void* place_for(uword count, ElementType type, void* wish) {
    return wish != nullptr ? wish : take(count * size_of(type));
  }

  [[gnu::always_inline]] void copy(const Node& node, Strided target, Strided source) const {
    const auto size = static_cast<std::int64_t>(size_of(node.type));
    for (uword slice = 0; slice < node.shape.slices; ++slice) {
      steps_.copy(size_of(node.type))(target.grid, source.grid, node.shape.rows, node.shape.cols);
      target.grid.first += target.deep * size;
      source.grid.first += source.deep * size;
    }
  }

  [[gnu::always_inline]] void put(const Node& node, const Strided& target) {
    if (!target.is_packed(node.shape)) return copy(node, target, strided(node));
    const void* const result = values(node, node.shape.count(), target.grid.first);
    if (result != target.grid.first) std::memcpy(target.grid.first, result, bytes_of(node));
  }

  [[gnu::always_inline]] Strided strided(const Node& node) {
    return node.as<Window>() ? windowed(node) : Strided::packed(values(node), node.shape);
  }
  Strided windowed(const Node& node) {
    return strided(node.operand(0)).through(*node.as<Window>(), node.type);
  }

  /// The elements in order. If they must be computed they may go to `wish`, where that is not null.
  [[gnu::always_inline]] const void* values(const Node& node, uword count, void* wish = nullptr) {
    const auto* leaf = node.as<Leaf>();
    return leaf != nullptr ? leaf->storage->handle() : computed(node, count, wish);
  }
  [[gnu::always_inline]] const void* values(const Node& node) { return values(node, node.shape.count()); }

  const void* computed(const Node& node, uword count, void* wish) {
    if (const auto* map = node.as<Map>()) return mapped(node, map->function, count, wish);
    if (const auto* constant = node.as<Constant>())
      return repeated(constant->value.real, node.type, count, wish);
    if (node.as<Reshape>()) return values(node.operand(0), count, wish);
    if (node.as<Window>()) return selected(node, count, wish);
    if (const auto* checked = node.as<Checked>()) return checked_indices(node, *checked);
    if (const auto* draw = node.as<Draw>()) return drawn(node, *draw);
    void* const result = place_for(count, node.type, wish);
    fill(node, result);
    return result;
  }

  const void* repeated(Bits bits, ElementType type, uword count, void* wish = nullptr) {
    void* const result = place_for(count, type, wish);
    steps_.fill(result, count * size_of(type), cpu::repeated(bits, size_of(type)));
    return result;
  }

  const void* selected(const Node& node, uword count, void* wish) {
    const Strided source = strided(node);
    if (source.is_packed(node.shape)) return source.grid.first;
    void* const result = place_for(count, node.type, wish);
    copy(node, Strided::packed(result, node.shape), source);
    return result;
  }

  const void* apply(Function function, ElementType type, uword count, void* wish, const void* a,
                    const void* b, const void* c = nullptr) {
    void* const result = place_for(count, type, wish);
    steps_.functions[number_of(function)][number_of(type)](result, a, b, c, count);
    return result;
  }

  const void* converted(const void* source, ElementType from, ElementType to, uword count, void* wish) {
    void* const result = place_for(count, to, wish);
    steps_.casts[number_of(to)][number_of(from)](result, source, nullptr, nullptr, count);
    return result;
  }

  const void* mapped(const Node& node, Function function, uword count, void* wish) {
    const Node& first = node.operand(0);
    if (gives_truth(function)) return flags(node, node.type, count, wish);
    if (function == Function::select) {
      const void* const mask = flags(first, unsigned_type(node.type), count);
      return apply(function, node.type, count, wish, mask, values(node.operand(1), count),
                   values(node.operand(2), count));
    }
    if (function >= Function::convert)
      return converted(values(first, count), first.type, node.type, count, wish);
    // One operand may wait where the result will go, which leaves more of the cache to the rest.
    void* const result = place_for(count, node.type, wish);
    void* const spare = result == admission_.read_target() ? nullptr : result;
    const void* const a = values(first, count, spare);
    const void* const b = node.operands[1] ? values(node.operand(1), count, a == spare ? nullptr : spare) : a;
    return apply(function == Function::square ? Function::multiply : function, node.type, count, result, a,
                 b);
  }

  /// 1 where the node is not zero, in an unsigned type.
  const void* flags(const Node& node, ElementType type, uword count, void* wish = nullptr) {
    using enum Function;
    const auto* map = node.as<Map>();
    const bool is_test = map != nullptr && gives_truth(map->function);
    Function function = is_test ? map->function : not_equal;
    if (function == logical_and || function == logical_or) {
      return apply(function == logical_and ? min : max, type, count, wish,
                   flags(node.operand(0), type, count), flags(node.operand(1), type, count));
    }
    const Node& tested = is_test ? node.operand(0) : node;
    const void* a = values(tested, count);
    const void* b = function == is_nan ? a
                    : is_test          ? values(node.operand(1), count)
                                       : repeated(0, tested.type, count);
    if (function == greater || function == greater_equal) std::swap(a, b);
    if (function >= greater)
      function = function == is_nan ? not_equal : (function == greater ? less : less_equal);
    const ElementType own = unsigned_type(tested.type);
    const void* const result = apply(function, tested.type, count, own == type ? wish : nullptr, a, b);
    return own == type ? result : converted(result, own, type, count, wish);
  }

  const void* checked_indices(const Node& node, const Checked& checked) {
    const std::span indices(static_cast<const uword*>(values(node.operand(0))), node.shape.count());
    if (std::ranges::max(indices) >= checked.limit) out_of_bounds(checked.who);
    return indices.data();
  }

  const void* drawn(const Node& node, const Draw& draw) {
    const std::size_t size = size_of(node.type);
    const std::size_t blocks = divide_up(bytes_of(node), block_bytes);
    const cpu::Blocks which{arguments_of(draw), nullptr,
                            family_of(draw.cursor.engine) == EngineFamily::philox2x32};
    void* const words = take(bytes_of(node) + cpu::widest_batch);
    void* const result = take(bytes_of(node) + cpu::widest_batch);
    steps_.philox(words, blocks, which);
    steps_.sized[size / 8].sample[number_of(draw.sampler.distribution)](result, words,
                                                                        blocks * block_bytes / size, which);
    return result;
  }

  // For the nodes that always need memory of their own.
  [[gnu::noinline]] void fill(const Node& node, void* result) {
    const Shape& shape = node.shape;
    const std::size_t size = size_of(node.type);
    if (const auto* reduce = node.as<Reduce>()) {
      cpu::reduce_in_memory(steps_.reducers[number_of(reduce->reducer)][number_of(node.operand(0).type)],
                            division_of(node), size, scalar_of(node.type, reduce->divisor).real,
                            static_cast<const std::byte*>(values(node.operand(0))), result);
    } else if (node.as<Product>()) {
      steps_.multiply[size / 8]({cpu::packed_grid(result, shape.rows), strided(node.operand(0)).grid,
                                 strided(node.operand(1)).grid, shape.rows, shape.cols,
                                 node.operand(0).shape.cols});
    } else if (const auto* assemble = node.as<Assemble>()) {
      for (const auto& [source, origin] : assemble->pieces) {
        Strided box = Strided::packed(result, shape);
        box.grid.first += (origin.rows + (origin.cols + origin.slices * shape.cols) * shape.rows) * size;
        put(node_of(source), box);
      }
    } else if (node.as<Gather>()) {
      cpu::move(size, shape.count(), result, cpu::in_order, values(node.operand(0)),
                cpu::by_list(values(node.operand(1))));
    } else {
      enumerate(node.as<Iota>()->axis, shape, static_cast<std::uint64_t*>(result));
    }
  }

  void enumerate(std::uint8_t axis, const Shape& shape, std::uint64_t* result) const {
    if (axis == Iota::index) return steps_.enumerate(result, 0, 1, 0, shape.count(), 1);
    for (uword slice = 0; slice < shape.slices; ++slice, result += shape.rows * shape.cols) {
      steps_.enumerate(result, axis == 2 ? static_cast<std::int64_t>(slice) : 0, axis == 0 ? 1 : 0,
                       axis == 1 ? 1 : 0, shape.rows, shape.cols);
    }
  }

  const Admission& admission_;
  const cpu::Steps& steps_;
  alignas(cpu::widest_vector) std::byte stack_[most_direct_bytes];
  std::size_t used_ = 0;
  std::forward_list<Buffer> heap_;  // For the few values that admission does not count.
};

}  // namespace

bool try_fill_directly(const Node& source, Backend* fallback, void* elements) {
  Admission admission(elements, bytes_of(source));
  if (!admission.admits(source, fallback)) return false;
  Direct(admission).run(source, Strided::packed(elements, source.shape));
  return true;
}

bool try_overwrite_directly(const Node& source, Backend* fallback, Storage& target) {
  const std::size_t bytes = bytes_of(source);
  Admission admission(target.handle(), target.whole().run == bytes ? bytes : 0);
  if (!admission.admits(source, fallback)) return false;
  if (target.fits(admission.backend(), bytes)) {
    Direct(admission).run(source, Strided::packed(target.handle(), source.shape));
  } else {
    Buffer fresh(admission.backend(), bytes);
    Direct(admission).run(source, Strided::packed(fresh.handle(), source.shape));
    target.adopt(std::move(fresh));
  }
  return true;
}

bool try_store_directly(const Node& source, const Node& view, const Storage& target) {
  const auto* window = view.as<Window>();
  const Node& whole = window != nullptr ? view.operand(0) : view;
  if (!whole.as<Leaf>() || whole.shape != target.shape || source.shape != view.shape) return false;
  if (target.backend() == nullptr || !target.backend()->is_host()) return false;
  Admission admission(target.handle(), target.whole().run, target.backend());
  if (!admission.admits(source, nullptr)) return false;
  const Strided all = Strided::packed(target.handle(), whole.shape);
  Direct(admission).run(source, window != nullptr ? all.through(*window, view.type) : all);
  return true;
}

}  // namespace tatu::detail
