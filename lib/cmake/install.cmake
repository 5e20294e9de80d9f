# Installs the libraries, the headers, morris.pc and the CMake package.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/morris)

foreach(library morris morris_static)
  install(TARGETS ${library} EXPORT ${library}-targets FILE_SET HEADERS
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${library}-targets NAMESPACE morris:: DESTINATION ${package_dir})
endforeach()

write_basic_package_version_file(morris-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/morris-config.cmake.in morris-config.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/find-dependency.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/morris-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/morris-config-version.cmake DESTINATION ${package_dir})

# Relative paths keep morris.pc right under `cmake --install --prefix` and in a moved directory.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH prefix_to_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_modules "")
foreach(name IN LISTS linked_dependencies)
  list(GET morris_${name}_lookup 0 module)
  string(APPEND pc_modules " ${module}")
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/morris.pc.in morris.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/morris.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
