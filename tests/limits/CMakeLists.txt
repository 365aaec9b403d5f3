add_executable(tatu_limits_tests edge_test.cpp sizes_test.cpp tour_test.cpp)
tatu_unite(tatu_limits_tests .)
target_compile_options(tatu_limits_tests PRIVATE -O0)
target_link_libraries(tatu_limits_tests PRIVATE tatu_test_main)
set(tests $<TARGET_FILE:tatu_limits_tests>)

foreach(backend cpu opencl cuda)
  foreach(tag huge long-sum slender own-indices)
    tatu_add_test(${backend}.${tag} ${backend} tatu_limits_tests [${tag}])
  endforeach()
  set_tests_properties(${backend}.huge PROPERTIES RESOURCE_LOCK gigabytes)
endforeach()
tatu_add_test(cpu.borrowed-edge cpu tatu_limits_tests [borrowed-edge])

tatu_add_test(cuda.compute-sanitizer cuda bash ${CMAKE_CURRENT_SOURCE_DIR}/compute_sanitizer.sh ${tests}
              "${CUDAToolkit_BIN_DIR}")
if(NOT TATU_HAS_OPENCL)
  tatu_skip_tests("OpenCL backend" opencl.no-doubles opencl.small-buffers opencl.small-groups-libraries
                  oclgrind.every-kernel oclgrind.little-local-memory oclgrind.one-thread)
  return()
endif()

add_library(no_doubles MODULE no_doubles.cpp)
target_link_libraries(no_doubles PRIVATE -Wl,--no-as-needed OpenCL::OpenCL ${CMAKE_DL_LIBS})
tatu_add_test(opencl.no-doubles opencl env LD_PRELOAD=$<TARGET_FILE:no_doubles> ${tests}
              [tour],[solvers],[libraries],[no-doubles])

# The variables reach only PoCL.
tatu_add_test(opencl.small-buffers opencl env POCL_MEMORY_LIMIT=1 ${tests} [small-buffers])
tatu_add_test(opencl.small-groups-libraries opencl env POCL_MAX_WORK_GROUP_SIZE=8 ${tests} [solvers],[libraries])

# None of these calls CLBlast, since Oclgrind may crash when that releases its programs at exit.
set(oclgrind opencl bash ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind.sh)
tatu_add_test(oclgrind.every-kernel ${oclgrind} --every-kernel --data-races ${tests} [tour],[solvers])
tatu_add_test(oclgrind.little-local-memory ${oclgrind} --data-races --local-mem-size 1024 ${tests} [tour])
tatu_add_test(oclgrind.one-thread ${oclgrind} --max-wgsize 1 ${tests} [tour])
