add_executable(tatu_linalg_tests
  armadillo_test.cpp
  decompositions_test.cpp
  functions_test.cpp
  products_test.cpp
  samples.cpp
  solvers_test.cpp
  tall_qr_test.cpp)
tatu_unite(tatu_linalg_tests .)
# The work is all in libraries.
target_compile_options(tatu_linalg_tests PRIVATE -O0)
target_link_libraries(tatu_linalg_tests PRIVATE tatu_test_main)

foreach(backend cpu opencl cuda)
  foreach(tag products solvers decompositions tall-qr matrix-functions like-armadillo)
    tatu_add_test(${backend}.${tag} ${backend} tatu_linalg_tests [${tag}])
  endforeach()
endforeach()
if(TATU_HAS_CUDA)
  target_compile_definitions(tatu_linalg_tests PRIVATE TATU_WITH_NVRTC)
  tatu_add_test(tall-qr-kernels cpu tatu_linalg_tests [tall-qr-kernels])
else()
  tatu_skip_tests("CUDA toolkit" tall-qr-kernels)
endif()

# A program of its own, since cuBLAS is slow to load.
if(TARGET tatu_tensor_kernels)
  add_executable(tatu_tensor_tests tensor_product_test.cpp)
  target_compile_options(tatu_tensor_tests PRIVATE -O0)
  target_link_libraries(tatu_tensor_tests PRIVATE tatu_test_main CUDA::cublas CUDA::cudart)
  tatu_add_test(cuda.tensor-cores cuda tatu_tensor_tests [tensor-cores])
  # One case fills the card's memory.
  set_tests_properties(cuda.tensor-cores PROPERTIES RUN_SERIAL ON)
else()
  tatu_skip_tests(nvcc cuda.tensor-cores)
endif()
