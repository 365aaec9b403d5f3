#include <algorithm>

#include "matrix/storage.hpp"
#include "ordering/ordering.hpp"
#include "plan/planner.hpp"

namespace tatu::detail::ordering {

Expression places_of(Backend& backend, const Expression& a) {
  const Array flags(backend,
                    flat(cast(graph::map(Function::logical_or, a, number(a.type(), 0)), ElementType::u8)));
  Buffer indices = flags.is_empty() ? Buffer(backend, 0) : backend.algorithms().find(flags);
  const uword count = indices.bytes() / sizeof(uword);
  Expression places = leaf_for(std::move(indices), ElementType::u64, {count, 1});
  node_of(places).as<Leaf>()->storage->note_index_bound(a.shape().count());
  return places;
}

Expression find(const Expression& a, uword most, std::string_view end) {
  const bool is_first = end.starts_with('f') || end.starts_with('F');
  require(is_first || end.starts_with('l') || end.starts_with('L'), "find()",
          R"(direction must be "first" or "last")");
  Backend& backend = device_of({a});
  const auto take = is_first ? graph::head : graph::tail;
  // On the host, a few may turn up sooner than all can be looked at.
  const uword count = a.shape().count();
  if (most != 0 && most < count / 16 && backend.is_host() && node_of(a).is_ready) {
    for (uword stretch = std::max<uword>(4 * most, 256); stretch < count / 4; stretch *= 8) {
      const Expression found = places_of(backend, take(flat(a), 0, stretch, ""));
      if (found.shape().rows >= most)
        return take(found, 0, most, "") + index_number(is_first ? 0 : count - stretch);
    }
  }
  Expression found = places_of(backend, a);
  return most == 0 || most >= found.shape().rows ? found : take(std::move(found), 0, most, "");
}

Expression nonzeros(const Expression& a) {
  const Contiguous values(device_of({a}), a);
  const Expression places = places_of(*values.backend, values.values());
  const bool are_all = places.shape().rows == values.count();
  return Array(*values.backend, are_all ? flat(values.values()) : gather(values.values(), places)).values();
}

}  // namespace tatu::detail::ordering
