find_package(Catch2 3 REQUIRED)

function(add_suite name)
  file(GLOB files CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${files} ${ARGN})
  compile_by_folder(${name}_tests)
  target_include_directories(${name}_tests PRIVATE . ../example-kind/src)
  target_link_libraries(${name}_tests PRIVATE quadrille_formats Catch2::Catch2WithMain)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

add_suite(unit)

# tools/fuzz.js runs it.
if(QUADRILLE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  target_compile_options(quadrille_formats PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE quadrille_formats)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)

  # The shapes' geometry is compiled again, so that the fuzzer can follow it.
  file(GLOB geometry CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/kinds/shape/*.cpp)
  list(FILTER geometry EXCLUDE REGEX "(assembler|views|series[a-z_]*)\\.cpp")
  add_executable(fuzz_paths fuzz/paths/fuzz_paths.cpp ${geometry})
  compile_by_folder(fuzz_paths)
  target_include_directories(fuzz_paths PRIVATE .)
  target_compile_options(fuzz_paths PRIVATE -fsanitize=fuzzer,float-cast-overflow)
  target_link_libraries(fuzz_paths PRIVATE quadrille_core)
  target_link_options(fuzz_paths PRIVATE -fsanitize=fuzzer)
endif()

if(QUADRILLE_HAS_GL)
  file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
  add_suite(gl ${support})
  find_library(PNG_LIBRARY png REQUIRED)
  target_link_libraries(gl_tests PRIVATE ${EGL_LIBRARY} ${PNG_LIBRARY})
  target_compile_definitions(gl_tests PRIVATE QUADRILLE_SCENES="${PROJECT_SOURCE_DIR}/tests/scenes")
  # The first holds Mesa to what WebGL 2 has. The pictures are so small that optimising shaders,
  # compiling them for wide vectors or sharing them out among threads would take longer than drawing.
  set(environment
    MESA_GLES_VERSION_OVERRIDE=3.0 GALLIVM_PERF=nopt LP_NATIVE_VECTOR_WIDTH=128 LP_NUM_THREADS=0
    # Mesa's compiler allocates so often that a whole stack for each allocation is costly.
    # Every fault is still reported. Run gl_tests by itself to see where its memory came from.
    ASAN_OPTIONS=malloc_context_size=2:allocator_release_to_os_interval_ms=-1)
  set_tests_properties(gl PROPERTIES ENVIRONMENT "${environment}")
endif()
