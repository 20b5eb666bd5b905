# A project of its own, for scripts/fuzz: it needs clang, and of the product only the readers.
cmake_minimum_required(VERSION 3.21)
project(jouseki_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
find_package(fmt REQUIRED)
find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)

set(checks -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS ${checks})
add_link_options(${checks})

set(root "${PROJECT_SOURCE_DIR}/../..")
set(sources
    base/text base/units board/board records/code_pages records/csv records/intake
    records/list_reader records/move_text records/players records/psq_reader records/reading
    records/renlib_reader records/rif_reader records/sgf_reader records/sgf_scanner records/source
    records/stream)
list(TRANSFORM sources REPLACE ".+" "${root}/src/\\0.cpp")
add_library(readers STATIC ${sources})
target_include_directories(readers PUBLIC "${root}/include" "${root}/src")
target_link_libraries(readers PUBLIC fmt::fmt EXPAT::EXPAT ZLIB::ZLIB)

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE readers)
endforeach()
