find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# A test takes from this archive only what it calls, and links the layers that this needs.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
set_target_properties(test_support PROPERTIES UNITY_BUILD ${JOUSEKI_LINT})
target_include_directories(test_support PUBLIC .)
target_compile_options(test_support PRIVATE -Wno-psabi)
target_link_libraries(test_support PUBLIC jouseki_rules TBB::tbb GTest::gmock GTest::gtest_main
                                          rapidcheck)
# Optimising the tests would take longer than running them.
set(test_options -O0)

# A layer's tests link that layer alone, so they also show that it needs no later one.
add_custom_target(unit_tests)
get_property(layers GLOBAL PROPERTY JOUSEKI_LAYERS)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${layer}_test ${sources})
  add_dependencies(unit_tests ${layer}_test)
  target_compile_options(${layer}_test PRIVATE ${test_options})
  target_link_libraries(${layer}_test PRIVATE test_support jouseki_${layer})
  if(layer STREQUAL base)
    target_precompile_headers(base_test PRIVATE ${JOUSEKI_PRECOMPILED} <gmock/gmock.h>
                                                <rapidcheck.h>)
  else()
    target_precompile_headers(${layer}_test REUSE_FROM base_test)
  endif()
  add_test(NAME ${layer} COMMAND ${layer}_test --gtest_brief=1)
  set_tests_properties(${layer} PROPERTIES LABELS unit ENVIRONMENT "RC_PARAMS=seed=20060219")
endforeach()
target_link_libraries(import_test PRIVATE lz4::lz4)
target_link_libraries(select_test PRIVATE jouseki_export) # to make stored subsets
# These compare a layer with others that it must not use.
target_link_libraries(enumerate_test PRIVATE jouseki_count)
target_link_libraries(protocol_test PRIVATE jouseki_count jouseki_enumerate)

foreach(test run_test verify_test)
  target_compile_definitions(${test} PRIVATE JOUSEKI_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored")
endforeach()

# scripts/fuzz links and runs these. Compiling them here keeps them in step with the readers.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_compile_options(fuzz_targets PRIVATE ${test_options})
target_link_libraries(fuzz_targets PRIVATE jouseki_import test_support)
target_compile_definitions(fuzz_targets PRIVATE JOUSEKI_READER=read_sgf)
target_precompile_headers(fuzz_targets REUSE_FROM base_test)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD OFF) # Both define the entry point.

# The program as users run it.
file(GLOB_RECURSE scenarios CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(scenario IN LISTS scenarios)
  get_filename_component(name ${scenario} NAME_WE)
  string(REPLACE "test_" "end_to_end." name ${name})
  add_test(NAME ${name} COMMAND ${JOUSEKI_PYTHON} -B -m pytest -q -rfEs ${scenario})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "JOUSEKI_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
# The longest start first, so that no core is idle at the end.
set(slow_scenarios hosts engine_exit rate pages explorer)
list(TRANSFORM slow_scenarios PREPEND end_to_end.)
set_tests_properties(${slow_scenarios} PROPERTIES COST 1000)
