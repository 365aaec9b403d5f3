add_executable(tatu_signals_tests
  armadillo_test.cpp
  fourier_test.cpp
  loops_test.cpp)
tatu_unite(tatu_signals_tests .)
# The work is all in the library.
target_compile_options(tatu_signals_tests PRIVATE -O0)
target_link_libraries(tatu_signals_tests PRIVATE tatu_test_main)

function(tatu_add_fourier_test name backend module tag)
  if(TARGET tatu_${module})
    tatu_add_test(${name} ${backend} tatu_signals_tests [${tag}])
  else()
    tatu_skip_tests("${module} module" ${name})
  endif()
endfunction()

tatu_add_fourier_test(cpu.fourier cpu fft_baseline fourier)
tatu_add_fourier_test(opencl.fourier opencl vkfft fourier)
tatu_add_fourier_test(cuda.fourier cuda cufft fourier)
tatu_add_fourier_test(fourier-lanes cpu fft_baseline fourier-lanes)
foreach(backend cpu opencl cuda)
  tatu_add_test(${backend}.signals ${backend} tatu_signals_tests [signals])
endforeach()
tatu_add_test(signal-parts cpu tatu_signals_tests [signal-parts])
if(TATU_HAS_CUDA)
  target_compile_definitions(tatu_signals_tests PRIVATE TATU_WITH_NVRTC)
endif()
