find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC jouseki_rules GTest::gmock GTest::gtest_main rapidcheck)
# Optimising the tests would take longer than running them.
set(test_options $<$<CONFIG:Release>:-O0>)

# A layer's tests link that layer alone, so they also show that it needs no later one.
get_property(layers GLOBAL PROPERTY JOUSEKI_LAYERS)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  if(sources)
    add_executable(${layer}_test ${sources})
    target_compile_options(${layer}_test PRIVATE ${test_options})
    target_link_libraries(${layer}_test PRIVATE jouseki_${layer} test_support)
    add_test(NAME ${layer} COMMAND ${layer}_test --gtest_brief=1)
    set_tests_properties(${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=20060219")
  endif()
endforeach()
target_link_libraries(enumerate_test PRIVATE jouseki_count)

# scripts/fuzz links and runs these. Compiling them here keeps them in step with the readers.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_library(fuzz_targets OBJECT ${fuzz_sources})
target_compile_options(fuzz_targets PRIVATE ${test_options})
target_link_libraries(fuzz_targets PRIVATE jouseki_records)

# The program as users run it. Debian's python3-h5py belongs to the system's Python.
find_program(JOUSEKI_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scenarios CONFIGURE_DEPENDS cli/test_*.py)
foreach(scenario IN LISTS scenarios)
  get_filename_component(name ${scenario} NAME_WE)
  string(REPLACE "test_" "cli." name ${name})
  add_test(NAME ${name} COMMAND ${JOUSEKI_PYTHON} -B -m pytest -q ${scenario})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "JOUSEKI_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
