# Other people's code. Their own build files predate CMake 4, so the sources are compiled directly.

if(NOT ORRERY_BOX2D_DIR)
  message(FATAL_ERROR "Run `npm run build` or `npm test`: they fetch the libraries and configure CMake.")
endif()

file(GLOB_RECURSE box2d_sources ${ORRERY_BOX2D_DIR}/src/*.cpp)
# All that these files define is replaced in src/modules/physics, by b2_user_settings.h and the files of solver/
# that name them.
list(FILTER box2d_sources EXCLUDE REGEX "b2_(settings|broad_phase|collide_polygon|contact_manager|island)")
add_library(box2d STATIC ${box2d_sources})
target_include_directories(box2d SYSTEM PUBLIC ${ORRERY_BOX2D_DIR}/include PRIVATE ${ORRERY_BOX2D_DIR}/src)
orrery_optimise_library(box2d)

# The settings change the layout of Box2D's types, so Box2D and its users must all see them.
target_compile_definitions(box2d PUBLIC B2_USER_SETTINGS)
target_include_directories(box2d PUBLIC src/modules/physics PRIVATE src)

add_library(earcut INTERFACE)
target_include_directories(earcut SYSTEM INTERFACE ${ORRERY_EARCUT_DIR}/include)

add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE ${ORRERY_STB_DIR})

add_library(pugixml STATIC ${ORRERY_PUGIXML_DIR}/src/pugixml.cpp)
target_include_directories(pugixml SYSTEM PUBLIC ${ORRERY_PUGIXML_DIR}/src)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_EXCEPTIONS PUGIXML_NO_STL)
orrery_optimise_library(pugixml)

file(GLOB_RECURSE yoga_sources ${ORRERY_YOGA_DIR}/ReactCommon/yoga/yoga/*.cpp)
# It has a name in common with the rest, which is compiled as one unit.
set_source_files_properties(${ORRERY_YOGA_DIR}/ReactCommon/yoga/yoga/event/event.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(yoga STATIC ${yoga_sources})
set_target_properties(yoga PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(yoga PRIVATE -w)
target_include_directories(yoga SYSTEM PUBLIC ${ORRERY_YOGA_DIR}/ReactCommon/yoga)
orrery_optimise_library(yoga)

add_library(rapidjson INTERFACE)
target_include_directories(rapidjson SYSTEM INTERFACE ${ORRERY_RAPIDJSON_DIR}/include)

add_library(doctest INTERFACE)
target_include_directories(doctest SYSTEM INTERFACE ${ORRERY_DOCTEST_DIR})
# From Clang 22 it would name a case by its line, which two files of a unit may share.
target_compile_definitions(doctest INTERFACE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_COUNTER=__COUNTER__)
# Tests alone have exceptions: without them a failed REQUIRE would not end its test case.
target_compile_options(doctest INTERFACE -fexceptions)
