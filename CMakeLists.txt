cmake_minimum_required(VERSION 3.22...4.0)

# The launchers avoid such paths, by building through a link.
set(both_paths "${CMAKE_SOURCE_DIR} and ${CMAKE_BINARY_DIR}")
set(advice "Start ./workbook, which works there all the same, or move the folder to a plainer path.")
if(both_paths MATCHES "[][#\";<>|\\\n]")
  message(FATAL_ERROR "CMake cannot build with the character ${CMAKE_MATCH_0} in the paths ${both_paths}. ${advice}")
elseif(both_paths MATCHES "['&]" AND CMAKE_GENERATOR MATCHES Ninja AND NOT CMAKE_HOST_WIN32)
  message(WARNING "Ninja may build everything each time, because of a ' or & in ${both_paths}. ${advice}")
endif()

project(OpenCLWorkbook VERSION 0.1.0 LANGUAGES C CXX)

option(WORKBOOK_STUDENT_TARGETS "Give each exercise a target and a test for the answer in chapters/" OFF)
option(WORKBOOK_TESTS "Build the project's own tests, benchmarks and example programs" ON)
option(WORKBOOK_APPLE_OPENCL "Use Apple's OpenCL framework, and not the Khronos loader" OFF)
set(WORKBOOK_CONDA "" CACHE PATH "The folder with the conda-forge environment main")
set(WORKBOOK_ONLY "" CACHE STRING "Build only the exercises with these ids")

# A hand-out has neither the solutions nor the project's tests.
if(EXISTS "${PROJECT_SOURCE_DIR}/solutions")
  set(WORKBOOK_HAS_SOLUTIONS ON)
endif()

include(GNUInstallDirs)
include(cmake/Settings.cmake)
include(cmake/Drivers.cmake)
include(cmake/Dependencies.cmake)
enable_testing()

add_subdirectory(common)
if(WORKBOOK_HAS_COMMAND)
  add_subdirectory(tools)
endif()
include(cmake/Exercises.cmake)
include(cmake/KernelBenchmark.cmake)
if(WORKBOOK_HAS_SOLUTIONS AND WORKBOOK_TESTS)
  add_subdirectory(tests)
endif()
if(WORKBOOK_HAS_COMMAND)
  include(cmake/AnswerCommands.cmake)
  include(cmake/Installation.cmake)
  include(cmake/Packaging.cmake)
endif()
