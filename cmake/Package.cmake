# The Debian package that CPack makes of the installation.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The jouseki authors" CACHE STRING "The Debian package's maintainer")
if(NOT CPACK_PACKAGE_CONTACT MATCHES "@") # Debian requires an address.
  string(APPEND CPACK_PACKAGE_CONTACT " <jouseki@example.org>")
endif()
set(CPACK_PACKAGE_DESCRIPTION
    "Counts, lists and exports the positions in which a renju opening can end,
on one machine or on an MPI cluster. Includes a C++ library and job templates.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
if(JOUSEKI_PYTHON_MODULE)
  math(EXPR next "${JOUSEKI_PYTHON_MINOR} + 1")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS
         ", python3 (>= 3.${JOUSEKI_PYTHON_MINOR}~), python3 (<< 3.${next}), python3-numpy")
endif()
# These are for linking the library.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libtbb-dev, libfmt-dev, libicu-dev, libhdf5-dev, libisal-dev, libdeflate-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, python3-h5py, python3-matplotlib, hdf5-tools, xdg-utils")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake)
include(CPack)
