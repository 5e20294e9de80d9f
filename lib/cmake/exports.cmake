# Makes the shared library export exactly the symbols of morris.map, in each linker's own format.
set(version_script ${CMAKE_CURRENT_LIST_DIR}/morris.map)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_script})
set_target_properties(morris PROPERTIES LINK_DEPENDS ${version_script})
file(READ ${version_script} symbols)
string(REGEX MATCHALL "morris_[a-z0-9_]+" symbols "${symbols}")

if(WIN32)
  list(JOIN symbols "\n" lines)
  file(CONFIGURE OUTPUT morris.def CONTENT "EXPORTS\n${lines}\n")
  target_sources(morris PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/morris.def)
elseif(NOT APPLE) # Mach-O has no symbol versions, and hidden visibility limits its exports.
  target_link_options(morris PRIVATE
    LINKER:--version-script=${version_script} LINKER:-Bsymbolic-functions)
endif()
