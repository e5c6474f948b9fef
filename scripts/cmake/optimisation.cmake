# What is compiled for speed and what for size. Every page downloads all of it, so only what runs for each entity,
# particle or pixel is built for speed, which makes it about twice as large.

set(hot_sources
  base/sorting raster/
  world/nodes world/pool world/world
  scene/motion scene/placements scene/transform
  particles/actions particles/births particles/swarm
  physics/contact_rules physics/rigid physics/simulation physics/solver\\.
  physics/island physics/joint_constraint physics/joint_types physics/stack physics/substeps
  physics/energy_budget physics/rig_solver physics/sparse_matrix physics/tunnelling
  render/brush render/command_buffer render/crowds render/drawing_order render/emitters render/entities
  render/spatial_grid render/sprite_shaper render/sprites render/target render/visibility
  engine/hook_queue engine/schedule
  # Box2D's
  b2_broad_phase b2_collide_polygon b2_collision b2_contact\\. b2_contact_manager b2_contact_solver b2_distance\\.
  b2_dynamic_tree b2_fixture b2_polygon_shape b2_time_of_impact b2_world\\.)
list(JOIN hot_sources "|" hot_pattern)

# A quick build has precompiled headers, which serve one set of options, so it chooses by module.
set(cold_modules schema flow content bindings)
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
function(orrery_arrange sources_variable module)
  if(NOT ORRERY_RELEASE)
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
  orrery_heat(${CMAKE_BINARY_DIR}/units/${module}_hot.cpp)
  if(module STREQUAL raster)
    # Large sprites take a fifth longer without it.
    set_property(SOURCE ${CMAKE_BINARY_DIR}/units/raster_hot.cpp APPEND PROPERTY COMPILE_OPTIONS -funroll-loops)
  endif()
  set(${sources_variable} ${units} PARENT_SCOPE)
endfunction()

function(orrery_optimise target module)
  if(NOT EMSCRIPTEN)
    orrery_use_precompiled(${target} native_headers)
  elseif(NOT ORRERY_RELEASE)
    set(temperature hot)
    if(module IN_LIST cold_modules)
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
