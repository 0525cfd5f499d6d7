cmake_minimum_required(VERSION 3.22...4.0)
project(OpenCLWorkbook VERSION 0.1.0 LANGUAGES C CXX)

option(WORKBOOK_STUDENT_TARGETS "Give each exercise a target and a test for the answer in chapters/" OFF)
set(WORKBOOK_ONLY "" CACHE STRING "Build only the exercises with these ids")

# A hand-out has neither the solutions nor the project's tests.
if(EXISTS "${PROJECT_SOURCE_DIR}/solutions")
  set(WORKBOOK_HAS_SOLUTIONS ON)
endif()

include(GNUInstallDirs)
include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
enable_testing()

add_subdirectory(common)
if(WORKBOOK_HAS_COMMAND)
  add_subdirectory(tools)
endif()
include(cmake/Exercises.cmake)
include(cmake/KernelBenchmark.cmake)
if(WORKBOOK_HAS_SOLUTIONS)
  add_subdirectory(tests)
endif()
if(WORKBOOK_HAS_COMMAND)
  include(cmake/Installation.cmake)
endif()
