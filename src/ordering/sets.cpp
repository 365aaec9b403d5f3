// Equal elements, which sorting brings together.

#include "ordering/ordering.hpp"

namespace tatu::detail::ordering {
namespace {

struct Arranged {
  Expression values;
  Expression places;  // Null unless asked for.
};

// A column in ascending and stable order. Complex numbers go by their real parts first.
Arranged arranged(Backend& backend, const Expression& column, bool with_places, const char* who) {
  if (!is_complex(column.type())) {
    const Sorted sorted = sorted_columns({backend, widened(column)}, with_places, who);
    return {cast(sorted.values.values(), column.type()),
            with_places ? cast(sorted.places.values(), ElementType::u64) : Expression()};
  }
  const Array all(backend, column);
  const Expression by_imag = sort_index(graph::map(Function::imag, all.values()), "ascend", who);
  const Expression by_real =
      sort_index(graph::map(Function::real, gather(all.values(), by_imag)), "ascend", who);
  const Array places(backend, gather(by_imag, by_real));
  return {Array(backend, gather(all.values(), places.values())).values(), places.values()};
}

// Where each run of equal values starts.
Expression starts_of(Backend& backend, const Expression& sorted) {
  if (sorted.shape().count() == 0) return places_of(backend, sorted);
  // On the host a gather costs more than a join, once there are some dozens. On a GPU it saves launches.
  if (backend.is_host() && sorted.shape().count() > 48) {
    const Expression changes = graph::map(Function::not_equal, all_but_first(sorted), all_but_last(sorted));
    return places_of(backend,
                     graph::join(0, {filled(ElementType::u8, {1, 1}, {1}), cast(changes, ElementType::u8)}));
  }
  const Expression place = iota(sorted.shape(), Iota::index);
  const Expression one = index_number(1);
  const Expression previous = gather(sorted, graph::map(Function::max, place, one) - one);
  return places_of(backend, graph::map(Function::logical_or, graph::map(Function::less, place, one),
                                       graph::map(Function::not_equal, sorted, previous)));
}

}  // namespace

Expression unique(const Expression& a, bool as_row) {
  Backend& backend = device_of({a});
  const Expression sorted = arranged(backend, flat(a), false, "unique()").values;
  return turned(gather(sorted, starts_of(backend, sorted)), as_row ? 1 : 0);
}

Expression find_unique(const Expression& a, bool has_ascending_indices) {
  Backend& backend = device_of({a});
  const auto [values, places] = arranged(backend, flat(a), true, "find_unique()");
  const Expression firsts = gather(places, starts_of(backend, values));
  return has_ascending_indices ? sort(firsts, "ascend", 0) : firsts;
}

std::array<Expression, 3> intersect(const Expression& a, const Expression& b) {
  Backend& backend = device_of({a, b});
  const uword count = a.shape().count();
  const auto none = [&](ElementType type, uword cols) { return Array(backend, type, 0, cols).values(); };
  std::array nothing = {none(a.type(), 0), none(ElementType::u64, 1), none(ElementType::u64, 1)};
  if (count == 0 || b.shape().count() == 0) return nothing;
  // With `a` backwards, the first of a value in each end up side by side.
  const auto [values, places] =
      arranged(backend, graph::join(0, {graph::reverse(flat(a), 0), flat(b)}), true, "intersect()");
  const Expression is_of_a = graph::map(Function::less, places, index_number(count));
  const Expression borders = places_of(
      backend, graph::map(Function::logical_and,
                          graph::map(Function::equal, all_but_last(values), all_but_first(values)),
                          graph::map(Function::greater, all_but_last(is_of_a), all_but_first(is_of_a))));
  if (borders.shape().count() == 0) return nothing;
  return {turned(gather(values, borders), a.shape().rows == 1 && b.shape().rows == 1 ? 1 : 0),
          index_number(count - 1) - gather(places, borders),
          gather(places, borders + index_number(1)) - index_number(count)};
}

}  // namespace tatu::detail::ordering
