# The project's own tests. cmake/Exercises.cmake adds those of the exercises and the examples.
if(NOT WORKBOOK_HAS_COMMAND OR WORKBOOK_STUDENT_TARGETS OR WORKBOOK_ONLY)
  return()
endif()
include(GoogleTest)
if(NOT WIN32)
  add_subdirectory(benchmarks)
endif()

# A test is slow if its name or its suite's starts with Slow. Only `ctest -C All` has those.
function(workbook_discover target)
  target_precompile_headers(${target} PRIVATE <fmt/format.h> <gtest/gtest.h> <filesystem> <random>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # Beside the command, so that find_installation() works in them too.
  workbook_put(${target} "${PROJECT_BINARY_DIR}/bin")
  set(when DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  gtest_discover_tests(${target} TEST_FILTER "-Slow*:*.Slow*" ${when})
  gtest_discover_tests(${target} TEST_FILTER "Slow*:*.Slow*" ${when} PROPERTIES TIMEOUT 3000 COST 1000)
  get_property(lists DIRECTORY PROPERTY TEST_INCLUDE_FILES)
  list(POP_BACK lists slow)
  file(CONFIGURE OUTPUT "${slow}.all" @ONLY
       CONTENT "if(CTEST_CONFIGURATION_TYPE STREQUAL All)\n  include([[@slow@]])\nendif()\n")
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${lists} "${slow}.all")
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
if(TARGET bare_launch)
  add_dependencies(unit_tests bare_launch)
endif()
target_link_libraries(unit_tests PRIVATE workbook_tools workbook_check workbook_picture ZLIB::ZLIB
                      GTest::gtest_main)
workbook_discover(unit_tests)
add_subdirectory(unit/rules)

if(WORKBOOK_CONDA OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "Left out: the end-to-end tests, which need Debian's packages")
  return()
endif()
file(GLOB e2e_sources CONFIGURE_DEPENDS e2e/*.cpp)
if(NOT WORKBOOK_HAS_JPEG)
  list(FILTER e2e_sources EXCLUDE REGEX "/own_picture_test.cpp$")
endif()
add_executable(e2e_tests ${e2e_sources})
target_link_libraries(e2e_tests PRIVATE workbook_tools workbook_ocl workbook_picture OpenCL::OpenCL
                      ZLIB::ZLIB nlohmann_json::nlohmann_json GTest::gtest_main)
target_precompile_headers(e2e_tests PRIVATE <nlohmann/json.hpp>)
add_dependencies(e2e_tests workbook workbook_layer workbook_try)
workbook_discover(e2e_tests)
if(WORKBOOK_HAS_JPEG)
  target_include_directories(e2e_tests SYSTEM PRIVATE "${TURBOJPEG_INCLUDE_DIR}")
  target_link_libraries(e2e_tests PRIVATE "${TURBOJPEG_LIBRARY}")
  add_dependencies(e2e_tests workbook_jpeg)
endif()

add_test(NAME bare_launch.required_group_size
         COMMAND bare_launch "${PROJECT_SOURCE_DIR}/solutions/12-speed/06-fast_matmul/fast_matmul.cl")
set_tests_properties(bare_launch.required_group_size PROPERTIES
                     ENVIRONMENT "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/cache/kernels")

if(WORKBOOK_HAS_TEACHING)
  file(GLOB grade_sources CONFIGURE_DEPENDS grade/*.cpp)
  add_executable(grade_tests ${grade_sources})
  target_link_libraries(grade_tests PRIVATE workbook_teach LibArchive::LibArchive GTest::gtest_main)
  add_dependencies(grade_tests workbook-teach)
  workbook_discover(grade_tests)
endif()
