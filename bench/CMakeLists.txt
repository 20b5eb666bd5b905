find_package(benchmark REQUIRED)

# The plain versions are compiled as the kernels are, so that the comparison is fair.
file(GLOB plain_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/plain_*.cpp)
add_library(plain_kernels STATIC ${plain_sources})
# A program takes from the archive only the files that it calls, and needs only their layers.
set_target_properties(plain_kernels PROPERTIES UNITY_BUILD ${JOUSEKI_LINT})
target_compile_options(plain_kernels PRIVATE $<$<CONFIG:Release>:-O3> -Wno-psabi)
target_include_directories(plain_kernels PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(plain_kernels PUBLIC jouseki_enumerate)

file(GLOB cases CONFIGURE_DEPENDS *_bench.cpp)
add_executable(kernels_bench ${cases})
target_link_libraries(kernels_bench PRIVATE plain_kernels jouseki_ability jouseki_export
                                            jouseki_verify lz4::lz4 benchmark::benchmark_main)

add_executable(plain_enumerator plain_enumerator.cpp)
target_link_libraries(plain_enumerator PRIVATE plain_kernels)

add_executable(segment_writer segment_writer.cpp)
target_link_libraries(segment_writer PRIVATE jouseki_result)

add_executable(bench_engine bench_engine.cpp)
target_link_libraries(bench_engine PRIVATE jouseki_score_files)

add_executable(library_rows library_rows.cpp)
target_link_libraries(library_rows PRIVATE jouseki_rows benchmark::benchmark)
