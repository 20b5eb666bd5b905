find_package(benchmark REQUIRED)

file(GLOB cases CONFIGURE_DEPENDS *_bench.cpp)
add_executable(kernels_bench ${cases})
target_link_libraries(kernels_bench PRIVATE jouseki_study jouseki_verify benchmark::benchmark_main)

add_executable(plain_enumerator plain_enumerator.cpp)
target_link_libraries(plain_enumerator PRIVATE jouseki_enumerate)

add_executable(hand_out hand_out.cpp)
target_link_libraries(hand_out PRIVATE jouseki_cluster)
