find_package(benchmark REQUIRED)

file(GLOB cases CONFIGURE_DEPENDS *_bench.cpp)
add_executable(kernels_bench ${cases})
target_link_libraries(kernels_bench PRIVATE jouseki_study jouseki_verify benchmark::benchmark_main)
