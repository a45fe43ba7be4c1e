# Writes embedded_schema.h, in which docs/scene.schema.json is the string kSceneSchema.
function(embed_schema target)
  set(file ${PROJECT_SOURCE_DIR}/docs/scene.schema.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} schema)
  string(REGEX REPLACE "\n *" "" schema "${schema}")
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/generated/embedded_schema.h
    CONTENT "#pragma once\ninline constexpr const char* kSceneSchema = R\"json(@schema@)json\";\n"
    @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_BINARY_DIR}/generated)
endfunction()
