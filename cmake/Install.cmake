# What `cmake --install` copies.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Libraries from environment modules are found on compute nodes without loading the modules.
set_target_properties(jouseki PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS jouseki)

# The board starts on the example scores. The program finds them from its own place, so that an
# installation can be moved.
configure_file(docs/examples/scores.h5 example-scores.h5 COPYONLY)
install(FILES ${PROJECT_BINARY_DIR}/example-scores.h5 DESTINATION ${CMAKE_INSTALL_DATADIR}/jouseki)
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/jouseki)
target_compile_definitions(jouseki_cli PRIVATE JOUSEKI_DATA_FROM_PROGRAM="${data}")

# The library is the layers behind include/jouseki/, in one archive. It needs no MPI.
add_library(jouseki_library STATIC)
foreach(layer base board rules count enumerate rows tally scores result)
  target_sources(jouseki_library PRIVATE $<TARGET_OBJECTS:jouseki_${layer}>)
  add_dependencies(jouseki_library jouseki_${layer})
endforeach()
set_target_properties(jouseki_library PROPERTIES OUTPUT_NAME jouseki EXPORT_NAME jouseki
                                                 LINKER_LANGUAGE CXX)
target_compile_features(jouseki_library INTERFACE cxx_std_20)
# HDF5 and ICU go by their files: finding them again might find other builds than those that the
# archive was compiled for, and HDF5 would need C enabled in the user's project.
target_link_libraries(jouseki_library PRIVATE TBB::tbb fmt::fmt ${HDF5_C_LIBRARIES} ${ICU_LIBRARIES}
                                              ${isal_LIBRARY} ${deflate_LIBRARY})
if(JOUSEKI_SANITIZE)
  target_link_options(jouseki_library INTERFACE -fsanitize=${JOUSEKI_SANITIZE})
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/jouseki)
install(TARGETS jouseki_library EXPORT jouseki INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/jouseki TYPE INCLUDE)
install(EXPORT jouseki NAMESPACE jouseki:: FILE jouseki-targets.cmake DESTINATION ${package_dir})
configure_file(cmake/jouseki-config.cmake.in package/jouseki-config.cmake @ONLY)
# The library still has all that its first release had.
write_basic_package_version_file(package/jouseki-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})

# The man page and the completion are made from the commands' own tables of options.
add_executable(write_manual src/write_manual.cpp)
target_link_libraries(write_manual PRIVATE jouseki_cli)
foreach(template docs/jouseki.1.in cmake/jouseki.bash.in)
  cmake_path(GET template STEM LAST_ONLY output)
  add_custom_command(
    OUTPUT ${output}
    COMMAND write_manual ${PROJECT_SOURCE_DIR}/${template} ${output}
    DEPENDS write_manual ${template}
    VERBATIM)
endforeach()
add_custom_target(manual ALL DEPENDS jouseki.1 jouseki.bash)
install(FILES ${PROJECT_BINARY_DIR}/jouseki.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/jouseki.bash RENAME jouseki
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

install(DIRECTORY jobs DESTINATION ${CMAKE_INSTALL_DATADIR}/jouseki USE_SOURCE_PERMISSIONS)
install(PROGRAMS scripts/plot_result.py DESTINATION ${CMAKE_INSTALL_DATADIR}/jouseki)
install(DIRECTORY docs/ TYPE DOC PATTERN *.in EXCLUDE)
install(FILES CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
