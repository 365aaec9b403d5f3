// Turns a product, with the views, transposes and scalars round it, into one call of BLAS.

#include <cmath>

#include "backend/footprint.hpp"
#include "expr/build.hpp"
#include "linalg/inverse.hpp"
#include "linalg/multiply.hpp"
#include "matrix/storage.hpp"
#include "plan/planner.hpp"

namespace tatu::detail {
namespace {

// Moves a node's scalar into `scale` if that stays in range, and returns what it scaled.
const Node* absorb_scalar(const Node& node, cx_double& scale, bool is_conjugated = false) {
  const Expression* const inner = scaled_operand(node);
  if (inner == nullptr) return nullptr;
  const cx_double both = scale * (is_conjugated ? std::conj(scalar_factor(node)) : scalar_factor(node));
  const double size = std::abs(both.real()) + std::abs(both.imag());
  if (part_type(node.type) == ElementType::f32 ? !std::isnormal(static_cast<float>(size))
                                               : !std::isnormal(size))
    return nullptr;
  scale = both;
  return &node_of(*inner);
}

const Node& without_scalars(const Node& node, cx_double& scale) {
  const Node* const inner = absorb_scalar(node, scale);
  return inner != nullptr ? without_scalars(*inner, scale) : node;
}

Factor contiguous(Backend& backend, const Node& node, Handle handle) {
  const Shape& shape = node.shape;
  return {Block::packed(backend, node.type, handle, shape.rows, shape.cols), Transpose::none,
          shape.rows * shape.cols};
}

Region region_of(const Factor& factor, uword slices) {
  const Block& block = factor.block;
  const std::size_t bytes = size_of(block.type);
  Region region{block.offset * bytes, block.rows * bytes};
  const auto repeat = [&](std::size_t axis, uword count, uword stride) {
    if (region.is_one_run() && stride * bytes == region.run) {
      region.run *= count;
    } else if (count > 1 && stride != 0) {
      region.extent[axis] = count;
      region.stride[axis] = stride * bytes;
    }
  };
  repeat(0, block.cols, block.pitch);
  repeat(1, slices, factor.slice_stride);
  return region;
}

bool may_overlap(const Factor& a, const Factor& b, uword slices) {
  const auto footprint_of = [&](const Factor& factor) {
    const Region region = region_of(factor, slices);
    return Footprint{factor.block.handle, region.first, region.end()};
  };
  return overlap(footprint_of(a), footprint_of(b), a.block.backend->has_pointers());
}

bool is_same_place(const Factor& a, const Factor& b, uword slices) {
  return a.block.handle == b.block.handle && a.transpose == b.transpose &&
         region_of(a, slices) == region_of(b, slices);
}

}  // namespace

/// What is left of a node without its windows, conjugations and scalars.
struct Planner::Placement {
  const Node* base;
  cx_double scale = 1;
  Storage* storage = nullptr;
  bool is_in_memory = false;
  std::optional<Factor> factor = {};  ///< If BLAS can read it there.
};

Planner::Placement Planner::placement_of(const Node& node, const cx_double* scale) const {
  Placement placement{&node, scale != nullptr ? *scale : 1};
  Window window;
  bool is_conjugated = false;
  for (const Node*& base = placement.base; prepared_.buffer_of(*base) == nullptr;) {
    const auto* map = base->as<Map>();
    const Node* inner = scale != nullptr ? absorb_scalar(*base, placement.scale, is_conjugated) : nullptr;
    if (const auto* selection = base->as<Window>()) {
      window = composed(*selection, window);
    } else if (map != nullptr && map->function == Function::conj) {
      is_conjugated = !is_conjugated && is_complex(node.type);
    } else if (inner == nullptr) {
      break;
    }
    base = inner != nullptr ? inner : &base->operand(0);
  }

  const Node& holder =
      prepared_.buffer_of(*placement.base) != nullptr ? *placement.base : without_reshape(*placement.base);
  const Buffer* const buffer = prepared_.buffer_of(holder);
  if (buffer == nullptr && holder.as<Leaf>()) placement.storage = holder.as<Leaf>()->storage.get();
  const Storage* const storage = placement.storage;
  placement.is_in_memory =
      buffer != nullptr || (storage != nullptr && storage->is_computed() && storage->backend() == backend_);
  if (!placement.is_in_memory) return placement;

  std::int64_t offset = 0;
  Strides stride{};
  for (std::int64_t axis = 0, unit = 1; axis < 3; ++axis) {
    const auto k = static_cast<std::size_t>(axis);
    offset += window.origin[k] * unit;
    stride[window.axis[k]] += window.step[k] * unit;
    unit *= static_cast<std::int64_t>(placement.base->shape[k]);
  }
  if (node.shape.slices > 1 && stride[2] < 0) return placement;
  for (const std::size_t down : {1U, 0U}) {
    const uword rows = node.shape[down];
    const uword cols = node.shape[1 - down];
    if ((rows > 1 && stride[down] != 1) || (cols > 1 && stride[1 - down] < static_cast<std::int64_t>(rows)))
      continue;
    if (down == 0 && is_conjugated) continue;
    placement.factor = {
        {backend_, node.type, buffer != nullptr ? buffer->handle() : storage->handle(),
         static_cast<uword>(offset), rows, cols, cols > 1 ? static_cast<uword>(stride[1 - down]) : rows},
        down == 0 ? Transpose::none : (is_conjugated ? Transpose::conjugate : Transpose::plain),
        node.shape.slices > 1 ? static_cast<uword>(stride[2]) : 0};
  }
  return placement;
}

bool Planner::try_settle(const Node& node) {
  const cx_double scale = 1;
  const Placement placement = placement_of(node, &scale);
  if (placement.is_in_memory || placement.storage == nullptr || placement.storage->backend() != backend_)
    return placement.is_in_memory;
  placement.storage->materialise();
  for (auto& [storage, recipe] : prepared_.recipes) {
    if (storage == placement.storage) storage = nullptr;  // The recipe stays, since it may be being planned.
  }
  return true;
}

bool Planner::have_one_source(const Node& a, const Node& b) const {
  const cx_double scale = 1;
  const Placement first = placement_of(a, &scale);
  const Placement second = placement_of(b, &scale);
  return first.base == second.base || (first.storage != nullptr && first.storage == second.storage);
}

bool Planner::is_for_blas(const Node& node) {
  return node.as<Product>() && !node.operand(0).as<Inverse>() && !node.operand(1).as<Inverse>() &&
         as_sums(node) == nullptr;
}

Factor Planner::factor_of(const Node& node, cx_double* scale) {
  const auto compute = [&](const Node& part) {
    keep(part, part.references.load(std::memory_order_relaxed) > 1);
    launch(nullptr);
  };
  launch(nullptr);
  Placement placement = placement_of(node, scale);
  if (!placement.is_in_memory && try_settle(node)) placement = placement_of(node, scale);
  if (!placement.is_in_memory && placement.base->shape.count() <= node.shape.count()) {
    compute(*placement.base);  // Its transpose may be the other factor.
    placement = placement_of(node, scale);
  }
  if (!placement.factor) {
    compute(node);
    return contiguous(*backend_, node, prepared_.buffer_of(node)->handle());
  }
  if (placement.storage != nullptr)
    placement.storage->prepare_read(region_of(*placement.factor, node.shape.slices));
  if (scale != nullptr) *scale = placement.scale;
  return *placement.factor;
}

std::optional<Block> Planner::contiguous_block(const Node& node) {
  const Placement placement = placement_of(node, nullptr);
  if (!placement.factor || placement.storage == nullptr) return std::nullopt;
  const Factor& factor = *placement.factor;
  const uword slices = node.shape.slices;
  const bool is_flat = node.shape.rows == 1 || node.shape.cols == 1;
  const bool is_in_order =
      factor.transpose == Transpose::none || (is_flat && factor.transpose == Transpose::plain);
  if (!is_in_order || !factor.block.is_contiguous() ||
      (slices > 1 && factor.slice_stride != node.shape.rows * node.shape.cols))
    return std::nullopt;
  placement.storage->prepare_read(region_of(factor, slices));
  return factor.block;
}

Multiplication Planner::multiplication_of(const Node& product, const Factor& target, cx_double scale) {
  const Factor a = factor_of(product.operand(0), &scale);
  const Factor b = factor_of(product.operand(1), &scale);
  return {target.block, a, b, scale, 0, product.shape.slices, target.slice_stride};
}

bool Planner::try_fill_with_product(const Node& node, Handle target) {
  cx_double scale = 1;
  const Node& product = without_scalars(node, scale);
  if (prepared_.buffer_of(node) != nullptr || prepared_.buffer_of(product) != nullptr) return false;
  if (is_for_blas(product)) {
    multiply(multiplication_of(product, contiguous(*backend_, node, target), scale));
  } else if (node.as<Inverse>() || (node.as<Product>() && as_sums(node) == nullptr)) {
    evaluate(linalg::with_inverse(*backend_, node), *backend_, target);
  } else {
    return false;
  }
  return true;
}

bool Planner::try_multiply(const Node& source, const Node* view, Storage& target) {
  cx_double alpha = 1;
  cx_double beta = 0;
  const Node* product = &without_scalars(source, alpha);
  const Node* addend = nullptr;
  const auto* map = source.as<Map>();
  if (map != nullptr && (map->function == Function::add || map->function == Function::subtract)) {
    for (std::size_t k = 0; k < 2 && !is_for_blas(*product); ++k) {
      alpha = beta = 1;
      if (map->function == Function::subtract) (k == 0 ? beta : alpha) = -1;
      product = &without_scalars(source.operand(k), alpha);
      addend = &source.operand(1 - k);
    }
  }
  if (!is_for_blas(*product) || prepared_.buffer_of(*product) != nullptr) return false;

  const uword slices = source.shape.slices;
  const auto c =
      view != nullptr ? placement_of(*view, nullptr).factor : contiguous(*backend_, source, target.handle());
  if (!c || c->is_transposed()) return false;
  if (addend != nullptr) {
    const Placement old = placement_of(*addend, &beta);
    if (addend->shape != source.shape || !old.factor || !is_same_place(*old.factor, *c, slices)) return false;
    beta = old.scale;
  }
  Multiplication work = multiplication_of(*product, *c, alpha);
  work.beta = beta;
  if (may_overlap(work.a, *c, slices) || may_overlap(work.b, *c, slices)) return false;
  if (addend != nullptr) target.prepare_read(region_of(*c, slices));
  target.write(region_of(*c, slices), [&] { multiply(work); });
  return true;
}

}  // namespace tatu::detail
