# `npm run build` and `npm test` configure this, passing each library's folder as ORRERY_<NAME>_DIR.
cmake_minimum_required(VERSION 3.25)
project(orrery LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would make results depend on the compiler's choices.
add_compile_options(-fno-exceptions -fno-rtti -ffp-contract=off)

if(EMSCRIPTEN)
  # The module has one thread, and never exits.
  add_compile_options(-msimd128 -fno-threadsafe-statics -fno-c++-static-destructors)
  add_compile_definitions(NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
else()
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(-g1 -fno-omit-frame-pointer ${sanitizers})
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
  if(ORRERY_FUZZ)
    add_compile_options(-O1 -fsanitize=fuzzer-no-link)
  endif()
endif()

set(empty_source ${CMAKE_BINARY_DIR}/empty.cpp)
file(CONFIGURE OUTPUT ${empty_source} CONTENT "")

include(scripts/cmake/precompiled.cmake)
include(scripts/cmake/optimisation.cmake)
include(scripts/cmake/modules.cmake)
include(scripts/cmake/libraries.cmake)

orrery_add_modules()
orrery_add_module_list(all_modules)
target_link_libraries(orrery_core_base PRIVATE rapidjson)
target_link_libraries(orrery_core_content PUBLIC rapidjson)
target_link_libraries(orrery_formats_xml PUBLIC pugixml)
target_link_libraries(orrery_modules_noise PRIVATE stb)
target_link_libraries(orrery_modules_physics PUBLIC box2d earcut)
target_link_libraries(orrery_modules_ui PUBLIC yoga)
# src/modules/physics/solver/island.cpp is written as a part of Box2D, which calls it.
target_include_directories(orrery_modules_physics SYSTEM PRIVATE ${ORRERY_BOX2D_DIR}/src)
target_link_libraries(box2d INTERFACE $<LINK_ONLY:orrery_modules_physics>)

if(EMSCRIPTEN)
  include(scripts/cmake/wasm.cmake)
else()
  include(scripts/cmake/tests.cmake)
endif()
