# Compiles and runs every C++ block of the README and the docs, and checks the reference and the links.

find_program(TATU_PYTHON python3 DOC "Python 3.10 or later, for the tests of the docs")
if(NOT TATU_PYTHON)
  tatu_skip_tests(python3 docs)
  return()
endif()
set(python ${TATU_PYTHON} -B)
tatu_add_test(docs.reference cpu ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${CMAKE_CXX_COMPILER})

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(APPEND pages ${PROJECT_SOURCE_DIR}/README.md)
set(sources plain.cpp armadillo.cpp bandicoot.cpp ensmallen.cpp opencl.cpp cuda.cu mpi.cpp)
list(TRANSFORM sources REPLACE "\\..*" "" OUTPUT_VARIABLE units)
add_custom_command(
  OUTPUT extracted BYPRODUCTS ${sources}
  COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/extract.py . ${units}
  COMMAND ${CMAKE_COMMAND} -E touch extracted
  DEPENDS extract.py pages.py ${pages}
  VERBATIM)
add_custom_target(docs_sources DEPENDS extracted)

add_library(docs_support STATIC example.cpp)
target_compile_options(docs_support PRIVATE -O0)
target_link_libraries(docs_support PUBLIC tatu_test_main)

# Builds a unit as docs_UNIT, with the libraries that follow. It is kept from clang-tidy.
function(tatu_add_docs_unit source)
  cmake_path(GET source STEM unit)
  add_executable(docs_${unit} ${CMAKE_CURRENT_BINARY_DIR}/${source})
  add_dependencies(docs_${unit} docs_sources)
  set_target_properties(docs_${unit} PROPERTIES CXX_STANDARD 17 EXPORT_COMPILE_COMMANDS OFF
                        CUDA_ARCHITECTURES 75-virtual)
  # An example may make a value only to show it.
  target_compile_options(docs_${unit} PRIVATE -O0 -Wno-unused -Wno-unused-result)
  target_link_libraries(docs_${unit} PRIVATE docs_support ${ARGN})
endfunction()

tatu_add_docs_unit(plain.cpp)
tatu_add_test(cpu.docs cpu docs_plain)
# PoCL would take minutes to compile for the rest.
tatu_add_test(opencl.docs opencl docs_plain [devices],[troubleshooting])
# A GPU takes each subject by itself, so that they can run at once.
set(subjects)
foreach(page IN LISTS pages)
  file(STRINGS ${page} examples REGEX "^```cpp$")
  if(examples)
    cmake_path(GET page STEM subject)
    list(APPEND subjects ${subject})
  endif()
endforeach()
list(REMOVE_DUPLICATES subjects)
foreach(subject IN LISTS subjects)
  tatu_add_test(cuda.docs.${subject} cuda docs_plain [${subject}])
endforeach()

# Builds a unit if `condition` holds, and tests it on BACKENDS. Otherwise those tests show as skipped.
function(tatu_add_docs_tests source condition)
  cmake_parse_arguments(PARSE_ARGV 2 the "" "" "BACKENDS;LIBRARIES;LAUNCHER")
  cmake_path(GET source STEM unit)
  if(NOT ${condition})
    list(TRANSFORM the_BACKENDS APPEND .docs-with-${unit} OUTPUT_VARIABLE names)
    tatu_skip_tests(${unit} ${names})
    return()
  endif()
  tatu_add_docs_unit(${source} ${the_LIBRARIES})
  foreach(backend IN LISTS the_BACKENDS)
    tatu_add_test(${backend}.docs-with-${unit} ${backend} ${the_LAUNCHER} $<TARGET_FILE:docs_${unit}>)
  endforeach()
endfunction()

tatu_add_docs_tests(armadillo.cpp ON BACKENDS cpu cuda LIBRARIES tatu::armadillo)
tatu_add_docs_tests(bandicoot.cpp ON BACKENDS cpu cuda LIBRARIES tatu::bandicoot)
tatu_add_docs_tests(opencl.cpp TATU_HAS_OPENCL BACKENDS opencl LIBRARIES OpenCL::OpenCL)
if(TATU_HAS_OPENCL)
  target_compile_definitions(docs_opencl PRIVATE CL_TARGET_OPENCL_VERSION=120)
endif()

tatu_add_docs_tests(cuda.cu TATU_HAS_CUB BACKENDS cuda)
if(TATU_HAS_CUB)
  # nvcc takes none of the C++ compiler's options.
  set_target_properties(docs_cuda PROPERTIES COMPILE_OPTIONS "")
endif()

find_path(TATU_ENSMALLEN_DIR ensmallen_bits/utility/proxies.hpp DOC "The headers of ensmallen 3 or later")
tatu_add_docs_tests(ensmallen.cpp TATU_ENSMALLEN_DIR BACKENDS cpu cuda LIBRARIES tatu::bandicoot)
if(TATU_ENSMALLEN_DIR)
  target_include_directories(docs_ensmallen SYSTEM PRIVATE ${TATU_ENSMALLEN_DIR})
endif()

if(TARGET tatu_mpi)
  set(has_mpi ON)
endif()
tatu_add_docs_tests(mpi.cpp has_mpi BACKENDS cpu cuda LIBRARIES tatu::mpi LAUNCHER
                    bash ${PROJECT_SOURCE_DIR}/tests/scripts/if_present.sh $<TARGET_FILE:docs_plain>
                    bash ${PROJECT_SOURCE_DIR}/tests/mpi/on_this_machine.sh ${MPIEXEC_EXECUTABLE} -n 2)
