# The table of public functions is generated from the headers, so a new function is tested at once.
get_target_property(headers morris HEADER_SET)
add_custom_command(OUTPUT functions.c
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/abi
          ${MORRIS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/list_functions.py functions.c
  DEPENDS list_functions.py ../abi/headers.py ${headers})
add_library(morris_test_calls STATIC call.c ${CMAKE_CURRENT_BINARY_DIR}/functions.c)
target_link_libraries(morris_test_calls PUBLIC morris_test_support)

morris_test(faults_arguments arguments.c)
morris_test(faults_sizes sizes.c)
morris_test(faults_allocation allocation.c failing_malloc.c)
foreach(name arguments sizes allocation)
  target_link_libraries(test_faults_${name} PRIVATE morris_test_calls)
endforeach()

# Linking libyaml and zstd statically lets --wrap fail their allocations too.
foreach(name yaml zstd)
  find_library(MORRIS_ARCHIVE_${name} lib${name}.a HINTS ${MORRIS_${name}_LIBRARY_DIRS})
  if(MORRIS_ARCHIVE_${name} AND NOT TARGET morris_${name})
    target_link_libraries(test_faults_allocation PRIVATE
      -Wl,--whole-archive ${MORRIS_ARCHIVE_${name}} -Wl,--no-whole-archive)
  endif()
endforeach()
foreach(name malloc calloc realloc strdup free)
  target_link_options(test_faults_allocation PRIVATE LINKER:--wrap=${name})
endforeach()

# This test tracks POSIX descriptors.
if(UNIX)
  morris_test(faults_files files.c ../solver/solver_helpers.c)
  foreach(name create_directories open_directory open_file read_file create_file write_file
               sync_file rename_file close_file)
    target_link_options(test_faults_files PRIVATE LINKER:--wrap=mrs_${name})
  endforeach()
endif()

morris_test(threads threads.c)

if(NOT CMAKE_CROSSCOMPILING)
  set(limit_tests definition_limits record_errors record_variations solver_limits batch_slots engine_calls game_explore)
  list(TRANSFORM limit_tests REPLACE ".+" "$<TARGET_FILE:test_\\0>")
  morris_plain_test(faults_capped ${CMAKE_CURRENT_SOURCE_DIR}/capped.sh ${limit_tests})
endif()
