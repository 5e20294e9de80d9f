# The package's two WebAssembly modules. core.wasm serves the importing thread and must stay small.
# engine.wasm adds the solver and the engine, for workers.

# morris_add_wasm_module(NAME TYPESCRIPT_SOURCE...) exports the C functions that the sources call.
function(morris_add_wasm_module name)
  set(functions malloc free)
  foreach(source IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/${source}.ts)
    file(READ src/${source}.ts text)
    string(REGEX MATCHALL "c\\.morris_[a-z0-9_]+" calls "${text}")
    list(APPEND functions ${calls})
  endforeach()
  list(TRANSFORM functions REPLACE "^(c\\.)?(.+)" "LINKER:--export=\\2")

  add_executable(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE C)
  target_link_libraries(${name} PRIVATE morris::morris_static)
  # JavaScript receives addresses as signed integers, so memory is limited to 2 GiB. With the stack
  # first, its overflow traps instead of overwriting data.
  target_link_options(${name} PRIVATE ${functions} -mexec-model=reactor
    LINKER:--max-memory=2147483648,--stack-first,-z,stack-size=1048576
    LINKER:--strip-all,--compress-relocations)
endfunction()

set(core_sources errors game game-storage index node picture reader record rules turn-cache)
morris_add_wasm_module(core ${core_sources})
morris_add_wasm_module(engine ${core_sources} worker)

# CMake requires a source for each executable.
file(CONFIGURE OUTPUT empty.c CONTENT "#include <morris/morris.h>\n")
target_sources(core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
target_sources(engine PRIVATE glue.c)
target_link_libraries(engine PRIVATE morris_internal)

# A page downloads core.wasm before its first move, so the code that no hot loop of the common games
# runs is optimized for size.
set_target_properties(morris_baseline morris_yaml morris_zstd PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(morris_yaml PRIVATE -Os)
get_target_property(cold_sources morris_baseline SOURCES)
get_target_property(per_cpu_sources morris_per_cpu INTERFACE_SOURCES)
list(APPEND cold_sources ${per_cpu_sources})
list(FILTER cold_sources INCLUDE REGEX
  "/lib/((definition|picture|record|rules)/[^/]+|game/ops_(extended|general|stateless)\\.c)$")
set_property(SOURCE ${cold_sources} TARGET_DIRECTORY morris_baseline
  APPEND PROPERTY COMPILE_OPTIONS -Os)
