# Defines morris::yaml, morris::zstd and morris::xxhash. Each is the installed library, unless
# MORRIS_<NAME>_SOURCE_DIR names its sources, which are then compiled into libmorris.

# morris_require_dependency(NAME MODULE PACKAGE TARGET...) fails unless NAME is installed.
function(morris_require_dependency name module)
  morris_find_dependency(${ARGV})
  string(TOUPPER MORRIS_${name}_SOURCE_DIR option)
  if(NOT TARGET morris::${name})
    message(FATAL_ERROR "Neither pkg-config nor CMake finds ${module}. Install it (on Debian, "
      "lib${name}-dev), or set ${option} to the directory of its sources.")
  endif()
endfunction()

# morris_build_dependency(NAME INCLUDE_DIRECTORY PATTERN...) compiles the sources that match.
function(morris_build_dependency name include_directory)
  file(GLOB sources ${ARGN})
  if(NOT sources)
    message(FATAL_ERROR "No source of ${name} matches ${ARGN}")
  endif()
  add_library(morris_${name} OBJECT ${sources})
  add_library(morris::${name} ALIAS morris_${name})
  set_target_properties(morris_${name} PROPERTIES
    C_STANDARD 11 POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_include_directories(morris_${name} SYSTEM PUBLIC ${include_directory})
  target_compile_options(morris_${name} PRIVATE -w)
endfunction()

foreach(name YAML ZSTD XXHASH)
  set(MORRIS_${name}_SOURCE_DIR "" CACHE PATH "Sources to compile instead of the installed library")
endforeach()

# The names of those that are installed, and so are linked to libmorris.
set(linked_dependencies "")

if(MORRIS_YAML_SOURCE_DIR)
  morris_build_dependency(yaml ${MORRIS_YAML_SOURCE_DIR}/include ${MORRIS_YAML_SOURCE_DIR}/src/*.c)
  # Only yaml_get_version() reports the version, and libmorris does not call it.
  target_compile_definitions(morris_yaml PUBLIC YAML_DECLARE_STATIC PRIVATE
    YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="")
  target_sources(morris_objects INTERFACE $<TARGET_OBJECTS:morris_yaml>)
else()
  morris_require_dependency(yaml ${morris_yaml_lookup})
  list(APPEND linked_dependencies yaml)
endif()

if(MORRIS_ZSTD_SOURCE_DIR)
  set(zstd ${MORRIS_ZSTD_SOURCE_DIR}/lib)
  morris_build_dependency(zstd ${zstd} ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c)
  target_compile_definitions(morris_zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0 XXH_NAMESPACE=ZSTD_
    ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE= ZSTDERRORLIB_VISIBILITY=)
  target_sources(morris_objects INTERFACE $<TARGET_OBJECTS:morris_zstd>)
else()
  morris_require_dependency(zstd ${morris_zstd_lookup})
  list(APPEND linked_dependencies zstd)
endif()

# Only xxHash's header is used (XXH_INLINE_ALL). Version 0.8 fixed the output of XXH3, on which stored
# checksums and fingerprints depend.
if(MORRIS_XXHASH_SOURCE_DIR)
  add_library(morris::xxhash INTERFACE IMPORTED GLOBAL)
  target_include_directories(morris::xxhash INTERFACE ${MORRIS_XXHASH_SOURCE_DIR})
else()
  morris_require_dependency(xxhash libxxhash>=0.8.0 xxHash xxHash::xxhash)
endif()
