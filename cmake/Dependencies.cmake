# Finds the libraries that jouseki is built from.

# Not every distribution ships a CMake package for these.
function(jouseki_find_plain name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(${name}::${name} UNKNOWN IMPORTED)
  set_target_properties(${name}::${name} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}"
                        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
if(HDF5_VERSION VERSION_GREATER_EQUAL 1.11 AND HDF5_VERSION VERSION_LESS 1.12.1)
  message(FATAL_ERROR "HDF5 ${HDF5_VERSION} lacks H5Pset_file_locking. Use 1.12.1 or later, or "
                      "1.10.7 or later of the 1.10 series, and name its folder with -DHDF5_ROOT.")
endif()
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
jouseki_find_plain(isal isa-l/igzip_lib.h)
jouseki_find_plain(deflate libdeflate.h)

if(NOT SKBUILD) # Only the program needs these.
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(LibXml2 REQUIRED)
  find_package(ZLIB REQUIRED)
  jouseki_find_plain(lz4 lz4frame.h)
  jouseki_find_plain(event_core event2/event.h)
  jouseki_find_plain(event_extra event2/http.h)
endif()
