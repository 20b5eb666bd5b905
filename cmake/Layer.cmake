# How every target is compiled, and jouseki_layer(), which turns a folder of src/ into one.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                    $<$<BOOL:${JOUSEKI_WERROR}>:-Werror>)
# GCC 12 reports overlaps that cannot happen in std::string's operator+.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# Some builds of MPI ask for this, and a precompiled header must have the flags of all that use it.
add_compile_options(-pthread)
# The layers go into the Python module too. Without interposition, that costs the program nothing.
add_compile_options(-fPIC -fno-semantic-interposition)

# A unity build compiles all of a target's files as one, so that their headers are parsed once.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(JOUSEKI_SANITIZE)
  add_compile_options(-fsanitize=${JOUSEKI_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  # AddressSanitizer catches nearly all that these do, and they take a third of the time to compile.
  if(JOUSEKI_SANITIZE MATCHES address)
    add_compile_options(-fno-sanitize=null,vptr,object-size)
  endif()
  add_link_options(-fsanitize=${JOUSEKI_SANITIZE})
endif()

# run_on() inlines every function whose body it can see. In a unity build that would be much of the
# layer, once for each instruction set, so a file that calls it is compiled by itself.
function(jouseki_compile_kernels_alone)
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} calls REGEX "run_on\\(")
    if(calls AND NOT JOUSEKI_LINT)
      set_property(SOURCE ${source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

# Nearly every file needs these, and parsing them takes longer than compiling most files.
set(JOUSEKI_PRECOMPILED <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory>
    <optional> <span> <string> <vector> <fmt/format.h> <fmt/ranges.h>)

# jouseki_layer(NAME [USES layer...] [LIBRARIES target...] [PRECOMPILE header...] [HOT|COLD])
#
# The first layer precompiles the common headers, and a layer can add its own with PRECOMPILE. Any
# other layer reuses the latest of those. HOT marks a layer with kernels, which a release build unrolls and vectorises.
# COLD marks one in which no time is spent, and which is not worth the optimiser's.
function(jouseki_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "HOT;COLD" "" "USES;LIBRARIES;PRECOMPILE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.cpp")
  add_library(jouseki_${name} STATIC ${sources})
  jouseki_compile_kernels_alone(${sources})
  list(TRANSFORM layer_USES PREPEND jouseki_)
  target_link_libraries(jouseki_${name} PUBLIC ${layer_USES} ${layer_LIBRARIES})
  target_include_directories(jouseki_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
  if(layer_USES AND NOT layer_PRECOMPILE)
    target_precompile_headers(jouseki_${name} REUSE_FROM ${JOUSEKI_LATEST_PRECOMPILER})
  else()
    target_precompile_headers(jouseki_${name} PRIVATE ${JOUSEKI_PRECOMPILED} ${layer_PRECOMPILE})
    set(JOUSEKI_LATEST_PRECOMPILER jouseki_${name} PARENT_SCOPE)
  endif()
  if(layer_HOT)
    target_compile_options(jouseki_${name} PRIVATE $<$<CONFIG:Release>:-O3>
                           -Wno-psabi) # Wide vectors never cross a library's boundary.
  elseif(layer_COLD)
    target_compile_options(jouseki_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  set_property(GLOBAL APPEND PROPERTY JOUSEKI_LAYERS ${name})
endfunction()

# Lets a layer #include "LAYER/files.inc", which has {"PATH", "TEXT"} for each text file of its folder
# that matches one of the patterns.
function(jouseki_embed layer)
  set(folder "${PROJECT_SOURCE_DIR}/src/${layer}")
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${folder}" ${ARGN})
  foreach(path IN LISTS paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${path}")
    file(READ "${folder}/${path}" text)
    string(APPEND entries "{\"${path}\", R\"text(\n${text})text\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${layer}/files.inc CONTENT "@entries@" @ONLY)
  target_include_directories(jouseki_${layer} PRIVATE "${PROJECT_BINARY_DIR}/embedded")
endfunction()
