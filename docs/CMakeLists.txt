find_package(Doxygen 1.18 QUIET)
if(DOXYGEN_FOUND)
  configure_file(Doxyfile.in Doxyfile @ONLY)
  add_custom_target(docs
    COMMAND Doxygen::doxygen -l - | sed -E -f docs/doxygen/layout.sed
            > ${CMAKE_CURRENT_BINARY_DIR}/layout.xml
    COMMAND Doxygen::doxygen ${CMAKE_CURRENT_BINARY_DIR}/Doxyfile
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Writing ${CMAKE_CURRENT_BINARY_DIR}/html/index.html")
endif()
