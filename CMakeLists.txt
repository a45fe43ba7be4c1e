cmake_minimum_required(VERSION 3.25)
project(Quadrille LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(QUADRILLE_SANITIZE "Build native code with AddressSanitizer and UBSan" OFF)

include(cmake/embed_shaders.cmake)
include(cmake/header_library.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -flto -fno-exceptions)
elseif(QUADRILLE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

header_library(glm glm.hpp)
header_library(nlohmann json.hpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(quadrille_core STATIC ${sources})
target_include_directories(quadrille_core PUBLIC src)
target_link_libraries(quadrille_core PUBLIC glm_headers nlohmann_headers)
target_compile_definitions(quadrille_core PUBLIC JSON_NO_IO)
embed_shaders(quadrille_core)

if(EMSCRIPTEN)
  # File readers run once, so their size matters more than their speed.
  file(GLOB readers CONFIGURE_DEPENDS src/formats/*.cpp)
  set_source_files_properties(${readers} PROPERTIES COMPILE_OPTIONS -Oz)
  add_subdirectory(bindings)
else()
  enable_testing()
  add_subdirectory(tests/native)
endif()
