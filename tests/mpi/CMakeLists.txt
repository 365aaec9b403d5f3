if(NOT TARGET tatu_mpi)
  tatu_skip_tests("MPI component" mpi)
  return()
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)

add_executable(tatu_mpi_tests
  errors_test.cpp
  expressions_test.cpp
  files_test.cpp
  linalg_test.cpp
  movement_test.cpp)
tatu_unite(tatu_mpi_tests .)
# The work is all in the library.
target_compile_options(tatu_mpi_tests PRIVATE -O0)
target_link_libraries(tatu_mpi_tests PRIVATE tatu_test_main tatu::mpi)

foreach(example mpi_monte_carlo mpi_pca)
  add_executable(example_${example} ${PROJECT_SOURCE_DIR}/docs/examples/${example}.cpp)
  set_target_properties(example_${example} PROPERTIES CXX_STANDARD 17 OUTPUT_NAME ${example})
  target_compile_options(example_${example} PRIVATE -O1)
  target_link_libraries(example_${example} PRIVATE tatu::mpi)
endforeach()

function(tatu_add_mpi_test name backend ranks)
  set(tests $<TARGET_FILE:tatu_mpi_tests>)
  tatu_add_test(${backend}.mpi.${name} ${backend} bash ${PROJECT_SOURCE_DIR}/tests/scripts/if_present.sh ${tests}
                bash ${CMAKE_CURRENT_SOURCE_DIR}/on_this_machine.sh ${MPIEXEC_EXECUTABLE} -n ${ranks} ${ARGN})
endfunction()

set(tests $<TARGET_FILE:tatu_mpi_tests> --order decl)
foreach(ranks 1 2 3 4)
  tatu_add_mpi_test(${ranks} cpu ${ranks} ${tests})
endforeach()
tatu_add_mpi_test(exit cpu 3 ${tests} [exit])
tatu_add_mpi_test(large cpu 2 ${tests} [large])
set_tests_properties(cpu.mpi.large PROPERTIES RESOURCE_LOCK gigabytes)
tatu_add_mpi_test(2 cuda 2 ${tests})
tatu_add_test(cuda.mpi.direct cuda bash ${CMAKE_CURRENT_SOURCE_DIR}/if_cuda_aware.sh
              bash ${PROJECT_SOURCE_DIR}/tests/scripts/if_present.sh $<TARGET_FILE:tatu_mpi_tests>
              bash ${CMAKE_CURRENT_SOURCE_DIR}/on_this_machine.sh ${MPIEXEC_EXECUTABLE} -n 2 ${tests} [direct])
# PoCL would take minutes to compile for the rest. It offers the three ranks two devices.
tatu_add_mpi_test(3 opencl 3 ${tests} [staging])
set_property(TEST opencl.mpi.3 APPEND PROPERTY ENVIRONMENT "POCL_DEVICES=pthread pthread")
foreach(backend cpu cuda)
  foreach(example monte_carlo pca)
    tatu_add_mpi_test(example.${example} ${backend} 2 $<TARGET_FILE:example_mpi_${example}>)
  endforeach()
endforeach()
tatu_add_test(mpi.install cpu bash ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER}
              ${MPIEXEC_EXECUTABLE})
