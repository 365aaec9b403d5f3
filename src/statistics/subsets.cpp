#include "tatu/subsets.hpp"

#include "backend/registry.hpp"
#include "ordering/ordering.hpp"

namespace tatu::detail {

Expression elements_where(const Expression& a, Function test, bool outcome) {
  const Contiguous values(device_of({a}), a);
  const Expression is_kept = graph::map(outcome ? Function::not_equal : Function::equal,
                                        graph::map(test, values.values()), index_number(0));
  return Array(*values.backend, gather(values.values(), ordering::places_of(*values.backend, is_kept)))
      .values();
}

Expression triangle_indices(const Shape& shape, bool is_upper, sword k) {
  require_countable(shape, ElementType::u8);
  graph::diagonal(filled(ElementType::u8, shape), k,
                  is_upper ? "trimatu_ind()" : "trimatl_ind()");  // Checks k.
  return ordering::places_of(current_backend(), is_in_triangle(shape, is_upper, k));
}

}  // namespace tatu::detail
