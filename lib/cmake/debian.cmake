# `cpack` builds one .deb with the libraries, headers and programs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME libmorris)
set(CPACK_PACKAGE_CONTACT "The libmorris project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "The shared and static library, its headers and the morris programs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# pkg-config refuses morris.pc unless it finds the packages in Requires.private.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libyaml-dev, libzstd-dev")
include(CPack)
