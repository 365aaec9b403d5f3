// Random orders. Each element of one is computed by itself, so they fuse and need no sort.

#include <bit>
#include <stdexcept>

#include "backend/registry.hpp"
#include "linalg/array.hpp"
#include "plan/planner.hpp"
#include "random/formula.hpp"
#include "tatu/permutations.hpp"

namespace tatu::detail {
namespace {

// Takes one row, whose first block is the key.
Expression keyed_order(uword length, uword count, Rng* rng) {
  const Engine engine = engine_of(rng);
  Reservation reservation(rng, engine, traits_of(engine).row_blocks);
  // cuRAND's host generators lack some orderings.
  Backend& backend = is_curand(engine) ? current_backend() : host_backend();
  const Expression words = sampled({Distribution::words, ElementType::u64, {}}, reservation.cursor(), {2, 1});
  Planner planner;
  planner.choose_backend(&backend);
  std::array<std::uint64_t, 2> key{};
  planner.fetch(node_of(words), key.data());

  // With fewer than 16 rows or columns, the rounds would leave a bias.
  const auto bits = std::max<std::uint64_t>(4, static_cast<std::uint64_t>(std::bit_width(length - 1)) / 2);
  const std::uint64_t rows = std::max<std::uint64_t>(16, ((length - 1) >> bits) + 1);
  const ElementType type = length <= uword{1} << 31 ? ElementType::u32 : ElementType::u64;
  const Shape shape{count, 1};
  Expression order =
      make(type, shape, Transform{Distribution::permute, {key[0], key[1], 0, 0, {length, bits, rows}}},
           cast(iota(shape, Iota::index), type));
  reservation.keep();
  return order;
}

}  // namespace

Expression permutation(ElementType type, uword length, uword count, Rng* rng) {
  require(count <= length, "randperm()", "'M' must be less than or equal to 'N'");
  require(length <= uword{1} << 63, "randperm()", "'N' must be at most 2^63");
  require_countable({count, 1}, type);
  if (length != 0 && length - 1 > greatest_exact_integer(part_type(type))) {
    throw std::invalid_argument("randperm(): " + std::string(name_of(type)) +
                                " does not hold every integer below " + std::to_string(length));
  }
  current_backend().require(type);
  return cast(keyed_order(length, count, rng), type);
}

Expression shuffled(Expression a, uword dim, Rng* rng) {
  require_dim(dim, 2, "shuffle()");
  device_of({a});  // Checks the operands before the stream moves.
  const Shape shape = a.shape();
  Expression order = cast(keyed_order(shape[dim], shape[dim], rng), ElementType::u64);
  if (shape.count() == 0) return a;
  if (shape.count() == shape[dim]) return gather(std::move(a), graph::reshaped(std::move(order), shape));
  // Every row or column shares the order, so it is computed once.
  return reordered(std::move(a), dim, wrap(order, order.shape(), Cut{}));
}

}  // namespace tatu::detail
