// The arguments that say how threads cover a domain, laid out alike on the host and in kernels.

// Below 2^31, n / divisor is (n * multiplier) >> shift.
typedef struct {
  tatu_size divisor;
  tatu_size multiplier;
  tatu_size shift;
} tatu_divisor;

typedef struct {
  tatu_size count;
  tatu_divisor extent[2];
  tatu_size results;  // Of a reduction, counting each part.
  tatu_size length;   // The points of one of its outputs.
  tatu_divisor parts;
  tatu_size shift;  // The logarithm of the threads on one result, or of the columns in a tile.
} tatu_geometry;

typedef struct {
  tatu_size offset;
  tatu_size stride[3];
} tatu_access;
