# Makes the target <folder>_headers from an installed header folder, such as glm/.
#
# Only that folder is exposed: its parent also holds the host's C headers, which would shadow
# Emscripten's. GLM's own CMake package is no help, since it refuses a 32-bit target.
function(header_library folder header)
  find_path(${folder}_PARENT ${folder}/${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  set(exposed ${CMAKE_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${exposed})
  file(CREATE_LINK ${${folder}_PARENT}/${folder} ${exposed}/${folder} SYMBOLIC)
  add_library(${folder}_headers INTERFACE)
  target_include_directories(${folder}_headers SYSTEM INTERFACE ${exposed})
endfunction()
