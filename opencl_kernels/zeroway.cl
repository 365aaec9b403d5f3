// The entry point of a zeroway kernel, which belongs to one element type. It is compiled at run time for
// each engine, distribution and type that a program uses: philox_normal_f32, xorwow_integer_u64 and so on.

__kernel void TATU_KERNEL_NAME(TATU_PARAMETERS) {
  tatu_run(get_global_id(0), get_global_size(0), TATU_ARGUMENTS);
}
