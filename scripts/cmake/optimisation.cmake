# What is compiled for speed and what for size. Every page downloads all of it, so only what runs for each entity,
# particle or pixel is built for speed, which makes it about twice as large.

set(hot_sources
  core/base/sorting core/raster/
  core/world/nodes core/world/pool core/world/world
  core/scene/corrections core/scene/motion core/scene/placements core/scene/transform
  core/render/brush core/render/command_buffer core/render/convoys core/render/drawing_order core/render/entities
  core/render/looks core/render/spatial_grid core/render/sprite_shaper core/render/sprites core/render/target core/render/visibility
  core/engine/hook_queue core/engine/schedule
  modules/effects/filters
  "modules/lighting/(light_map|casters|tile_casters)"
  "modules/navigation/(course|flow_field|separation|walking)"
  "modules/particles/(actions|births|drawing|swarm)"
  "modules/physics/(contacts/(contact_rules|overlaps)|proxy_forest|rigid|shapes/convex|simulation|space|trajectory)"
  "modules/physics/characters/(character_controller|mover)"
  "modules/physics/solver/(solver\\.|broad_phase|collide_polygons|island|joint_constraint|joint_types|stack|substeps)"
  "modules/physics/solver/(batched_|contact_batches|energy_budget|rig_solver|sparse_matrix|tunnelling)"
  # Box2D's
  b2_collision b2_contact\\. b2_contact_solver b2_distance\\. b2_fixture b2_polygon_shape b2_time_of_impact b2_world\\.)
list(JOIN hot_sources "|" hot_pattern)

# A quick build has precompiled headers, which serve one set of options, so it chooses by module.
set(cold_modules "schema|content|calls|flow|/ui|editing|formats|bindings")
# LLVM takes an instruction to cost 5, which inlines too much for wasm, where a call is as short as most instructions.
set(hot_options -O2 -fno-unroll-loops -mllvm=-inline-instr-cost=5)
set(cold_options -Oz -mllvm=-inline-instr-cost=15)

if(ORRERY_RELEASE)
  # Link-time optimisation would inline cold code into hot, which measured 15 kB larger.
  add_compile_options(${cold_options})
elseif(EMSCRIPTEN)
  orrery_add_precompiled(hot_headers OPTIONS ${hot_options})
  orrery_add_precompiled(cold_headers OPTIONS ${cold_options})
else()
  orrery_add_precompiled(native_headers)
endif()

function(orrery_heat)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${hot_options}")
endfunction()

# A release compiles a module's hot files as one unit and the rest as another, so that headers are read only twice.
# So do the native tests.
function(orrery_arrange sources_variable module)
  if(EMSCRIPTEN AND NOT ORRERY_RELEASE)
    return()
  endif()
  set(hot ${${sources_variable}})
  set(cold ${hot})
  list(FILTER hot INCLUDE REGEX "/src/(${hot_pattern})")
  list(FILTER cold EXCLUDE REGEX "/src/(${hot_pattern})")
  set(units "")
  foreach(temperature hot cold)
    list(TRANSFORM ${temperature} REPLACE ".+" "#include \"\\0\"\n")
    list(JOIN ${temperature} "" includes)
    if(includes)
      set(unit ${CMAKE_BINARY_DIR}/units/${module}_${temperature}.cpp)
      file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}")
      list(APPEND units ${unit})
    endif()
  endforeach()
  set(${sources_variable} ${units} PARENT_SCOPE)
  if(NOT EMSCRIPTEN)
    return()
  endif()
  orrery_heat(${CMAKE_BINARY_DIR}/units/${module}_hot.cpp)
  if(module STREQUAL orrery_core_raster)
    # Large sprites take a fifth longer without it.
    set_property(SOURCE ${CMAKE_BINARY_DIR}/units/${module}_hot.cpp APPEND PROPERTY COMPILE_OPTIONS -funroll-loops)
  endif()
endfunction()

function(orrery_optimise target module)
  if(NOT EMSCRIPTEN)
    orrery_use_precompiled(${target} native_headers)
  elseif(NOT ORRERY_RELEASE)
    set(temperature hot)
    if(module MATCHES "${cold_modules}")
      set(temperature cold)
    endif()
    target_compile_options(${target} PRIVATE ${${temperature}_options})
    orrery_use_precompiled(${target} ${temperature}_headers)
  endif()
endfunction()

function(orrery_optimise_library target)
  get_target_property(sources ${target} SOURCES)
  if(ORRERY_RELEASE)
    list(FILTER sources INCLUDE REGEX "/(${hot_pattern})")
    orrery_heat(${sources})
  elseif(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE ${hot_options})
  endif()
endfunction()
