cmake_minimum_required(VERSION 4.4)

# The public header is the one place that states the version.
file(STRINGS include/morris/base.h version_lines REGEX "^#define MORRIS_VERSION_[A-Z]+ [0-9]")
string(REGEX MATCHALL " [0-9]+" version "${version_lines}")
string(REPLACE " " "" version "${version}")
list(JOIN version "." version)
project(morris VERSION ${version} LANGUAGES C
        DESCRIPTION "Nine Men's Morris, Achi and any alignment game defined as a graph")

include(lib/cmake/compiler.cmake)
include(GNUInstallDirs)
include(lib/cmake/find-dependency.cmake)
if(NOT WASI)
  find_package(Threads REQUIRED)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT MORRIS_CMOCKA_SOURCE_DIR)
    morris_find_dependency(cmocka cmocka cmocka cmocka::cmocka)
  endif()
  if(TARGET morris::cmocka)
    set(has_cmocka ON)
  endif()
endif()
option(MORRIS_BUILD_EXAMPLES "Build the examples and morris-* programs" ${PROJECT_IS_TOP_LEVEL})
option(MORRIS_BUILD_TESTS "Build the tests and benchmarks (needs cmocka)" ${has_cmocka})

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes)
# Vectors never cross the ABI, so it does not matter how 32-bit x86 passes them.
add_compile_options(-Wno-psabi)
add_compile_definitions(_FILE_OFFSET_BITS=64)
if(MINGW)
  enable_language(RC)
  # These are false here: GCC checks formats against the old MSVCRT, MinGW's isfinite() macro
  # converts to float, and visibility has no meaning.
  add_compile_options(-Wno-format -Wno-float-conversion -Wno-attributes)
  # The DLL and the programs then depend on no DLL of the compiler.
  add_link_options(-static)
endif()

# Installed programs find the library under any prefix.
if(NOT DEFINED CMAKE_INSTALL_RPATH)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(APPLE)
    set(CMAKE_INSTALL_RPATH @loader_path/${bin_to_lib})
  else()
    set(CMAKE_INSTALL_RPATH $ORIGIN/${bin_to_lib})
  endif()
endif()
# DT_RUNPATH, unlike DT_RPATH, does not override LD_LIBRARY_PATH.
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--enable-new-dtags>)

add_subdirectory(lib)
if(MORRIS_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(MORRIS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(docs)
  include(lib/cmake/debian.cmake)
endif()
