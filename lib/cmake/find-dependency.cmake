# morris_find_dependency(NAME MODULE PACKAGE TARGET...) defines morris::NAME for an installed
# library, if it finds one. It tries the pkg-config MODULE, and then the first TARGET that the CMake
# PACKAGE defines. The installed morris-config.cmake uses it too.
function(morris_find_dependency name module package)
  if(TARGET morris::${name})
    return()
  endif()
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(MORRIS_${name} QUIET IMPORTED_TARGET GLOBAL ${module})
  endif()
  if(NOT TARGET PkgConfig::MORRIS_${name})
    # MODULE may end in ">=VERSION".
    string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+$" min_version ${module})
    find_package(${package} ${min_version} CONFIG QUIET GLOBAL)
  endif()
  foreach(target IN ITEMS PkgConfig::MORRIS_${name} ${ARGN})
    if(TARGET ${target})
      add_library(morris::${name} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(morris::${name} INTERFACE ${target})
      return()
    endif()
  endforeach()
endfunction()

# The libraries that a program must link beside libmorris.a.
set(morris_yaml_lookup yaml-0.1 yaml yaml)
set(morris_zstd_lookup libzstd zstd zstd::libzstd zstd::libzstd_shared zstd::libzstd_static)
