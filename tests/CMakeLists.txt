find_package(Catch2 QUIET)
find_path(TATU_RANDOM123_DIR Random123/philox.h)
if(NOT Catch2_FOUND OR NOT TATU_RANDOM123_DIR OR NOT TARGET tatu_armadillo)
  tatu_report("the tests" OFF "they need Catch2, Random123 and Armadillo, which ./run test installs")
  return()
endif()

# What a test program needs.
add_library(tatu_test_main STATIC support/main.cpp support/outcome.cpp)
target_include_directories(tatu_test_main PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_options(tatu_test_main PUBLIC -ffp-contract=off PRIVATE -O0)
target_link_libraries(tatu_test_main PUBLIC tatu::tatu Catch2::Catch2 tatu_armadillo)

add_executable(tatu_tests
  backend/disk_cache_test.cpp
  backend/kernels_test.cpp
  backend/pool_test.cpp
  backend/registry_test.cpp
  backends/cpu_test.cpp
  expr/accuracy_test.cpp
  expr/armadillo_test.cpp
  expr/property_test.cpp
  matrix/access_test.cpp
  matrix/containers_test.cpp
  matrix/endurance_test.cpp
  matrix/sharing_test.cpp
  matrix/construction_test.cpp
  matrix/print_test.cpp
  plan/fusion_test.cpp
  support/draws.cpp
  support/reference.cpp)
target_include_directories(tatu_tests SYSTEM PRIVATE ${TATU_RANDOM123_DIR})
target_compile_options(tatu_tests PRIVATE -O1)
tatu_unite(tatu_tests backend matrix random)
# Hundreds of statements that each run once.
set_source_files_properties(expr/armadillo_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(tatu_tests PRIVATE tatu_test_main OpenMP::OpenMP_CXX)
if(TATU_HAS_CUDA)
  target_sources(tatu_tests PRIVATE backends/nvrtc_test.cpp)
endif()

# A test exits with 77 if what it needs is absent.
function(tatu_add_test name backend)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
    "TATU_BACKEND=${backend};TATU_ENGINE=;POCL_WORK_GROUP_SPECIALIZATION=0;TATU_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/kernel-cache")
endfunction()

# For tests that cannot even be built.
function(tatu_skip_tests missing)
  foreach(name ${ARGN})
    tatu_add_test(${name} cpu sh -c "echo skipped: there is no ${missing} && exit 77")
  endforeach()
endfunction()

# One table of cases, run on every backend.
foreach(backend cpu opencl cuda)
  foreach(tag matrix endurance flat-memory kernels functions views shapes reductions accuracy property fusion)
    tatu_add_test(${backend}.${tag} ${backend} tatu_tests [${tag}])
  endforeach()
endforeach()
foreach(backend opencl cuda)
  tatu_add_test(${backend}.foreign-binary ${backend} tatu_tests [foreign-binary])
  tatu_add_test(${backend}.full-device ${backend} tatu_tests [full-device])
  set_tests_properties(${backend}.full-device PROPERTIES RUN_SERIAL ON)
endforeach()
foreach(tag pool disk-cache registry threads interpreter baseline avx2 avx512)
  tatu_add_test(${tag} cpu tatu_tests [${tag}])
endforeach()
set_property(TEST pool APPEND PROPERTY ENVIRONMENT TATU_POOL=1)
if(TATU_HAS_CUDA)
  tatu_add_test(nvrtc cpu tatu_tests [nvrtc])
else()
  tatu_skip_tests("CUDA toolkit" nvrtc)
endif()

# ThreadSanitizer needs only these, and so a quicker build.
if(TATU_SANITIZE STREQUAL thread)
  add_executable(tatu_thread_tests backend/registry_test.cpp matrix/access_test.cpp matrix/endurance_test.cpp
                 matrix/sharing_test.cpp)
  tatu_unite(tatu_thread_tests matrix)
  target_link_libraries(tatu_thread_tests PRIVATE tatu_test_main)
  foreach(backend cpu opencl)
    tatu_add_test(${backend}.races ${backend} tatu_thread_tests *thread*)
  endforeach()
endif()

set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/scripts)
add_executable(at_exit matrix/at_exit.cpp)
target_compile_options(at_exit PRIVATE -O0)
target_link_libraries(at_exit PRIVATE tatu::tatu)
foreach(backend cpu opencl cuda)
  # The variables have glibc spoil freed memory.
  tatu_add_test(${backend}.at-exit ${backend} bash ${scripts}/if_present.sh $<TARGET_FILE:tatu_tests>
                env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 MALLOC_PERTURB_=165 $<TARGET_FILE:at_exit>)
endforeach()
tatu_add_test(install cpu bash ${scripts}/install.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
if(TATU_BENCHMARKS)
  tatu_add_test(benchmarks "" bash ${scripts}/benchmarks.sh ${PROJECT_BINARY_DIR}/benchmarks)
  foreach(backend opencl cuda)
    tatu_add_test(${backend}.kernel-cache ${backend} bash ${scripts}/kernel_cache.sh
                  ${PROJECT_BINARY_DIR}/benchmarks/randu)
  endforeach()
endif()

# These tests and the areas' do their work in the library. Instrumenting their Armadillo would take minutes.
if(TATU_SANITIZE)
  target_compile_options(tatu_tests PRIVATE -fno-sanitize=null)  # Armadillo's empty views refer to null.
  set_property(SOURCE expr/armadillo_test.cpp expr/property_test.cpp APPEND PROPERTY COMPILE_OPTIONS
               -fno-sanitize=all)
  add_compile_options(-fno-sanitize=all)
endif()
tatu_add_areas(*)
