#include "expr/generators.hpp"

#include <stdexcept>

#include "core/element_type.hpp"

namespace tatu::detail {
namespace {

NodePtr make(Node node) { return std::make_shared<const Node>(std::move(node)); }

void require_support(const Backend& backend, ElementType type) {
  if (type == ElementType::f64 && !backend.has_doubles()) {
    throw std::runtime_error(backend.device().name + " (" + backend.device().model +
                             ") has no double precision, which this operation needs");
  }
}

NodePtr random_node(const Generator& generator, ElementType type, std::uint64_t count, Backend& backend) {
  const Engine engine = default_engine();
  const Sampler sampler = make_sampler(generator.kind, generator.parameters, type, engine);
  require_support(backend, sampler.type);
  if (traits_of(engine).is_curand) backend.curand();
  return draw_node(sampler, take_blocks(engine, blocks_taken(engine, count, size_of(sampler.type))), type,
                   count);
}

}  // namespace

NodePtr generator_node(const Generator& generator, ElementType type, SizeMat size, Backend& backend) {
  const std::uint64_t count = size.n_rows * size.n_cols;
  if (generator.kind == Generator::Kind::none) return nullptr;
  require_support(backend, type);
  if (generator.kind == Generator::Kind::constant) return make({type, count, Constant{generator.value}});
  if (generator.kind == Generator::Kind::identity) return make({type, count, Identity{size.n_rows}});
  return random_node(generator, type, count, backend);
}

NodePtr draw_node(const Sampler& sampler, const Cursor& cursor, ElementType type, std::uint64_t count) {
  NodePtr draw = make({sampler.type, count, Draw{sampler, cursor}});
  return sampler.type == type ? draw : make({type, count, Convert{draw}});
}

}  // namespace tatu::detail
