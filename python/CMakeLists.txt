# The Python module. It is put together in python/ of the build folder, where the tests import it.

if(NOT SKBUILD)
  set(Python_EXECUTABLE ${JOUSEKI_PYTHON})
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/jouseki)
pybind11_add_module(jouseki_python MODULE NO_EXTRAS core.cpp)
target_link_libraries(jouseki_python PRIVATE jouseki_array)
target_link_options(jouseki_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(jouseki_python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH_USE_LINK_PATH ON
                                                LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB sources CONFIGURE_DEPENDS jouseki/*.py jouseki/*.pyi jouseki/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  configure_file(${source} ${package}/${name} COPYONLY)
endforeach()

if(SKBUILD)
  set(destination jouseki)
else()
  set(JOUSEKI_PYTHON_DIR lib/python3/dist-packages CACHE STRING "The module's place in the prefix")
  set(destination ${JOUSEKI_PYTHON_DIR}/jouseki)
  set(JOUSEKI_PYTHON_MINOR ${Python_VERSION_MINOR} PARENT_SCOPE)
endif()
install(TARGETS jouseki_python DESTINATION ${destination})
install(FILES ${sources} DESTINATION ${destination})
