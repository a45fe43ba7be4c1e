# Two modules from one compilation: quadrille has every kind, and quadrille-lite has the lite kinds.
function(bindings_library name)
  add_library(${name} OBJECT ${ARGN})
  compile_by_folder(${name})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PUBLIC quadrille_core)
endfunction()

file(GLOB lite_sources CONFIGURE_DEPENDS *.cpp)
foreach(kind IN LISTS QUADRILLE_KINDS QUADRILLE_SEPARATE_KINDS)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/kinds/${kind}.cpp)
    continue()
  elseif(kind IN_LIST QUADRILLE_LITE_KINDS)
    list(APPEND lite_sources kinds/${kind}.cpp)
  else()
    list(APPEND other_sources kinds/${kind}.cpp)
  endif()
endforeach()
bindings_library(lite_bindings ${lite_sources})
bindings_library(other_bindings ${other_sources})
target_compile_options(other_bindings PRIVATE -Oz)

add_link_options(-flto -fno-rtti -msimd128 -Wno-version-check --no-entry -sFILESYSTEM=0
  # Above 2 GB, every GL call that takes memory would make a view of it: garbage in each frame.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)

function(renderer_module name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE
    -O2 -lembind -sMALLOC=emmalloc
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sTEXTDECODER=2
    -sINCOMING_MODULE_JS_API=instantiateWasm
    -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8,UTF8ToString,stackSave,stackRestore
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0
    -sGL_TRACK_ERRORS=0
    # Neither eval nor new Function, so that a strict content security policy is met.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    # Wasm memory never shrinks, so it starts small and grows in small steps.
    -sINITIAL_HEAP=4MB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05 -sSTACK_SIZE=256KB)
endfunction()

renderer_module(quadrille lite_bindings other_bindings)
renderer_module(quadrille-lite lite_bindings)
target_link_options(quadrille PRIVATE --emit-tsd=quadrille.d.ts)

# tools/lib/generate.js reads each module's kinds from these.
file(CONFIGURE OUTPUT quadrille.kinds CONTENT "${QUADRILLE_KINDS}")
file(CONFIGURE OUTPUT quadrille-lite.kinds CONTENT "${QUADRILLE_LITE_KINDS}")

add_executable(readers readers/readers.cpp)
set_target_properties(readers PROPERTIES SUFFIX .wasm)
target_link_libraries(readers PRIVATE quadrille_formats quadrille_core)
target_link_options(readers PRIVATE -O2 -sSTANDALONE_WASM -sINITIAL_HEAP=1MB -sSTACK_SIZE=1MB)
