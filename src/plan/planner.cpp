#include "plan/planner.hpp"

#include <algorithm>
#include <stdexcept>

#include "backend/registry.hpp"
#include "expr/build.hpp"
#include "matrix/storage.hpp"
#include "plan/direct.hpp"

namespace tatu::detail {
namespace {

constexpr std::size_t briefest_download = 4096;  // In bytes. Below it a copy's cost is all latency.

// Whether a single element is a function of constants and of no reduction but `total`, which it sets if null.
bool is_of_one_total(const Node& node, const Node*& total) {
  if (const auto* reduction = node.as<Reduce>())
    return !gives_places(reduction->reducer) && (total == &node || std::exchange(total, &node) == nullptr);
  if (!node.as<Map>()) return node.as<Constant>() != nullptr;
  return std::ranges::all_of(node.operands, [&](const Expression& operand) {
    return !operand || is_of_one_total(node_of(operand), total);
  });
}

bool are_known_below(const Node& indices, uword limit) {
  if (const auto* leaf = indices.as<Leaf>()) return leaf->storage->index_bound() <= limit;
  const bool selects = indices.as<Window>() || indices.as<Reshape>() || indices.as<Gather>();
  return selects && are_known_below(indices.operand(0), limit);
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
  if (const Expression* substitute = prepared_.substitute_for(node)) return {substitute, 1};
  return {node.operands.begin(), std::ranges::find(node.operands, nullptr, &Expression::header)};
}

void Planner::prepare(const Node& node, bool is_shared) {
  if (node.is_ready || prepared_.buffer_of(node) != nullptr) return;
  is_shared = is_shared || node.references.load(std::memory_order_relaxed) > 1;
  if (node.is_boundary() && as_sums(node) == nullptr) return keep(node, is_shared);
  for (const Expression& operand : fused_operands(node)) prepare(node_of(operand), is_shared);
  if (const auto* checked = node.as<Checked>()) check(without_reshape(node.operand(0)), *checked);
}

void Planner::check(const Node& indices, const Checked& checked) {
  if (indices.shape.count() == 0 || are_known_below(indices, checked.limit)) return;
  uword highest = 0;
  reduce(indices, Reducer::max, all_axes, 1, &highest, Delivery::to_host);
  if (highest >= checked.limit) out_of_bounds(checked.who);
  if (const auto* leaf = indices.as<Leaf>()) leaf->storage->note_index_bound(highest + 1);
}

void Planner::keep(const Node& node, bool is_shared) {
  const std::size_t before = unshared_.size();
  Buffer buffer(*backend_, bytes_of(node));
  if (node.as<Reduce>() && !backend_->is_host()) {
    reduce(node, buffer.handle(), Delivery::with_next);
  } else {
    fill(node, buffer.handle());
  }
  // A long chain must not hold on to all of its temporaries. Whatever turns out to be needed after all is
  // computed again.
  if (node.is_boundary()) {
    const auto spent = std::span(unshared_).subspan(before);
    const auto is_spent = [&](const auto& entry) { return std::ranges::count(spent, entry.first) != 0; };
    for (auto& entry : prepared_.stored) {
      if (is_spent(entry)) retire(std::move(entry.second));
    }
    std::erase_if(prepared_.stored, is_spent);
    unshared_.resize(before);
  }
  if (!is_shared) unshared_.push_back(&node);
  prepared_.stored.emplace_back(&node, std::move(buffer));
}

void Planner::launch(Program* program) {
  if (waiting_.empty()) return program != nullptr ? backend_->run(*program) : void();
  FixedVector<Program*, most_waiting + 1> programs;
  for (const auto& earlier : waiting_) programs.add(earlier.get());
  if (program != nullptr) programs.add(program);
  backend_->run_in_turn(programs);
  waiting_.clear();
  retired_.clear();
}

void Planner::retire(Buffer buffer) {
  if (!waiting_.empty()) retired_.push_back(std::move(buffer));
}

Buffer Planner::compute(const Node& node) {
  Buffer buffer(*backend_, bytes_of(node));
  fill(node, buffer.handle());
  return buffer;
}

void Planner::fetch(const Node& node, void* elements) {
  const std::size_t bytes = bytes_of(node);
  if (backend_->is_host() || bytes == 0) return fill(node, elements);
  if (const Node* total = nullptr;
      node.shape.count() == 1 && is_of_one_total(node, total) && total != nullptr) {
    // The host finishes sooner than another kernel starts.
    Buffer value(host_backend(), total == &node ? 0 : bytes_of(*total));
    reduce(*total, total == &node ? elements : value.handle(), Delivery::to_host);
    if (total != &node) on_host_with(*total, std::move(value)).fill(node, elements);
    return;
  }
  // What one kernel writes in one go may as well land on the host.
  const bool is_brief = bytes <= briefest_download && !node.is_boundary() && !is_zero(node);
  const Buffer values(*backend_, is_brief ? backend_->result_pool() : backend_->pool(), bytes);
  fill(node, values.handle());
  backend_->download(elements, {values.handle()}, bytes);
}

Planner Planner::on_host_with(const Node& node, Buffer values) {
  Planner planner;
  planner.backend_ = &host_backend();
  planner.prepared_.stored.emplace_back(&node, std::move(values));
  return planner;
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
  } else if (backend_->is_host() && node.is_boundary() && prepared_.buffer_of(node) == nullptr &&
             try_fill_directly(node, backend_, target)) {
    return;  // So a small reduction adds in the same order alone and inside a large statement.
  } else if (const Node* draw = unfused_draw(node)) {
    fill_with_draw(*draw, *draw->as<Draw>(), node.type, target);
  } else if (node.as<Reduce>()) {
    reduce(node, target, Delivery::now);
  } else if (const auto* assemble = node.as<Assemble>()) {
    for (const auto& piece : assemble->pieces) prepare(node_of(piece.source));
    for (const auto& piece : assemble->pieces)
      fill_box(node_of(piece.source), node.shape, piece.origin, target);
  } else if (node.as<Cut>()) {
    fill(node.operand(0), target);
  } else if (const Expression* sums = as_sums(node)) {
    fill(node_of(*sums), target);
  } else if (node.is_ready || !try_fill_with_product(node, target)) {
    prepare(node);
    fill_box(node, node.shape, {0, 0, 0}, target);
  }
}

void Planner::fill_box(const Node& source, const Shape& whole, const Shape& origin, Handle target) {
  with_kernel(source, source.is_linear && source.shape == whole, [&](Lowering& kernel) {
    kernel.store(whole, origin, target);
    kernel.arrange({0, 1, 2});
    admit(kernel);
    launch(&kernel.program);
    return true;
  });
}

}  // namespace tatu::detail
