# Finds what a source build needs. One message lists everything that is missing.

# Each item is "description|Debian package|Fedora package".
set(missing)

include(CheckLanguage)
check_language(C)
if(CMAKE_C_COMPILER)
  enable_language(C)
  include(${root}/lib/cmake/compiler.cmake)
  find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  if(NOT Python_FOUND)
    list(APPEND missing "Python's headers|python3-dev|python3-devel")
  endif()
else()
  list(APPEND missing "GCC 16 or Clang 22|clang-22|gcc")
endif()

if(MORRIS_SYSTEM_LIBRARY)
  if(NOT missing)
    find_package(morris 1.1 QUIET)
    if(NOT morris_FOUND)
      message(FATAL_ERROR "MORRIS_SYSTEM_LIBRARY is set, but libmorris 1.1 or later is not "
        "installed. Install it, add its prefix to CMAKE_PREFIX_PATH, or unset the variable.")
    endif()
  endif()
else()
  find_package(PkgConfig QUIET)
  if(NOT PKG_CONFIG_FOUND)
    list(APPEND missing "pkg-config|pkg-config|pkgconf")
  endif()
  foreach(dependency "yaml-0.1|libyaml-dev|libyaml-devel" "libzstd|libzstd-dev|libzstd-devel"
      "libxxhash >= 0.8|libxxhash-dev|xxhash-devel")
    string(REGEX MATCH "^[^|]+" module ${dependency})
    execute_process(COMMAND "${PKG_CONFIG_EXECUTABLE}" --exists ${module} RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      list(APPEND missing ${dependency})
    endif()
  endforeach()
endif()

if(missing)
  set(fields "^([^|]+)\\|([^|]+)\\|([^|]+)$")
  list(TRANSFORM missing REPLACE ${fields} "\\1" OUTPUT_VARIABLE descriptions)
  list(TRANSFORM missing REPLACE ${fields} "\\2" OUTPUT_VARIABLE debian_packages)
  list(TRANSFORM missing REPLACE ${fields} "\\3" OUTPUT_VARIABLE fedora_packages)
  list(JOIN descriptions ", " descriptions)
  list(JOIN debian_packages " " debian_packages)
  list(JOIN fedora_packages " " fedora_packages)
  message(FATAL_ERROR "Building libmorris from source needs ${descriptions}. Run one of:\n"
    "  sudo apt install ${debian_packages}\n"
    "  sudo dnf install ${fedora_packages}\n")
endif()
