# The project's own tests. cmake/Exercises.cmake adds those of the exercises and the examples.
if(NOT WORKBOOK_HAS_COMMAND OR WORKBOOK_STUDENT_TARGETS OR WORKBOOK_ONLY)
  return()
endif()
include(GoogleTest)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE workbook_tools workbook_check workbook_picture ZLIB::ZLIB
                      GTest::gtest_main)

file(GLOB e2e_sources CONFIGURE_DEPENDS e2e/*.cpp)
if(NOT WORKBOOK_HAS_JPEG)
  list(FILTER e2e_sources EXCLUDE REGEX "/own_picture_test.cpp$")
endif()
add_executable(e2e_tests ${e2e_sources})
target_link_libraries(e2e_tests PRIVATE workbook_tools workbook_ocl OpenCL::OpenCL ZLIB::ZLIB
                      nlohmann_json::nlohmann_json GTest::gtest_main)
target_precompile_headers(e2e_tests PRIVATE <nlohmann/json.hpp>)
add_dependencies(e2e_tests workbook)
if(WORKBOOK_HAS_JPEG)
  target_include_directories(e2e_tests SYSTEM PRIVATE "${TURBOJPEG_INCLUDE_DIR}")
  target_link_libraries(e2e_tests PRIVATE "${TURBOJPEG_LIBRARY}")
  add_dependencies(e2e_tests workbook_jpeg)
endif()

set(slow_suites e2e_tests/SlowFreshClone e2e_tests/SlowRepeatability e2e_tests/SlowLimits e2e_tests/SlowExamples
    e2e_tests/SlowBench)
if(WORKBOOK_HAS_TEACHING)
  set(grade_tests grade_tests)
  list(APPEND slow_suites grade_tests/SlowSlurm)
  file(GLOB grade_sources CONFIGURE_DEPENDS grade/*.cpp)
  add_executable(grade_tests ${grade_sources})
  set_target_properties(grade_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 3)
  target_link_libraries(grade_tests PRIVATE workbook_teaching LibArchive::LibArchive GTest::gtest_main)
  add_dependencies(grade_tests workbook-teach)
endif()

foreach(target unit_tests e2e_tests ${grade_tests})
  target_precompile_headers(${target} PRIVATE <fmt/core.h> <gtest/gtest.h> <filesystem> <random>)
  # Beside the command, so that find_installation() works in them too.
  workbook_put(${target} "${PROJECT_BINARY_DIR}/bin")
  gtest_discover_tests(${target} TEST_FILTER "-Slow*" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()

foreach(slow IN LISTS slow_suites)
  get_filename_component(target ${slow} DIRECTORY)
  get_filename_component(suite ${slow} NAME)
  add_test(NAME ${suite} COMMAND ${target} --gtest_filter=${suite}.* CONFIGURATIONS All)
  set_tests_properties(${suite} PROPERTIES TIMEOUT 3000 COST 1000 FAIL_REGULAR_EXPRESSION " 0 tests? from")
endforeach()
