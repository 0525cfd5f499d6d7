# How everything is compiled, and where the pieces that the command uses are put.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree is laid out like an installation, so the command finds its parts in one way.
set(WORKBOOK_PARTS "lib/opencl-workbook")
set(WORKBOOK_PARTS_DIR "${PROJECT_BINARY_DIR}/${WORKBOOK_PARTS}")
set(WORKBOOK_DATA "share/opencl-workbook")

# Answers get fewer warnings than our code: a skeleton leaves its parameters unused.
if(MSVC)
  # A Debug build takes the Release runtime too: conda-forge's libraries come for no other, and the
  # two cannot be mixed. Its code is still unoptimised, and can be stepped through.
  set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreadedDLL)
  # An object file of checks is linked to an answer later, so it must stand alone.
  set(CMAKE_MSVC_DEBUG_INFORMATION_FORMAT Embedded)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
  # /EHc would assume that no exception passes through the recorder's entry points.
  string(REPLACE /EHsc /EHs CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS}")
  set(WORKBOOK_MSVC_OPTIONS /utf-8 /permissive- /Zc:preprocessor /bigobj /DNOMINMAX /D_CRT_SECURE_NO_WARNINGS)
  add_compile_options(/W3 ${WORKBOOK_MSVC_OPTIONS})
  add_link_options(/MANIFEST:NO)  # common/os/utf8.rc has ours.
  set(WORKBOOK_ANSWER_WARNINGS /W3)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
  set(WORKBOOK_ANSWER_WARNINGS -Wall -Wextra -Wno-unused-parameter)
endif()

# The workbook's own code sees all of OpenCL 3.0's C API, whatever it includes first. A student's
# code, which is that of a target with the property WORKBOOK_STUDENT_CODE, sees 1.2's unless it
# starts with ocl/api3.hpp.
set(any_version CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120
    CL_HPP_ENABLE_EXCEPTIONS= CL_SILENCE_DEPRECATION)
set(WORKBOOK_ANSWER_DEFINITIONS CL_TARGET_OPENCL_VERSION=120 ${any_version})
set(student_code "$<BOOL:$<TARGET_PROPERTY:WORKBOOK_STUDENT_CODE>>")
set(WORKBOOK_OPENCL_DEFINITIONS "CL_TARGET_OPENCL_VERSION=$<IF:${student_code},120,300>"
    "$<$<NOT:${student_code}>:CL_USE_DEPRECATED_OPENCL_1_2_APIS=>" ${any_version})

# Each exercise's checks are linked on their own, and gold is faster than the usual linker.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=gold WORKBOOK_HAS_GOLD)
endif()

# With no build type, nothing is optimised, which halves the wait for a first verdict. Only the
# few files that loop over every element or access are worth it.
function(workbook_optimise)
  if(NOT MSVC AND NOT CMAKE_BUILD_TYPE)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

# Compiles the target's files of each folder as one unit. A student waits for the first build, and most
# of its time would go on the libraries' templates, again and again. This only saves time: every file
# also compiles alone, which .ci/compile-alone checks.
function(workbook_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# $<1:…> keeps Visual Studio from adding a folder per configuration.
function(workbook_put target folder)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>"
    LIBRARY_OUTPUT_DIRECTORY "$<1:${folder}>"
    ARCHIVE_OUTPUT_DIRECTORY "$<1:${folder}>")
  # Windows looks beside a program first, then in System32, and only then on PATH.
  if(WIN32 AND EXISTS "${WORKBOOK_LOADER}")
    file(COPY "${WORKBOOK_LOADER}" DESTINATION "${folder}")
  endif()
endfunction()
