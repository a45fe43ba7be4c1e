# Writes embedded_shaders.h, in which shaders/sprite.vert is the string shaders::sprite_vert,
# without its comments.
function(embed_shaders target)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(strings "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${file} source)
    string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
    string(APPEND strings "inline constexpr const char* ${name} = R\"glsl(${source})glsl\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/generated/embedded_shaders.h
    CONTENT "#pragma once\nnamespace quadrille::shaders {\n@strings@}\n" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_BINARY_DIR}/generated)
endfunction()
