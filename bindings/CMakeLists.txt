file(GLOB bindings CONFIGURE_DEPENDS *.cpp)
add_executable(quadrille ${bindings})
compile_by_folder(quadrille)
target_link_libraries(quadrille PRIVATE quadrille_core)
target_compile_options(quadrille PRIVATE -Oz)
target_link_options(quadrille PRIVATE
  -Oz -flto -fno-rtti -msimd128 -lembind -Wno-version-check --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sTEXTDECODER=2
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/small_library.js
  -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--flatten,--rereloop,-Oz,--flatten,--local-cse,-Oz,-Oz
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8,UTF8ToString,stackSave,stackRestore
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sGL_TRACK_ERRORS=0
  # Neither eval nor new Function, so that a strict content security policy is met.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # Above 2 GB, every GL call that takes memory would make a view of it: garbage in each frame.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
  # Wasm memory never shrinks, so it starts small and grows in small steps.
  -sINITIAL_HEAP=4MB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05 -sSTACK_SIZE=256KB)

set_property(TARGET quadrille PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/small_library.js)

add_executable(readers readers/readers.cpp)
set_target_properties(readers PROPERTIES SUFFIX .wasm)
target_link_libraries(readers PRIVATE quadrille_formats quadrille_core)
target_link_options(readers PRIVATE
  -Os -flto -fno-rtti -msimd128 -Wno-version-check --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB)
