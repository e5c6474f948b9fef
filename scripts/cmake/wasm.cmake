# Emscripten's pow and log without their 8 kB of tables. It links these by itself only at -Oz, along with a slow memcmp,
# and a quick build must give the same numbers as a release.
set(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl)
foreach(name pow_small log_small)
  add_custom_command(OUTPUT ${name}.o COMMAND ${CMAKE_CXX_COMPILER} -O2 -w -x c -c ${musl}/src/math/${name}.c -o ${name}.o
    -I${musl}/src/internal -I${musl}/src/include -I${musl}/arch/emscripten -I${musl}/arch/generic)
endforeach()
add_custom_target(small_math DEPENDS pow_small.o log_small.o)

# -O1 leaves out Binaryen. For a release scripts/build/shrink.ts runs it, with options that make the download smaller
# than Emscripten's own do, and which need the functions' names.
set(link_options -O1 --profiling-funcs
  -msimd128 -fno-exceptions -fno-rtti --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0
  # The host hands over the instance, so the glue needs none of Node's modules even when it runs there.
  -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile,onAbort,print,printErr
  -sEXPORTED_RUNTIME_METHODS=HEAPU8
  # Pages that forbid eval can run the engine.
  -sDYNAMIC_EXECUTION=0
  # With the stack below the data, an overflow traps instead of corrupting it.
  -sSTACK_SIZE=512KB -Wl,--stack-first
  -sINITIAL_HEAP=1MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
  # Steps are small but for `BulkWork` in src/core/engine/session.h.
  -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05 -Wl,--wrap=emscripten_resize_heap)

# Every engine is the same libraries, linked with its own list of modules. The arguments are those of that list.
function(orrery_add_engine engine)
  orrery_add_module_list(${engine}_modules ${ARGN})
  add_executable(${engine} $<TARGET_OBJECTS:orrery_bindings> pow_small.o log_small.o)
  target_link_libraries(${engine} PRIVATE ${engine}_modules embind)
  set_target_properties(${engine} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_options(${engine} PRIVATE ${link_options})
  add_dependencies(${engine} small_math)
endfunction()

add_custom_target(engines)
file(READ scripts/modules.json table)
orrery_json_indices(rows "${table}" engines)
foreach(row IN LISTS rows)
  string(JSON engine MEMBER "${table}" engines ${row})
  string(JSON without GET "${table}" engines ${engine} without)
  string(REGEX MATCHALL "[a-z]+" without "${without}")
  orrery_add_engine(${engine} WITHOUT ${without})
  add_dependencies(engines ${engine})
endforeach()
# The glue of the engine that has everything runs them all, so only it needs the calls written out ahead of time.
target_link_options(orrery-editor PRIVATE -sEMBIND_AOT)

# The module that docs/architecture.md shows. Its test builds this engine.
add_library(batteries STATIC tests/example-module/battery.cpp)
target_link_libraries(batteries PUBLIC orrery_core_engine)
target_compile_options(batteries PRIVATE ${warnings})
orrery_add_engine(orrery-example WITH ":installBatteries:batteries")
target_link_options(orrery-example PRIVATE -sEMBIND_AOT)

# `npm run lint` reads all C++ the way the list of modules, which can see them all, is compiled.
set(includes "$<TARGET_PROPERTY:all_modules,INCLUDE_DIRECTORIES>;${ORRERY_DOCTEST_DIR};${ORRERY_BOX2D_DIR}/src;${ORRERY_STB_DIR}")
set(definitions "$<TARGET_PROPERTY:all_modules,COMPILE_DEFINITIONS>;$<TARGET_PROPERTY:doctest,INTERFACE_COMPILE_DEFINITIONS>")
file(GENERATE OUTPUT lint.json CONTENT
  "{\"includes\": [\"$<JOIN:${includes},\"$<COMMA> \">\"], \"definitions\": [\"$<JOIN:${definitions},\"$<COMMA> \">\"]}")
add_custom_target(lint_settings)
