// The entry point of a zeroway kernel, whose element types are fixed. One is compiled at run time for each
// expression and draw that a program uses: philox_normal_store_f32, xorwow_modulo_store_u64 and so on.

__kernel void TATU_KERNEL_NAME(TATU_PARAMETERS) {
  __local tatu_size shared[TATU_SHARED_WORDS] __attribute__((aligned(16)));
  tatu_run(get_global_id(0), get_global_size(0), shared, TATU_ARGUMENTS);
}
