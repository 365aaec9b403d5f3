// What the calls of cuBLAS and cuSOLVER share.

#pragma once

#include <cublas_v2.h>

#include "backend/blas.hpp"
#include "core/rounding.hpp"

namespace tatu::detail::cuda {

inline cudaDataType data_type_of(const Block& block) {
  return with_field(block.type,
                    []<class T>(T) { return form_for<T>(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F); });
}

}  // namespace tatu::detail::cuda
