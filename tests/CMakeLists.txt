set(MORRIS_CMOCKA_SOURCE_DIR "" CACHE PATH "Sources to compile instead of the installed cmocka")
if(MORRIS_CMOCKA_SOURCE_DIR)
  morris_build_dependency(cmocka ${MORRIS_CMOCKA_SOURCE_DIR}/include
    ${MORRIS_CMOCKA_SOURCE_DIR}/src/cmocka.c)
  target_compile_definitions(morris_cmocka PRIVATE
    HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_STRINGS_H CMOCKA_THREAD=_Thread_local)
else()
  morris_require_dependency(cmocka cmocka cmocka cmocka::cmocka)
endif()
find_program(MORRIS_PYTHON python3 REQUIRED)

add_library(morris_test_support STATIC support/model_board.c support/model_game.c
  support/model_steps.c support/model_symmetry.c support/model_text.c support/random_board.c
  support/random_definition.c support/rng.c support/temporary_files.c support/testing.c)
target_include_directories(morris_test_support PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
file(CONFIGURE OUTPUT source_directory.h CONTENT "#define TESTS_DIR \"${CMAKE_CURRENT_SOURCE_DIR}\"\n")
target_link_libraries(morris_test_support PUBLIC morris_static morris_internal morris::cmocka)
if(WIN32)
  target_sources(morris_test_support PRIVATE support/win32/posix.c)
  target_include_directories(morris_test_support PUBLIC support/win32)
  target_compile_options(morris_test_support PUBLIC -include posix.h)
  target_link_libraries(morris_test_support PUBLIC Threads::Threads)
endif()

# morris_test(NAME SOURCE...) adds a cmocka program, which may use the library's internals.
function(morris_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE morris_test_support)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS cmocka)
endfunction()

# morris_plain_test(NAME COMMAND...) adds a test that needs a native build without sanitizers.
function(morris_plain_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS plain-build
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};PYTHONDONTWRITEBYTECODE=1")
endfunction()

add_subdirectory(abi)
add_subdirectory(batch)
add_subdirectory(definition)
add_subdirectory(docs)
add_subdirectory(engine)
add_subdirectory(faults)
add_subdirectory(game)
add_subdirectory(package)
add_subdirectory(picture)
add_subdirectory(programs)
add_subdirectory(property)
add_subdirectory(record)
add_subdirectory(review)
add_subdirectory(rules)
add_subdirectory(solver)
add_subdirectory(puzzle)
add_subdirectory(tables)
add_subdirectory(training)
if(WIN32)
  add_subdirectory(windows)
else()
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()

# The Python extension is built on request, and is in the compilation database for the linter.
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
if(Python_FOUND AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(${PROJECT_SOURCE_DIR}/lib/bindings/python/src python EXCLUDE_FROM_ALL)
endif()
