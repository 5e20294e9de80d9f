# Linking morris_objects adds all of the library's object files to a target.
add_library(morris_objects INTERFACE)

include(cmake/dependencies.cmake)
list(TRANSFORM linked_dependencies PREPEND morris:: OUTPUT_VARIABLE linked_libraries)
list(APPEND linked_libraries m)
if(UNIX)
  list(APPEND linked_libraries Threads::Threads)
endif()

# The usage requirements of any code that includes the library's internal headers.
add_library(morris_internal INTERFACE)
target_include_directories(morris_internal INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(morris_internal INTERFACE XXH_INLINE_ALL)
target_link_libraries(morris_internal INTERFACE
  ${linked_libraries} $<COMPILE_ONLY:morris::yaml> $<COMPILE_ONLY:morris::zstd>
  $<COMPILE_ONLY:morris::xxhash>)

# Each directory adds its sources to one of three targets. base/cpu.h explains the CPU levels.
#   morris_baseline      compiled once
#   morris_per_cpu       compiled for the baseline and for AVX2
#   morris_per_cpu_wide  compiled for those and for AVX-512
add_library(morris_per_cpu INTERFACE)
add_library(morris_per_cpu_wide INTERFACE)

function(morris_add_cpu_level level)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCE_TARGETS;OPTIONS")
  add_library(morris_${level} OBJECT)
  set_target_properties(morris_${level} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_link_libraries(morris_${level} PRIVATE morris_internal ${arg_SOURCE_TARGETS})
  target_compile_definitions(morris_${level} PRIVATE MRS_CPU_LEVEL=${level})
  target_compile_options(morris_${level} PRIVATE ${arg_OPTIONS}
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition -fno-plt>)
  target_sources(morris_objects INTERFACE $<TARGET_OBJECTS:morris_${level}>)
endfunction()

morris_add_cpu_level(baseline SOURCE_TARGETS morris_per_cpu morris_per_cpu_wide)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(morris_internal INTERFACE MRS_HAVE_X86_LEVELS=1)
  set(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt)
  if(MINGW)
    # GCC aligns the Windows stack to 16 bytes only, yet spills wider vectors with aligned moves.
    list(APPEND avx2_options -Wa,-muse-unaligned-vector-move)
  endif()
  morris_add_cpu_level(avx2 SOURCE_TARGETS morris_per_cpu morris_per_cpu_wide
    OPTIONS ${avx2_options})
  morris_add_cpu_level(avx512 SOURCE_TARGETS morris_per_cpu_wide
    OPTIONS ${avx2_options} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
endif()

add_subdirectory(base)
add_subdirectory(rules)
add_subdirectory(definition)
add_subdirectory(position)
add_subdirectory(game)
add_subdirectory(picture)
add_subdirectory(record)
add_subdirectory(tables)
add_subdirectory(batch)
add_subdirectory(mcts)
add_subdirectory(solver)
add_subdirectory(puzzle)
add_subdirectory(engine)
add_subdirectory(review)
add_subdirectory(training)

set(public_headers
  base.h
  batch.h
  engine.h
  explore.h
  game.h
  mcts.h
  morris.h
  node.h
  picture.h
  puzzle.h
  record.h
  review.h
  rules.h
  solver.h
  tables.h
  turn.h
)
list(TRANSFORM public_headers PREPEND ${PROJECT_SOURCE_DIR}/include/morris/)

function(morris_add_library name type)
  add_library(${name} ${type})
  add_library(morris::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME morris LINKER_LANGUAGE C)
  target_sources(${name} PUBLIC
    FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include FILES ${public_headers})
  target_link_libraries(${name} PRIVATE $<BUILD_LOCAL_INTERFACE:morris_objects> ${linked_libraries})
endfunction()

morris_add_library(morris_static STATIC)
if(WASI)
  add_subdirectory(bindings/javascript)
  return()
endif()

morris_add_library(morris SHARED)
set_target_properties(morris PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
include(cmake/exports.cmake)
include(cmake/install.cmake)
