// A draw's n-th Philox block, under its seed or a retry key.
TATU_FN tatu_block tatu_block_of(tatu_draw draw, tatu_size key, tatu_index n) {
  // With 32-bit indices, the host has checked that the position does not carry.
  const tatu_size high = (sizeof(tatu_index) == 4 ? draw.position : draw.position + n) >> 32;
  return tatu_philox_at(key, draw.stream, (tatu_uint)draw.position + (tatu_uint)n, (tatu_uint)high);
}
