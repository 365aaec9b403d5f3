// How the threads of an XORWOW kernel divide a draw. Each run of 32 takes a tile of rows, one lane each.

#define TATU_XORWOW_TILE_ROWS 128

typedef struct {
  tatu_bits160 state;   // The first lane's, at the draw's first row.
  tatu_bits160 stride;  // The jump from the end of a thread's tile to the start of its next.
  tatu_uint weyl;       // At the draw's first row.
  tatu_uint padding;
} tatu_xorwow_start;
