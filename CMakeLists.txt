cmake_minimum_required(VERSION 3.21)
project(jouseki VERSION 2.0.0 LANGUAGES C CXX # FindHDF5 needs C
        DESCRIPTION "Enumerates and analyses the variants of renju opening rules")

option(JOUSEKI_TESTS "Build the tests" OFF)
option(JOUSEKI_BENCHMARKS "Build the benchmarks" OFF)
option(JOUSEKI_PYTHON_MODULE "Build the Python module" OFF)
option(JOUSEKI_WERROR "Treat warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile each layer as one file, which is quicker from scratch" ON)
option(JOUSEKI_LINT "Configure for clang-tidy, which compiles nothing" OFF)
set(JOUSEKI_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

# Each layer is a folder of src/. It may use the layers that it names, and those that they use.
jouseki_layer(base      LIBRARIES fmt::fmt ICU::i18n ICU::uc)
jouseki_layer(board     USES base)
jouseki_layer(rules     USES board)
jouseki_layer(protocol  USES rules)
jouseki_layer(count     USES rules HOT)
jouseki_layer(enumerate USES rules LIBRARIES TBB::tbb HOT)
jouseki_layer(rows      USES count enumerate HOT)
jouseki_layer(tally     USES rows HOT)
jouseki_layer(scores    USES rules)
jouseki_layer(result    USES tally scores LIBRARIES hdf5::hdf5 isal::isal deflate::deflate HOT)
jouseki_layer(select    USES result)
jouseki_layer(array     USES select)
set_property(SOURCE src/base/version.cpp
             PROPERTY COMPILE_DEFINITIONS JOUSEKI_VERSION="${PROJECT_VERSION}")

if(JOUSEKI_TESTS OR JOUSEKI_BENCHMARKS OR JOUSEKI_PYTHON_MODULE)
  # Debian's python3-h5py belongs to the system's Python.
  find_program(JOUSEKI_PYTHON python3 HINTS /usr/bin REQUIRED)
endif()
if(JOUSEKI_PYTHON_MODULE OR SKBUILD)
  add_subdirectory(python)
endif()
if(SKBUILD)
  return() # pip installs only the module, which needs none of the layers below.
endif()

jouseki_layer(io        USES base LIBRARIES ZLIB::ZLIB lz4::lz4)
jouseki_layer(import    USES io protocol result LIBRARIES LibXml2::LibXml2)
jouseki_layer(export    USES io select)
jouseki_layer(engine    USES result)
jouseki_layer(cluster   USES base LIBRARIES MPI::MPI_CXX TBB::tbb)
jouseki_layer(run       USES io result cluster)
jouseki_layer(scoring   USES engine run)
jouseki_layer(score_files USES import scoring)
jouseki_layer(rate      USES scoring export)
jouseki_layer(verify    USES run HOT)
jouseki_layer(game      USES protocol count enumerate scores)
jouseki_layer(ability   USES game score_files)
jouseki_layer(web       USES io LIBRARIES event_extra::event_extra event_core::event_core COLD)
jouseki_layer(report    USES ability verify LIBRARIES nlohmann_json::nlohmann_json
                        PRECOMPILE <nlohmann/json.hpp> COLD)
jouseki_layer(explore   USES report web COLD)
jouseki_layer(cli       USES rate explore LIBRARIES CLI11::CLI11 COLD)

jouseki_embed(report *.css)
jouseki_embed(web *.css *.js)

add_executable(jouseki src/main.cpp)
target_link_libraries(jouseki PRIVATE jouseki_cli)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(JOUSEKI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(JOUSEKI_BENCHMARKS)
  add_subdirectory(bench)
endif()
