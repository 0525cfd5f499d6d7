cmake_minimum_required(VERSION 3.22)
project(app LANGUAGES CXX)

# With debug information, a finding names its line.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

find_package(OpenCL REQUIRED)

add_executable(app main.cpp)
target_compile_features(app PRIVATE cxx_std_20)
target_link_libraries(app PRIVATE OpenCL::OpenCL)
target_compile_definitions(app PRIVATE
  CL_HPP_ENABLE_EXCEPTIONS CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120
  CL_HPP_CL_1_2_DEFAULT_BUILD KERNEL_FILE="${PROJECT_SOURCE_DIR}/kernels.cl")

enable_testing()
add_test(NAME result COMMAND app)

# The workbook's detectors find what a right result can hide, such as races and missing waits.
find_program(WORKBOOK workbook HINTS [==[@WORKBOOK_FOLDER@]==])
if(WORKBOOK AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME sanitize COMMAND "${WORKBOOK}" sanitize -- $<TARGET_FILE:app>)
else()
  message(STATUS "Left out: the test sanitize, which needs Linux and -DWORKBOOK=PATH_OF_THE_WORKBOOK")
endif()
