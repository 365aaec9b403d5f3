// The statements that run a graph: into a buffer, a matrix, a view or the host's memory.

#include "backend/registry.hpp"
#include "expr/build.hpp"
#include "expr/generators.hpp"
#include "matrix/storage.hpp"
#include "plan/direct.hpp"
#include "plan/planner.hpp"
#include "tatu/detail/operand.hpp"

namespace tatu::detail {
namespace {

Storage* storage_of(const Expression& view) {
  const auto* leaf = node_of(leaf_of(view)).as<Leaf>();
  return leaf != nullptr ? leaf->storage.get() : nullptr;
}

// A copy of the values, which later changes do not reach.
Expression computed(const Expression& source, Backend& backend) {
  if (is_scalar(source)) return source;
  return leaf_for(Planner(node_of(source), &backend).compute(node_of(source)), source.type(), source.shape());
}

Expression on_host(const Expression& source) {
  if (is_scalar(source)) return source;
  Buffer buffer(host_backend(), source.shape().count() * size_of(source.type()));
  graph::read(source, buffer.handle());
  return leaf_for(std::move(buffer), source.type(), source.shape());
}

// Armadillo lets a matrix stand for a flat part of a cube, and any vector for a diagonal or an index list.
Expression fitted(const Expression& view, Function function, Expression source) {
  const Shape& shape = view.shape();
  const Shape given = source.shape();
  if (is_scalar(source) || given == shape) return source;
  const Node& node = node_of(view);
  const auto* window = node.as<Window>();
  const bool is_diagonal = window != nullptr && window->axis[1] == 0;
  const bool is_list = node.as<Gather>() != nullptr && shape.cols == 1;
  const bool is_in_cube = leaf_of(view).shape().slices != 1;
  const bool is_flat_cube = (shape.slices == 1) != (given.slices == 1) &&
                            (shape.rows == 1 || shape.cols == 1 || given.rows == 1 || given.cols == 1);
  const auto flat_shape = [](const Shape& of) {
    return of.slices == 1 ? of : Shape{of.cols == 1 ? of.rows : of.cols, of.slices};
  };
  const bool fits = (is_flat_cube && (flat_shape(shape) == flat_shape(given) ||
                                      (is_vector(flat_shape(shape)) && is_vector(flat_shape(given))))) ||
                    is_list || ((is_diagonal || (is_in_cube && is_vector(shape))) && is_vector(given));
  if (fits && given.count() == shape.count()) return graph::reshaped(std::move(source), shape);
  if (function == Function::assign) throw_incompatible("copy into submatrix", shape, given);
  return source;  // The function reports it.
}

void store(const Expression& view, Function function, Expression source, bool is_serial = false) {
  if (function != Function::assign) {
    source = graph::map(function, view, std::move(source));
  } else if (is_scalar(source)) {
    source = spread_scalar(std::move(source), view.shape());
  }
  Storage* const target = storage_of(view);
  const bool is_whole = node_of(view).as<Leaf>() != nullptr;
  if (target != nullptr && try_store_directly(node_of(source), node_of(view), *target)) return;
  Planner planner;
  planner.survey(node_of(view));
  planner.survey(node_of(source));
  planner.choose_backend();
  if (view.shape().count() != 0 && is_whole && planner.try_overwrite(node_of(source), *target)) return;
  const bool is_box = view.shape().count() != 0 && node_of(view).as<Window>() != nullptr;
  if (is_box && !node_of(source).is_ready && planner.try_multiply(node_of(source), &node_of(view), *target))
    return;
  planner.prepare(node_of(view));
  planner.prepare(node_of(source));
  if (view.shape().count() != 0) planner.store(node_of(source), node_of(view), *target, is_serial);
}

bool are_distinct(const Expression& indices, uword limit, Backend& backend) {
  const Expression column = graph::vectorise(indices, 0);
  if (rises_strictly(column)) return true;
  // Each index writes its own place into a table. Of two that are equal, only one can find itself there.
  const Expression places = iota(column.shape(), Iota::index);
  const Expression table =
      gather(leaf_for(Buffer(backend, limit * sizeof(uword)), ElementType::u64, {limit, 1}), column);
  store(table, Function::assign, places);
  return all_of(graph::map(Function::equal, table, places));
}

// With repeated indices the updates must happen in order, which the host does best.
void update_in_order(const Expression& leaf, const Expression& indices, Function function,
                     const Expression& source) {
  Storage& target = *storage_of(leaf);
  if (target.backend()->is_host()) {
    return store(gather(leaf, indices), function, computed(source, host_backend()), true);
  }
  // Only the indexed elements travel, since other threads may be using the rest.
  const Expression view = gather(leaf, indices);
  const Expression twin = gather(
      leaf_for(Buffer(host_backend(), target.whole().run), leaf.type(), leaf.shape()), on_host(indices));
  store(twin, Function::assign, on_host(view), true);
  store(twin, function, on_host(source), true);
  Buffer returned(*target.backend(), bytes_of(node_of(twin)));
  evaluate(twin, *target.backend(), returned.handle());
  store(view, Function::assign, leaf_for(std::move(returned), view.type(), view.shape()));
}

void update_indexed(const Expression& view, Function function, const Expression& source) {
  if (function != Function::assign) graph::map(function, view, source);  // Checks the shapes.
  Planner devices;
  devices.survey(node_of(view));
  devices.survey(node_of(source));
  Backend& backend = devices.choose_backend();
  const Expression& leaf = node_of(view).operands[0];
  // The indices are fixed first, since they may come from the matrix itself.
  const Expression indices = computed(node_of(view).operands[1], backend);
  const bool is_order_moot = function == Function::assign && node_of(source).as<Constant>() != nullptr;
  if (is_order_moot || indices.shape().count() == 0 || are_distinct(indices, leaf.shape().count(), backend)) {
    store(gather(leaf, indices), function, source);
  } else {
    update_in_order(leaf, indices, function, is_scalar(source) ? source : computed(source, backend));
  }
}

}  // namespace

Backend& device_of(std::initializer_list<Expression> operands) {
  Planner planner;
  for (const Expression& operand : operands) planner.survey(node_of(operand));
  return planner.choose_backend();
}

void evaluate(const Expression& source, Backend& backend, Handle target) {
  if (backend.is_host() && try_fill_directly(node_of(source), &backend, target)) return;
  Planner planner(node_of(source), &backend);
  if (&planner.backend() == &backend) return planner.fill(node_of(source), target);
  // The operands are elsewhere, as when a waiting generator has since been computed on another device.
  const Expression values = on_host(source);
  backend.upload({target}, storage_of(values)->handle(), storage_of(values)->whole().run);
}

void overwrite(Storage& target, const Expression& source, Backend* fallback) {
  const Node& node = node_of(source);
  // A matrix that nothing else refers to, such as a decomposition's result, gives up its memory.
  const auto* leaf = node.references == 1 ? node.as<Leaf>() : nullptr;
  if (leaf != nullptr && leaf->storage.use_count() == 1 && leaf->storage->shape == node.shape &&
      target.try_adopt(*leaf->storage))
    return;
  if (try_overwrite_directly(node, fallback, target)) return;
  Planner planner(node, fallback);
  const std::size_t bytes = node.shape.count() * size_of(node.type);
  if (bytes != 0 && target.fits(planner.backend(), bytes) && planner.try_overwrite(node, target)) return;
  Buffer fresh = planner.compute(node);
  target.adopt(bytes == 0 ? Buffer() : std::move(fresh));
}

Expression leaf_for(Buffer buffer, ElementType type, const Shape& shape) {
  auto storage = std::make_shared<Storage>(std::move(buffer));
  storage->shape = shape;
  return make(type, shape, Leaf{std::move(storage)});
}

void graph::read(const Expression& a, void* elements) {
  const Node& node = node_of(a);
  const std::size_t bytes = node.shape.count() * size_of(node.type);
  if (try_fill_directly(node, nullptr, elements)) return;
  Planner planner(node);
  if (node.as<Leaf>() && bytes != 0) return storage_of(a)->read_bytes(elements, 0, bytes);
  planner.fetch(node, elements);
}

void graph::read_scalar(const Expression& a, void* element) {
  require(a.shape().count() == 1, "as_scalar()", "expression must evaluate to exactly one element");
  read(a, element);
}

void graph::update(const Expression& view, Function function, Expression source) {
  source = fitted(view, function, std::move(source));
  if (Storage* target = storage_of(view)) {
    target->prepare_change();
    target->materialise();
  }
  if (node_of(view).as<Gather>()) return update_indexed(view, function, source);
  store(view, function, std::move(source));
}

void graph::generate_into(const Expression& view, const Generator& generator) {
  if (generator.kind == Generator::Kind::none) return;
  Storage* const target = storage_of(view);
  Backend& backend =
      target != nullptr && target->backend() != nullptr ? *target->backend() : current_backend();
  with_generated(generator, view.type(), view.shape(), backend, [&](const Expression& values) {
    if (!node_of(view).as<Leaf>()) return update(view, Function::assign, values);
    require_unchanged(node_of(view));
    target->prepare_change();
    overwrite(*target, values, &backend);
  });
}

void graph::swap_contents(const Expression& view, const Expression& other_view) {
  if (view.shape() != other_view.shape()) throw_incompatible("swap()", view.shape(), other_view.shape());
  Expression saved = computed(view, device_of({view}));
  update(view, Function::assign, other_view);
  update(other_view, Function::assign, std::move(saved));
}

void* graph::locate(const Expression& view, uword row, uword col, uword slice, bool for_writing) {
  const Shape point{row, col, slice};
  if (row >= view.shape().rows || col >= view.shape().cols || slice >= view.shape().slices) return nullptr;
  const Node& leaf = node_of(view).operand(0);
  Storage& storage = *leaf.as<Leaf>()->storage;
  require_unchanged(leaf);
  const Window& selection = *node_of(view).as<Window>();
  uword index = 0;
  for (std::size_t k = 3; k-- > 0;) {
    index = index * leaf.shape[k] + static_cast<uword>(selection.origin[k]) +
            static_cast<uword>(selection.step[k]) * point[selection.axis[k]];
  }
  void* elements = (for_writing ? storage.writable : storage.readable).load(std::memory_order_acquire);
  return Address{elements != nullptr ? elements : storage.fetch(for_writing), index * size_of(leaf.type)}
      .pointer();
}

}  // namespace tatu::detail
