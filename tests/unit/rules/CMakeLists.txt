# The recorder on a fake driver. These tests need no OpenCL device, and take milliseconds.
file(GLOB rule_sources CONFIGURE_DEPENDS *.cpp)
add_executable(rule_tests ${rule_sources})
set_target_properties(rule_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(rule_tests PRIVATE workbook_trace GTest::gtest_main)
workbook_put(rule_tests "${PROJECT_BINARY_DIR}/bin")
add_test(NAME rule_tests COMMAND rule_tests --gtest_brief=1)
