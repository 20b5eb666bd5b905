# How every target is compiled, and jouseki_layer(), which turns a folder of src/ into one.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                    $<$<BOOL:${JOUSEKI_WERROR}>:-Werror>)
# GCC 12 reports overlaps that cannot happen in std::string's operator+.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(JOUSEKI_SANITIZE)
  add_compile_options(-fsanitize=${JOUSEKI_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${JOUSEKI_SANITIZE})
endif()

# jouseki_layer(NAME [USES layer...] [LIBRARIES target...] [HOT])
#
# HOT marks a layer with kernels, which a release build unrolls and vectorises.
function(jouseki_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "HOT" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.cpp")
  add_library(jouseki_${name} STATIC ${sources} "${PROJECT_SOURCE_DIR}/src/base/version.cpp")
  list(TRANSFORM layer_USES PREPEND jouseki_)
  target_link_libraries(jouseki_${name} PUBLIC ${layer_USES} ${layer_LIBRARIES})
  target_include_directories(jouseki_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
  if(layer_HOT)
    target_compile_options(jouseki_${name} PRIVATE $<$<CONFIG:Release>:-O3>
                           -Wno-psabi) # Wide vectors never cross a library's boundary.
  endif()
  set_property(GLOBAL APPEND PROPERTY JOUSEKI_LAYERS ${name})
endfunction()
