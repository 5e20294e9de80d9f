option(MORRIS_LIBFUZZER "Link the fuzz targets with libFuzzer; ./dev fuzz sets this" OFF)

add_library(morris_fuzz_support STATIC fuzz.c)
target_link_libraries(morris_fuzz_support PUBLIC morris_test_support)
add_custom_target(fuzz-targets)

foreach(name api definition position record tables turn uci)
  set(source targets/${name}.c)
  if(MORRIS_LIBFUZZER)
    add_executable(fuzz-${name} ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Ordinary builds still compile them, to detect API changes.
    add_library(fuzz-${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz-${name} PRIVATE morris_fuzz_support)
  add_dependencies(fuzz-targets fuzz-${name})
endforeach()

if(MORRIS_BUILD_EXAMPLES)
  target_link_libraries(fuzz-uci PRIVATE morris_uci)
endif()
target_include_directories(fuzz-uci PRIVATE ${PROJECT_SOURCE_DIR}/examples/tools)
