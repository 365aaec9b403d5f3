// The entry point of a generated kernel: a fill, a Philox or XORWOW draw, or one of the modulo and
// conversion kernels that follow cuRAND.

extern "C" __global__ void TATU_KERNEL_NAME(TATU_PARAMETERS) {
  tatu_run((tatu_index)blockIdx.x * blockDim.x + threadIdx.x, (tatu_index)gridDim.x * blockDim.x,
           TATU_ARGUMENTS);
}
