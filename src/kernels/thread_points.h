// A thread's points, and where accesses put them.

// One beyond the domain is moved inside, so that loads need no guard: if it can be, to one of the same
// thread.
typedef struct {
  tatu_index flat;
  tatu_index at[3];
  tatu_index line;  // The output that it counts towards.
  tatu_uint slot;   // In a tile.
  bool is_inside;
} tatu_point;

TATU_FN tatu_index tatu_divide(tatu_index n, tatu_divisor by) {
  if (sizeof(tatu_index) == 8) return n / (tatu_index)by.divisor;
  return (tatu_index)(tatu_multiply_wide((tatu_u32)n, (tatu_u32)by.multiplier) >> (tatu_uint)by.shift);
}

// `is_whole` promises that all are inside.
TATU_FN void tatu_place_group(tatu_point* points, tatu_index first, bool is_whole, tatu_geometry geometry) {
  const tatu_index last = (tatu_index)geometry.count - 1;
  TATU_FOR(i, TATU_GROUP) {
    tatu_index rest = first + i * TATU_STEP;
    points[i].is_inside = is_whole || rest <= last;
    rest = points[i].flat = points[i].is_inside ? rest : (first < last ? first : last);
    TATU_FOR(axis, TATU_RANK - 1) {
      const tatu_index beyond = tatu_divide(rest, geometry.extent[axis]);
      points[i].at[axis] = rest - beyond * (tatu_index)geometry.extent[axis].divisor;
      rest = beyond;
    }
    points[i].at[TATU_RANK - 1] = rest;
  }
}

// A negative stride wraps round to the right place.
TATU_FN tatu_index tatu_index_of(tatu_access access, tatu_point point) {
  tatu_index index = (tatu_index)access.offset;
  TATU_FOR(axis, TATU_RANK) index += point.at[axis] * (tatu_index)access.stride[axis];
  return index;
}

TATU_FN tatu_index tatu_first_of(tatu_index group) {
  return group / TATU_STEP * (TATU_STEP * TATU_GROUP) + group % TATU_STEP;
}
