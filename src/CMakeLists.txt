# The same seed gives the same bits only if the compiler fuses and reorders nothing, whatever flags it is given.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -fno-semantic-interposition
                    -fvisibility-inlines-hidden -fno-plt)
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Modules sit beside the library, in a folder of their version.
set(module_dir tatu-${PROJECT_VERSION})

file(GLOB kernel_files CONFIGURE_DEPENDS kernels/* ../cuda_kernels/*.cuh ../opencl_kernels/*)
add_custom_command(
  OUTPUT kernel_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${kernel_files}" -DOUTPUT=kernel_files.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${kernel_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

add_library(tatu SHARED
  backend/backend.cpp
  backend/curand.cpp
  backend/jit/codegen.cpp
  backend/jit/disk_cache.cpp
  backend/jit/draw_tables.cpp
  backend/jit/jit_backend.cpp
  backend/jit/kernel_algorithms.cpp
  backend/jit/library.cpp
  backend/jit/routine.cpp
  backend/jit/variant.cpp
  backend/pool.cpp
  backend/program.cpp
  backend/registry.cpp
  backend/trace.cpp
  backends/cpu/cpu_backend.cpp
  backends/cpu/host_algorithms.cpp
  backends/cpu/interpreter.cpp
  backends/cpu/lane_words.cpp
  backends/cpu/loops.cpp
  backends/cpu/parallel.cpp
  backends/cpu/small_product.cpp
  backends/cpu/xorwow_words.cpp
  core/shared_library.cpp
  core/wall_clock.cpp
  core/warning.cpp
  expr/elementwise.cpp
  expr/errors.cpp
  expr/generators.cpp
  expr/node.cpp
  expr/predicates.cpp
  expr/products.cpp
  expr/reductions.cpp
  expr/shapes.cpp
  expr/views.cpp
  matrix/matrix.cpp
  matrix/mirror.cpp
  matrix/parse.cpp
  matrix/print.cpp
  matrix/storage.cpp
  plan/complex_functions.cpp
  plan/direct.cpp
  plan/lowering.cpp
  plan/overlap.cpp
  plan/planner.cpp
  plan/product.cpp
  plan/real_functions.cpp
  plan/reduction.cpp
  plan/statements.cpp
  plan/unfused_draw.cpp
  kernel_files.cpp)
set_target_properties(tatu PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
tatu_unite(tatu backend backend/jit backends/cpu files interop linalg matrix ordering plan random signals statistics)
target_compile_features(tatu INTERFACE cxx_std_17)
target_compile_definitions(tatu PRIVATE TATU_MODULE_DIRECTORY="${module_dir}")
target_include_directories(tatu INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tatu PRIVATE OpenMP::OpenMP_CXX PkgConfig::TATU_SLEEF ${CMAKE_DL_LIBS})
# clang++ calls a library for atomics that are small but not aligned.
target_link_libraries(tatu PRIVATE $<$<CXX_COMPILER_ID:Clang>:atomic>)
# Never unloaded, like its devices.
target_link_options(tatu PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic-functions)

function(tatu_add_instruction_set name)
  add_library(tatu_${name} OBJECT backends/cpu/steps.cpp)
  target_compile_definitions(tatu_${name} PRIVATE TATU_STEPS=${name}_steps)
  target_compile_options(tatu_${name} PRIVATE -O3 -fopenmp-simd ${ARGN})
  target_link_libraries(tatu_${name} PRIVATE PkgConfig::TATU_SLEEF)
  target_sources(tatu PRIVATE $<TARGET_OBJECTS:tatu_${name}>)
endfunction()

tatu_add_instruction_set(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  tatu_add_instruction_set(avx2 -mavx2 -mfma)
  tatu_add_instruction_set(avx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mprefer-vector-width=512)
endif()

add_custom_target(tatu_modules)
function(tatu_add_module name)
  add_library(tatu_${name} MODULE ${ARGN})
  set_target_properties(tatu_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:tatu>/${module_dir})
  target_link_libraries(tatu_${name} PRIVATE tatu)
  add_dependencies(tatu_modules tatu_${name})
  set(component main)
  if(name MATCHES "^cu")  # cuda, and the toolkit's libraries.
    set(component cuda)
  endif()
  install(TARGETS tatu_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/${module_dir} COMPONENT ${component})
endfunction()

if(PROJECT_IS_TOP_LEVEL)
  add_library(tatu::tatu ALIAS tatu)
else()
  # A parent project that builds only its own program needs the modules too.
  add_library(tatu_with_modules INTERFACE)
  target_link_libraries(tatu_with_modules INTERFACE tatu)
  add_dependencies(tatu_with_modules tatu_modules)
  add_library(tatu::tatu ALIAS tatu_with_modules)
endif()

# These make <armadillo> or <bandicoot> mean tatu.
foreach(library armadillo bandicoot)
  add_library(tatu_as_${library} INTERFACE)
  add_library(tatu::${library} ALIAS tatu_as_${library})
  set_target_properties(tatu_as_${library} PROPERTIES EXPORT_NAME ${library})
  target_link_libraries(tatu_as_${library} INTERFACE tatu)
  add_dependencies(tatu_as_${library} tatu_modules)
  target_include_directories(tatu_as_${library} INTERFACE
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/tatu/compat/${library}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tatu/compat/${library}>)
endforeach()

# Linear algebra libraries are slow to load, so they too are behind modules.
tatu_add_module(lapack backends/cpu/blas.cpp backends/cpu/blas_threads.cpp backends/cpu/lapack.cpp)
target_link_libraries(tatu_lapack PRIVATE PkgConfig::TATU_LAPACK)
tatu_add_module(highway backends/cpu/highway.cpp)
target_link_libraries(tatu_highway PRIVATE PkgConfig::TATU_HIGHWAY)

if(TATU_HAS_CUDA)
  # cuRAND and NVRTC are opened on first use, from the toolkit that was built against or the loader's path.
  get_target_property(curand_library CUDA::curand IMPORTED_LOCATION)
  cmake_path(GET curand_library PARENT_PATH toolkit_libraries)
  set_target_properties(tatu PROPERTIES BUILD_RPATH ${toolkit_libraries} INSTALL_RPATH ${toolkit_libraries})
  target_compile_definitions(tatu PRIVATE TATU_WITH_CURAND)
  target_include_directories(tatu SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  # The compiler is part of the library, since it needs no driver.
  target_sources(tatu PRIVATE backends/cuda/nvrtc.cpp)

  tatu_add_module(cuda backends/cuda/cuda_backend.cpp backends/cuda/stream.cpp)
  target_link_libraries(tatu_cuda PRIVATE CUDA::cuda_driver)
  if(TATU_HAS_CUB)
    tatu_add_module(cub ../cuda_kernels/radix_sort.cu)
    target_sources(tatu_cuda PRIVATE backends/cuda/cub_algorithms.cpp)
    target_compile_definitions(tatu_cuda PRIVATE TATU_WITH_CUB)
    # nvcc takes none of the C++ compiler's options.
    set_target_properties(tatu_cub PROPERTIES COMPILE_OPTIONS "")
  endif()
  foreach(library cublas cusolver)
    tatu_add_module(${library} backends/cuda/${library}.cpp)
    target_link_libraries(tatu_${library} PRIVATE CUDA::${library})
    set_target_properties(tatu_${library} PROPERTIES INSTALL_RPATH ${toolkit_libraries})
  endforeach()
endif()

if(TATU_HAS_OPENCL)
  tatu_add_module(opencl backends/opencl/opencl_backend.cpp)
  target_include_directories(tatu_opencl SYSTEM PRIVATE ${TATU_OPENCL_HPP_DIR})
  target_link_libraries(tatu_opencl PRIVATE OpenCL::OpenCL)
  tatu_add_module(clblast backends/opencl/clblast.cpp backends/opencl/clblast_tuning.cpp
                  backends/opencl/substitution.cpp)
  target_compile_definitions(tatu_clblast PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(tatu_clblast PRIVATE PkgConfig::TATU_CLBLAST OpenCL::OpenCL)
endif()

tatu_add_areas(* backends/*)
