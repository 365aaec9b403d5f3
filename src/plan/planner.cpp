#include "plan/planner.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "backend/curand.hpp"
#include "backend/registry.hpp"
#include "expr/build.hpp"
#include "matrix/storage.hpp"

namespace tatu::detail {
namespace {

std::size_t bytes_of(const Node& node) { return node.shape.count() * size_of(node.type); }

// Where the order of the elements is all that matters, a reshape at the top would only cost divisions.
const Node& without_reshape(const Node& node) { return node.as<Reshape>() ? node.operand(0) : node; }

bool is_zero(const Node& node) {
  const auto* constant = node.as<Constant>();
  return constant != nullptr && constant->value.real == 0 && constant->value.imag == 0;
}

// A draw that cannot be fused, with the conversion that may follow it.
const Node* unfused_draw(const Node& node) {
  const auto* map = node.as<Map>();
  const Node& inner =
      map != nullptr && map->function == Function::convert && !is_complex(node.type) ? node.operand(0) : node;
  return inner.as<Draw>() && inner.is_boundary() ? &inner : nullptr;
}

Region written_region(const Program& program) {
  const Instruction& last = program.code.back();
  return Region::of(program, program.accesses.back(), size_of(last.type), last.op == Op::scatter);
}

// On the host, two matrices may lie in the same memory of the user's.
bool overlaps(const Program& program, const Lowering::Read& read, bool is_host) {
  const Access& in = program.accesses[read.access];
  const Access& out = program.accesses.back();
  const std::size_t out_bytes = size_of(program.code.back().type);
  const auto base = [&](const Access& access) {
    return is_host ? reinterpret_cast<std::uintptr_t>(access.handle) : 0;
  };
  if (in.handle != out.handle && (base(in) + in.reach * read.element_bytes <= base(out) ||
                                  base(out) + out.reach * out_bytes <= base(in) || !is_host)) {
    return false;
  }
  const bool is_regular = !read.is_indexed && program.code.back().op == Op::store;
  if (is_regular && in.handle == out.handle && read.element_bytes == out_bytes && in.stride == out.stride) {
    if (in.offset == out.offset) return false;  // Each point reads what it alone then writes.
    if (program.rank() == 1 && out.stride[0] != 0 && (in.offset - out.offset) % out.stride[0] != 0)
      return false;
  }
  const Region source = Region::of(program, in, read.element_bytes, read.is_indexed);
  const Region target = written_region(program);
  return base(in) + source.first < base(out) + target.end() &&
         base(out) + target.first < base(in) + source.end();
}

}  // namespace

void require_unchanged(const Node& leaf) {
  const Shape& now = leaf.as<Leaf>()->storage->shape;
  if (now == leaf.shape) return;
  throw std::logic_error("a matrix changed its size from " + text_of(leaf.shape) + " to " + text_of(now) +
                         " while an expression or a view referred to it");
}

void Planner::survey(const Node& node) {
  if (const auto* leaf = node.as<Leaf>()) {
    if (leaf->storage->shape != node.shape) require_unchanged(node);
    Backend* const place = leaf->storage->backend();
    if (Expression recipe = leaf->storage->recipe()) {
      generators_backend_ = place;
      survey(node_of(recipe));
      prepared_.recipes.emplace_back(leaf->storage.get(), std::move(recipe));
    } else if (place != backend_ && node.shape.count() != 0) {
      if (backend_ != nullptr) {
        throw std::logic_error("the operands are on two devices, " + backend_->device().name + " and " +
                               place->device().name + "; copy one across with .to()");
      }
      backend_ = place;
    }
    return;
  }
  // Between boundaries a graph is small, however much of it is shared.
  if (!node.is_ready && node.is_boundary()) {
    if (!surveyed_) surveyed_.emplace();
    if (!surveyed_->insert(&node).second) return;
    if (const auto* assemble = node.as<Assemble>()) {
      for (const auto& piece : assemble->pieces) survey(node_of(piece.source));
    }
  }
  for (const Expression& operand : node.operands) {
    if (operand) survey(node_of(operand));
  }
}

Backend& Planner::choose_backend(Backend* fallback) {
  if (backend_ == nullptr) backend_ = fallback != nullptr ? fallback : generators_backend_;
  if (backend_ == nullptr) backend_ = &current_backend();
  return *backend_;
}

std::span<const Expression> Planner::fused_operands(const Node& node) const {
  if (prepared_.buffer_of(node) != nullptr) return {};
  if (const auto* leaf = node.as<Leaf>()) {
    for (const auto& [storage, recipe] : prepared_.recipes) {
      if (storage == leaf->storage.get()) return {&recipe, 1};
    }
  }
  return {node.operands.begin(), std::ranges::find(node.operands, nullptr, &Expression::header)};
}

void Planner::prepare(const Node& node, bool is_shared) {
  if (node.is_ready || prepared_.buffer_of(node) != nullptr) return;
  is_shared = is_shared || node.references.load(std::memory_order_relaxed) > 1;
  if (node.is_boundary()) return keep(node, is_shared);
  for (const Expression& operand : fused_operands(node)) prepare(node_of(operand), is_shared);
  const auto* checked = node.as<Checked>();
  if (checked != nullptr && node.shape.count() != 0) {
    uword highest = 0;
    reduce(node.operand(0), Reducer::max, all_axes, 1, &highest, true);
    if (highest >= checked->limit) out_of_bounds(checked->who);
  }
}

void Planner::keep(const Node& node, bool is_shared) {
  const std::size_t before = unshared_.size();
  Buffer buffer = compute(node);
  // A long chain must not hold on to all of its temporaries. Whatever turns out to be needed after all is
  // computed again.
  if (node.is_boundary()) {
    const auto spent = std::span(unshared_).subspan(before);
    std::erase_if(prepared_.stored,
                  [&](const auto& entry) { return std::ranges::count(spent, entry.first) != 0; });
    unshared_.resize(before);
  }
  if (!is_shared) unshared_.push_back(&node);
  prepared_.stored.emplace_back(&node, std::move(buffer));
}

Buffer Planner::compute(const Node& node) {
  Buffer buffer(*backend_, bytes_of(node));
  fill(node, buffer.handle());
  return buffer;
}

void Planner::fetch(const Node& node, void* elements) {
  const std::size_t bytes = bytes_of(node);
  if (backend_->is_host() || bytes == 0) return fill(node, elements);
  if (const auto* reduction = node.as<Reduce>(); reduction != nullptr && reduction->axes == all_axes) {
    prepare(node.operand(0));
    return reduce(node.operand(0), reduction->reducer, all_axes, reduction->divisor, elements, true);
  }
  const Buffer values(*backend_,
                      bytes <= sizeof(Scalar) && node.as<Map>() ? backend_->result_pool() : backend_->pool(),
                      bytes);
  fill(node, values.handle());
  backend_->download(elements, {values.handle()}, bytes);
}

int Planner::weight_of(const Node& node) const {
  int weight = 1;
  for (const Expression& operand : fused_operands(node)) weight += weight_of(node_of(operand));
  return weight;
}

// Computes about half of a kernel that has too many arguments or instructions.
void Planner::split(const Node& source) {
  const int half = weight_of(source) / 2;
  const Node* part = &source;
  do {
    const auto operands = fused_operands(*part);
    if (operands.empty()) throw std::logic_error("an operation does not fit in a kernel of this device");
    part = &node_of(*std::ranges::max_element(
        operands, {}, [&](const Expression& one) { return weight_of(node_of(one)); }));
  } while (weight_of(*part) > std::max(half, 3));
  if (weight_of(*part) == 1) throw std::logic_error("an operation does not fit in a kernel of this device");
  keep(*part);
}

// Calls `use` with the lowered source, and returns what it does. Work that `use` wants done first must wait
// until this has returned, since a kernel takes much stack.
template <class Use>
bool Planner::with_kernel(const Node& source, bool flat, const Use& use) {
  const auto attempt = [&]() __attribute__((noinline)) {
    Lowering kernel(prepared_, source, flat);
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

// Makes sure that the kernel can be launched, and that the device has what it reads.
void Planner::admit(const Lowering& kernel) {
  const Program& program = kernel.program;
  if (!backend_->is_host()) {
    if (!backend_->accepts(program)) throw CapacityExceeded();
    for (const Lowering::Read& read : kernel.reads) {
      read.storage->prepare_read(
          Region::of(program, program.accesses[read.access], read.element_bytes, read.is_indexed));
    }
  }
}

void Planner::fill(const Node& whole, Handle target) {
  const Node& node = prepared_.buffer_of(whole) != nullptr ? whole : without_reshape(whole);
  if (node.shape.count() == 0) {
    for (const Expression& operand : fused_operands(node))
      prepare(node_of(operand));  // Indices are still checked.
  } else if (is_zero(node)) {
    backend_->clear(target, bytes_of(node));
  } else if (const Node* draw = unfused_draw(node)) {
    fill_with_draw(*draw, *draw->as<Draw>(), node.type, target);
  } else if (const auto* reduction = node.as<Reduce>()) {
    const Node& source = node.operand(0);
    prepare(source);
    reduce(source, reduction->reducer, reduction->axes, reduction->divisor, target);
  } else if (const auto* assemble = node.as<Assemble>()) {
    for (const auto& piece : assemble->pieces) prepare(node_of(piece.source));
    for (const auto& piece : assemble->pieces)
      fill_box(node_of(piece.source), node.shape, piece.origin, target);
  } else if (node.as<Cut>()) {
    fill(node.operand(0), target);
  } else {
    prepare(node);
    fill_box(node, node.shape, {0, 0, 0}, target);
  }
}

void Planner::fill_box(const Node& source, const Shape& whole, const Shape& origin, Handle target) {
  with_kernel(source, source.is_linear && source.shape == whole, [&](Lowering& kernel) {
    kernel.store(whole, origin, target);
    kernel.arrange({0, 1, 2});
    admit(kernel);
    backend_->run(kernel.program);
    return true;
  });
}

void Planner::fill_with_draw(const Node& node, const Draw& draw, ElementType type, Handle target) {
  const uword count = node.shape.count();
  Program program;
  program.extent = {count, 1, 1};
  const auto add_access = [&](Handle handle) {
    return static_cast<std::uint16_t>(program.accesses.add({handle, 0, {1, 0, 0}, count}));
  };
  Instruction sampling{.op = Op::xorwow,
                       .type = node.type,
                       .variant = static_cast<std::uint8_t>(draw.sampler.distribution),
                       .access = add_access(nullptr)};
  program.draws.add(arguments_of(draw));

  Value value;
  Buffer temporary;
  if (draw.cursor.engine == Engine::xorwow) {
    value = emit(program, sampling);
  } else {
    // The target itself serves if its elements have the right size, since kernels may work in place.
    if (size_of(type) != size_of(node.type)) temporary = Buffer(*backend_, bytes_of(node));
    Handle drawn = temporary.handle() != nullptr ? temporary.handle() : target;
    backend_->curand().generate(draw.sampler, draw.cursor, drawn, count);
    const Distribution distribution = draw.sampler.distribution;
    const bool is_finished = distribution == Distribution::normal || distribution == Distribution::words;
    if (is_finished && type == node.type) return;
    value = emit(program, {.op = Op::load, .type = node.type, .access = add_access(drawn)});
    sampling.op = Op::sample;
    if (distribution == Distribution::uniform)
      sampling.variant = static_cast<std::uint8_t>(Distribution::rescale);
    if (!is_finished) value = emit(sampling, {value});
  }
  emit({.op = Op::store, .type = type, .access = add_access(target)}, {convert({value}, type, true).real});
  backend_->run(program);
}

void Planner::reduce(const Node& operand, Reducer reducer, std::uint8_t axes, long double divisor,
                     Handle target, bool is_target_host) {
  const bool is_total = axes == all_axes;
  // The parts must come across anyway, and the host merges them sooner than a second kernel starts.
  const bool is_fetched = is_target_host && !backend_->is_host();
  const Node& source =
      is_total && prepared_.buffer_of(operand) == nullptr ? without_reshape(operand) : operand;
  Reduction division;
  Buffer parts;
  // Partial means divide by a power of two, which loses nothing.
  const auto first_divisor = static_cast<long double>(std::bit_ceil(static_cast<std::uint64_t>(divisor)));
  with_kernel(source, is_total && source.is_linear, [&](Lowering& kernel) {
    Program& program = kernel.program;
    const auto is_reduced = [&](std::size_t axis) { return (axes >> axis & 1) != 0; };
    // Follow the largest operand through memory.
    const auto lead = std::ranges::max_element(program.accesses, {}, &Access::reach);
    std::array<std::size_t, 3> order =
        lead == program.accesses.end() ? std::array<std::size_t, 3>{0, 1, 2} : kernel.order_of(*lead);
    division = {.outputs = 1, .length = 1, .in_segments = is_reduced(order[0])};
    for (std::size_t axis = 0; axis < 3; ++axis)
      (is_reduced(axis) ? division.length : division.outputs) *= program.extent[axis];
    if (division.outputs == 1) division.in_segments = true;
    backend_->divide(division);
    if (!is_total) {
      std::ranges::sort(order, {}, [&](std::size_t axis) {
        return std::pair{is_reduced(axis) != division.in_segments, axis};
      });
    }
    kernel.reduce(
        reducer,
        scalar_of(source.type, is_real(source.type) ? (division.parts == 1 ? divisor : first_divisor) : 1)
            .real);
    kernel.arrange(order);
    admit(kernel);
    const std::uint64_t results = division.outputs * division.parts;
    if (division.parts > 1 || is_fetched)
      parts = Buffer(*backend_, is_fetched ? backend_->result_pool() : backend_->pool(),
                     results * size_of(source.type));
    program.accesses[program.accesses.size() - 1] = {
        parts.bytes() != 0 ? parts.handle() : target, 0, {}, results};
    program.reduction = division;
    backend_->run(program);
    return true;
  });
  if (is_fetched) {
    Buffer fetched(host_backend(), division.parts == 1 ? 0 : parts.bytes());
    backend_->download(division.parts == 1 ? target : fetched.handle(), {parts.handle()}, parts.bytes());
    parts = std::move(fetched);
  }
  if (division.parts == 1) return;
  const Shape shape = division.in_segments ? Shape{division.parts, division.outputs}
                                           : Shape{division.outputs, division.parts};
  const Node partial(source.type, shape, Cut{}, {}, {}, {});
  Planner merger;
  merger.backend_ = parts.backend();
  merger.prepared_.stored.emplace_back(&partial, std::move(parts));
  merger.reduce(partial, reducer, division.in_segments ? 1 : 2, divisor / first_divisor, target);
}

// Launches unless the kernel reads what it would overwrite. Then `conflict` is the node to compute first:
// a small view, or null for the whole source.
bool Planner::try_write(Lowering& kernel, Storage& target, const Node*& conflict) {
  const Program& program = kernel.program;
  for (const Lowering::Read& read : kernel.reads) {
    if (program.is_serial || !overlaps(program, read, backend_->is_host())) continue;
    conflict = read.view != nullptr && 2 * read.view->shape.count() <= program.count() ? read.view : nullptr;
    return false;
  }
  if (backend_->is_host()) {
    backend_->run(program);
  } else {
    admit(kernel);
    target.write(written_region(program), [&] { backend_->run(program); });
  }
  return true;
}

bool Planner::try_overwrite(const Node& whole, Storage& target) {
  const Node& source = without_reshape(whole);
  if (is_zero(source) || unfused_draw(source) != nullptr) {
    target.write(target.whole(), [&] { fill(source, target.handle()); });
    return true;
  }
  if (!source.is_ready && source.is_boundary()) return false;  // A fresh buffer costs these nothing.
  prepare(source);
  for (const Node* conflict = nullptr;; keep(*conflict)) {
    const bool is_done = with_kernel(source, source.is_linear, [&](Lowering& kernel) {
      kernel.store(source.shape, {0, 0, 0}, target.handle());
      if (!source.is_linear) kernel.arrange({0, 1, 2});
      return try_write(kernel, target, conflict);
    });
    if (is_done || conflict == nullptr) return is_done;
  }
}

void Planner::store(const Node& source, const Node& view, Storage& target, bool is_serial) {
  for (const Node* conflict = nullptr;; keep(conflict != nullptr ? *conflict : source)) {
    const bool is_done = with_kernel(source, source.is_linear && view.is_linear, [&](Lowering& kernel) {
      kernel.store(view, target.handle());
      kernel.arrange(kernel.order_of(kernel.program.accesses.back()));
      kernel.program.is_serial = is_serial;
      return try_write(kernel, target, conflict);
    });
    if (is_done) return;
  }
}

}  // namespace tatu::detail
