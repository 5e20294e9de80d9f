# The compiled files of the wheel: the extension and, unless MORRIS_SYSTEM_LIBRARY is set, the
# library with its dependencies and their license notices.
cmake_minimum_required(VERSION 4.4)
project(morris_python LANGUAGES NONE)
option(MORRIS_SYSTEM_LIBRARY "Link the installed libmorris instead of bundling it")
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

include(prerequisites.cmake)

if(MORRIS_SYSTEM_LIBRARY)
  add_subdirectory(src)
  install(TARGETS morris_python DESTINATION morris COMPONENT python)
  return()
endif()

# Static dependencies become part of the library, whose version script hides their symbols. They
# then cannot clash with another zstd or libyaml in the same process.
block()
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a .so)
  add_subdirectory(${root} morris EXCLUDE_FROM_ALL)
endblock()
add_subdirectory(src)

# DT_RPATH takes precedence over LD_LIBRARY_PATH, which may name an older libmorris.
set_target_properties(morris_python PROPERTIES INSTALL_RPATH $ORIGIN)
target_link_options(morris_python PRIVATE LINKER:--disable-new-dtags)
install(TARGETS morris_python DESTINATION morris COMPONENT python)
install(PROGRAMS $<TARGET_FILE:morris> RENAME $<TARGET_SONAME_FILE_NAME:morris>
  DESTINATION morris COMPONENT python)

# Copies the notice of a bundled dependency from the first of the system packages that has one.
function(install_notice dependency)
  string(TOUPPER MORRIS_${dependency}_NOTICE variable)
  find_file(${variable} NAMES copyright LICENSE License COPYING
    PATHS /usr/share/doc /usr/share/licenses PATH_SUFFIXES ${ARGN} NO_DEFAULT_PATH)
  if(${variable})
    file(REAL_PATH ${${variable}} notice)
    install(FILES ${notice} RENAME ${dependency}.txt
      DESTINATION ${SKBUILD_METADATA_DIR}/licenses COMPONENT python)
  else()
    message(WARNING "The wheel lacks the license notice of ${dependency}, so do not distribute it. "
      "To include the notice, pass -C cmake.define.${variable}=FILE.")
  endif()
endfunction()
install_notice(libyaml libyaml-dev libyaml)
install_notice(zstd libzstd-dev libzstd zstd)
install_notice(xxhash libxxhash-dev xxhash-libs xxhash)
