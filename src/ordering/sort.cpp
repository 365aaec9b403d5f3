#include <algorithm>
#include <cmath>
#include <functional>

#include "linalg/input.hpp"
#include "ordering/ordering.hpp"

namespace tatu::detail::ordering {
namespace {

// Reals or integers that ascend as the elements are to.
Expression keys_of(const Expression& a, bool is_ascending) {
  Expression keys = widened(a);
  if (is_complex(a.type())) {
    // Beside an infinite part, the magnitude would hide NaN.
    keys = graph::where(graph::map(Function::is_nan, a), number(part_type(a.type()), NAN),
                        graph::map(Function::abs, a));
  }
  if (is_ascending) return keys;
  return is_real(keys.type()) ? graph::map(Function::negate, keys) : number(keys.type(), -1) - keys;
}

bool is_ascending(std::string_view direction, const char* who) {
  return linalg::is_option(direction, "ascend", "descend", who);
}

// Sorting leaves NaN at the top or the bottom.
void require_numbers_at_ends(const Array& sorted, const char* who) {
  if (!is_real(sorted.type)) return;
  if (!sorted.backend->is_host()) {
    return require_numbers(window(sorted.values(), {2, sorted.cols},
                                  {.step = {static_cast<std::int64_t>(sorted.rows - 1), 1, 1}}),
                           who);
  }
  with_type(sorted.type, [&]<class T>(T) {
    for (uword col = 0; col < sorted.cols; ++col) {
      const T* const column = sorted.from(0, col).pointer<T>();
      if (std::isnan(column[0]) || std::isnan(column[sorted.rows - 1])) require(false, who, "detected NaN");
    }
  });
}

// A reduction would take longer than a small interpolation.
bool rises_on_host(const Contiguous& vector) {
  const auto check = [count = vector.count()](const auto* first) {
    return std::adjacent_find(first, first + count, std::not_fn(std::less())) == first + count;
  };
  return vector.type == ElementType::f32 ? check(vector.pointer<float>()) : check(vector.pointer<double>());
}

}  // namespace

bool rises_strictly(std::span<const Contiguous> vectors) {
  if (vectors[0].backend->is_host()) return std::ranges::all_of(vectors, rises_on_host);
  if (vectors.size() == 1) return detail::rises_strictly(flat(vectors[0].values()));
  // In one kernel, where a shorter vector repeats its last pair.
  const uword longest = std::ranges::max_element(vectors, {}, &Contiguous::count)->count();
  if (longest < 2) return true;
  const Shape pairs{longest - 1, 1};
  Expression flags = filled(ElementType::u64, pairs, {1});
  for (const Contiguous& vector : vectors) {
    if (vector.count() < 2) continue;
    const Expression lower =
        graph::map(Function::min, iota(pairs, Iota::index), index_number(vector.count() - 2));
    const Expression rises = graph::map(Function::less, gather(vector.values(), lower),
                                        gather(vector.values(), lower + index_number(1)));
    flags = graph::map(Function::logical_and, std::move(flags), rises);
  }
  return all_of(flags);
}

void require_numbers(const Expression& a, const char* who) {
  require(is_integer(a.type()) || graph::holds(graph::Property::no_nan, a), who, "detected NaN");
}

Sorted sorted_columns(const Contiguous& keys, bool with_places, const char* who) {
  Backend& backend = *keys.backend;
  Sorted sorted{{backend, keys.type, keys.rows, keys.cols},
                with_places ? Array(backend, place_type(keys.rows), keys.rows, keys.cols) : Array()};
  if (keys.is_empty()) return sorted;
  backend.algorithms().sort(keys, sorted.values, sorted.places);
  require_numbers_at_ends(sorted.values, who);
  return sorted;
}

Expression sort(const Expression& a, std::string_view direction, uword dim) {
  constexpr const char* who = "sort()";
  const bool ascends = is_ascending(direction, who);
  require_dim(dim, 2, who);
  Backend& backend = device_of({a});
  if (!is_complex(a.type())) {
    Expression sorted = sorted_columns({backend, widened(turned(a, dim))}, false, who).values.values();
    if (!ascends) sorted = graph::reverse(std::move(sorted), 0);
    return turned(cast(std::move(sorted), a.type()), dim);
  }
  const Array values(backend, turned(a, dim));
  const Expression rows =
      sorted_columns({backend, keys_of(values.values(), ascends)}, true, who).places.values();
  return turned(gather(values.values(), rows + iota(rows.shape(), 1) * index_number(values.rows)), dim);
}

Expression sort_index(const Expression& a, std::string_view direction, const char* who) {
  const Contiguous keys(device_of({a}), flat(keys_of(a, is_ascending(direction, who))));
  return cast(sorted_columns(keys, true, who).places.values(), ElementType::u64);
}

}  // namespace tatu::detail::ordering
