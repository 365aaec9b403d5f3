target_sources(tatu_tests PRIVATE
  distribution_test.cpp
  engines_test.cpp
  frozen_test.cpp
  known_answers_test.cpp
  multivariate_test.cpp
  normal_test.cpp
  permutation_test.cpp
  rng_test.cpp
  samplers_test.cpp
  stream_test.cpp)
if(TATU_HAS_CUDA)
  target_sources(tatu_tests PRIVATE curand_test.cpp)
  target_link_libraries(tatu_tests PRIVATE CUDA::curand)
  foreach(backend cpu cuda)
    tatu_add_test(${backend}.curand ${backend} tatu_tests [curand])
  endforeach()
else()
  tatu_skip_tests("CUDA toolkit" cpu.curand cuda.curand cpu.curand-example cuda.curand-example)
endif()

# GSL is under the GPL, so nothing but the tests links it.
find_path(TATU_GSL_DIR gsl/gsl_rng.h)
find_library(TATU_GSL_LIBRARY gsl)
if(TATU_GSL_DIR AND TATU_GSL_LIBRARY)
  target_sources(tatu_tests PRIVATE gsl_test.cpp)
  target_include_directories(tatu_tests SYSTEM PRIVATE ${TATU_GSL_DIR})
  target_link_libraries(tatu_tests PRIVATE ${TATU_GSL_LIBRARY})
  foreach(backend cpu cuda)
    tatu_add_test(${backend}.gsl ${backend} tatu_tests [gsl])
  endforeach()
else()
  tatu_skip_tests(GSL cpu.gsl cuda.gsl)
endif()

foreach(backend cpu opencl cuda)
  foreach(tag known-answers normal distribution stream engines samplers permutation multivariate frozen)
    tatu_add_test(${backend}.${tag} ${backend} tatu_tests [${tag}])
  endforeach()
endforeach()
foreach(tag rng orders moments)
  tatu_add_test(${tag} cpu tatu_tests [${tag}])
endforeach()
foreach(backend opencl cuda)
  tatu_add_test(${backend}.large ${backend} tatu_tests [large])
endforeach()
# As on a device that cannot round a float's root correctly. The flag reaches only PoCL.
tatu_add_test(opencl.normal-own-root opencl ${CMAKE_COMMAND} -E env TATU_CACHE_DIR=/dev/null/none
              POCL_EXTRA_BUILD_FLAGS=-DTATU_OWN_FLOAT_SQRT $<TARGET_FILE:tatu_tests> [normal])

if(TATU_HAS_OPENCL)
  target_sources(tatu_tests PRIVATE kernel_header_test.cpp)
  set_source_files_properties(kernel_header_test.cpp TARGET_DIRECTORY tatu_tests PROPERTIES
                              COMPILE_DEFINITIONS TATU_KERNEL_HEADER_DIR="${PROJECT_BINARY_DIR}/include")
  target_include_directories(tatu_tests SYSTEM PRIVATE ${TATU_OPENCL_HPP_DIR})
  target_link_libraries(tatu_tests PRIVATE OpenCL::OpenCL)
  tatu_add_test(opencl.kernel-header opencl tatu_tests [kernel-header])
else()
  tatu_skip_tests("OpenCL backend" opencl.kernel-header opencl.own-kernel)
endif()

# The examples check themselves.
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
set(if_present bash ${PROJECT_SOURCE_DIR}/tests/scripts/if_present.sh $<TARGET_FILE:tatu_tests>)
if(TATU_HAS_OPENCL)
  add_executable(own_kernel_opencl ${examples}/own_kernel_opencl.cpp)
  target_include_directories(own_kernel_opencl SYSTEM PRIVATE ${TATU_OPENCL_HPP_DIR})
  target_link_libraries(own_kernel_opencl PRIVATE tatu::tatu OpenCL::OpenCL)
  tatu_add_test(opencl.own-kernel opencl ${if_present} $<TARGET_FILE:own_kernel_opencl> ${PROJECT_BINARY_DIR}/include)
endif()
if(TATU_HAS_CUDA)
  add_executable(curand_philox ${examples}/curand_philox.cpp)
  target_link_libraries(curand_philox PRIVATE tatu::tatu)
  foreach(backend cpu cuda)
    tatu_add_test(${backend}.curand-example ${backend} ${if_present} $<TARGET_FILE:curand_philox>)
  endforeach()
endif()
if(TATU_HAS_CUDA AND CUDAToolkit_NVCC_EXECUTABLE)
  tatu_add_test(nvcc cpu ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++17 -Werror all-warnings ${examples}/own_kernel.cu
                -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_BINARY_DIR}/include -L$<TARGET_FILE_DIR:tatu> -ltatu
                -Xlinker -rpath,$<TARGET_FILE_DIR:tatu> -o own_kernel)
  tatu_add_test(cuda.own-kernel cuda ${if_present} ./own_kernel)
  set_tests_properties(nvcc PROPERTIES FIXTURES_SETUP own_kernel)
  set_tests_properties(cuda.own-kernel PROPERTIES FIXTURES_REQUIRED own_kernel)
else()
  tatu_skip_tests(nvcc nvcc cuda.own-kernel)
endif()
