foreach(method pkg-config static cmake subdirectory headers programs)
  morris_plain_test(package_${method}
    ${CMAKE_CURRENT_SOURCE_DIR}/use.sh ${method} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
  # `cmake --install` writes its manifest into the build directory.
  set_tests_properties(package_${method} PROPERTIES RESOURCE_LOCK install)
endforeach()
