# Finds the exercises and the lessons' examples, and gives them their targets and tests.
#
#   checks.CHAPTER   one executable with the checks of the chapter's kernel exercises
#   checks.ID        the object file of a host exercise's checks, which the engine links to an answer
#   solution.ID      our solution with its checks, where there is no command to check it
#   ID               the answer in chapters/ with its checks, under WORKBOOK_STUDENT_TARGETS

set(checks_dir "${WORKBOOK_PARTS_DIR}/checks")

# This chapter's checks see OpenCL 3.0, so they have a precompiled header of their own.
set(optional_chapter 13-optional-features)
file(CONFIGURE OUTPUT optional_header.cpp CONTENT "")
add_library(optional_header OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/optional_header.cpp")
target_link_libraries(optional_header PRIVATE workbook_check)
target_precompile_headers(optional_header PRIVATE common/check/check.hpp)
set_target_properties(optional_header PROPERTIES WORKBOOK_OPENCL_3 ON)

# max_pool's checks are the suite MaxPool.
function(workbook_suite_of id result)
  string(REPLACE "_" ";" words "${id}")
  set(suite "")
  foreach(word IN LISTS words)
    string(SUBSTRING "${word}" 0 1 first)
    string(SUBSTRING "${word}" 1 -1 rest)
    string(TOUPPER "${first}" first)
    string(APPEND suite "${first}${rest}")
  endforeach()
  set(${result} "${suite}" PARENT_SCOPE)
endfunction()

# An executable that runs an exercise's checks on the answer in `folder`, with no engine around it.
function(workbook_direct_check target test label id folder)
  workbook_suite_of(${id} suite)
  add_executable(${target} "${PROJECT_SOURCE_DIR}/common/check/main.cpp")
  target_link_libraries(${target} PRIVATE objects.${id} workbook_check)
  target_compile_definitions(${target} PRIVATE WORKBOOK_SUITE="${suite}" WORKBOOK_ANSWERS="${folder}"
                             WORKBOOK_GIVEN="${PROJECT_SOURCE_DIR}/tests/checks")
  file(GLOB answers "${folder}/${id}.cpp" "${folder}/${id}.cl")
  target_sources(${target} PRIVATE ${answers})
  target_compile_options(${target} PRIVATE ${WORKBOOK_ANSWER_WARNINGS})
  workbook_put(${target} "${PROJECT_BINARY_DIR}/exercises")
  add_test(NAME ${test} COMMAND ${target})
  # An exit code of 0 would also come from an answer that calls exit(0).
  set_tests_properties(${test} PROPERTIES LABELS ${label} TIMEOUT 300
    PASS_REGULAR_EXPRESSION "\\[  PASSED  \\] [1-9]" FAIL_REGULAR_EXPRESSION "\\[  FAILED  \\]"
    SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endfunction()

function(workbook_validation_tests id)
  add_test(NAME solution.${id} COMMAND workbook author validate ${id})
  set_tests_properties(solution.${id} PROPERTIES LABELS solution)
  add_test(NAME mistakes.${id} COMMAND workbook author validate ${id} --other-mistakes
           CONFIGURATIONS All)
  set_tests_properties(solution.${id} mistakes.${id} PROPERTIES
                       SKIP_REGULAR_EXPRESSION "0 passed, 0 failed, 1 skipped")
endfunction()

function(workbook_exercise chapter folder id)
  set(task "${PROJECT_SOURCE_DIR}/chapters/${chapter}/${folder}")
  set(solution "${PROJECT_SOURCE_DIR}/solutions/${chapter}/${folder}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${task}/exercise.toml")
  file(STRINGS "${task}/exercise.toml" library REGEX "^name = ")
  string(REGEX REPLACE "name = \"(.*)\"" "library::\\1" library "${library}")
  if(library AND WORKBOOK_HAS_COMMAND AND NOT WORKBOOK_STUDENT_TARGETS)
    # The engine compiles the checks of an exercise with a [library], once that is installed.
    if(WORKBOOK_HAS_SOLUTIONS)
      workbook_validation_tests(${id})
    endif()
    return()
  elseif(library AND NOT TARGET ${library})
    message(STATUS "Left out: ${id}, whose library is not installed")
    return()
  endif()

  add_library(objects.${id} OBJECT "tests/checks/${chapter}/${id}_check.cpp")
  target_link_libraries(objects.${id} PUBLIC workbook_check ${library})
  target_include_directories(objects.${id} PUBLIC "${task}")
  if(chapter STREQUAL optional_chapter)
    set_target_properties(objects.${id} PROPERTIES WORKBOOK_OPENCL_3 ON)
    target_precompile_headers(objects.${id} REUSE_FROM optional_header)
  else()
    target_precompile_headers(objects.${id} REUSE_FROM workbook_check)
  endif()

  file(STRINGS "${task}/exercise.toml" has_host_code REGEX "${id}\\.cpp")
  if(has_host_code)
    set(object "${checks_dir}/${id}${CMAKE_CXX_OUTPUT_EXTENSION}")
    add_custom_command(OUTPUT "${object}" COMMENT "Placing the checks of ${id}" VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy "$<FILTER:$<TARGET_OBJECTS:objects.${id}>,INCLUDE,_check>" "${object}"
      DEPENDS objects.${id} "$<TARGET_OBJECTS:objects.${id}>")
    add_custom_target(checks.${id} ALL DEPENDS "${object}")
  else()
    if(NOT TARGET checks.${chapter})
      add_executable(checks.${chapter})
      target_link_libraries(checks.${chapter} PRIVATE workbook_main)
      set_target_properties(checks.${chapter} PROPERTIES OUTPUT_NAME ${chapter})
      workbook_put(checks.${chapter} "${checks_dir}")
    endif()
    target_link_libraries(checks.${chapter} PRIVATE objects.${id})
  endif()

  if(WORKBOOK_STUDENT_TARGETS)
    workbook_direct_check(${id} answer.${id} answer ${id} "${task}")
  elseif(NOT WORKBOOK_HAS_SOLUTIONS)
    return()
  elseif(NOT WORKBOOK_HAS_COMMAND)
    workbook_direct_check(solution.${id} solution.${id} solution ${id} "${solution}")
  else()
    workbook_validation_tests(${id})
  endif()
  if(EXISTS "${solution}/${id}.cpp")
    # For the compiler's warnings and for clang-tidy; the engine compiles answers itself.
    add_library(lint.${id} OBJECT EXCLUDE_FROM_ALL "${solution}/${id}.cpp")
    target_link_libraries(lint.${id} PRIVATE workbook_ocl ${library})
    target_include_directories(lint.${id} PRIVATE "${task}")
  endif()
endfunction()

file(GLOB manifests CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/chapters"
     "${PROJECT_SOURCE_DIR}/chapters/*/*/exercise.toml")
file(GLOB check_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests/checks"
     "${PROJECT_SOURCE_DIR}/tests/checks/*/*_check.cpp")
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/examples/*.cpp")
if(OpenCL_VERSION_MAJOR LESS 2)
  message(STATUS "Left out: chapter ${optional_chapter}, which needs OpenCL 3.0's headers")
  list(FILTER manifests EXCLUDE REGEX "^${optional_chapter}/")
  list(FILTER examples EXCLUDE REGEX "/${optional_chapter}/examples/")
endif()
foreach(manifest IN LISTS manifests)
  if(manifest MATCHES "^([^/]+)/([0-9]+-([a-z0-9_]+))/")
    set(chapter ${CMAKE_MATCH_1})
    set(folder ${CMAKE_MATCH_2})
    set(id ${CMAKE_MATCH_3})
    if(NOT "${chapter}/${id}_check.cpp" IN_LIST check_files)
      message(WARNING "Left out: ${id}, which has no tests/checks/${chapter}/${id}_check.cpp")
    elseif(NOT WORKBOOK_ONLY OR id IN_LIST WORKBOOK_ONLY)
      workbook_exercise(${chapter} ${folder} ${id})
    endif()
  endif()
endforeach()

# A lesson's examples are whole programs on the real loader. EXAMPLES_FOLDER leads to their files.
foreach(example IN LISTS examples)
  file(STRINGS "${example}" uses_opencv REGEX "^#include <opencv2/")
  file(STRINGS "${example}" uses_3 REGEX "^#include .ocl/api3")
  if(NOT WORKBOOK_TESTS OR (uses_opencv AND NOT TARGET library::OpenCV) OR (uses_3 AND WORKBOOK_HAS_FRAMEWORK))
    continue()
  endif()
  if(NOT WORKBOOK_ONLY AND PNG_FOUND AND example MATCHES "/([^/]+)/examples/([a-z0-9_]+)\\.cpp$")
    set(target example.${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
    set(output "${PROJECT_BINARY_DIR}/examples/${CMAKE_MATCH_1}")
    add_executable(${target} "${example}")
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${CMAKE_MATCH_2})
    get_filename_component(folder "${example}" DIRECTORY)
    target_compile_definitions(${target} PRIVATE EXAMPLES_FOLDER="${folder}")
    target_link_libraries(${target} PRIVATE workbook_ocl workbook_picture OpenCL::OpenCL)
    if(uses_opencv)
      target_link_libraries(${target} PRIVATE library::OpenCV)
    endif()
    workbook_put(${target} "${output}")
    add_test(NAME ${target} COMMAND ${target} WORKING_DIRECTORY "${output}")
    set_tests_properties(${target} PROPERTIES LABELS example TIMEOUT 300)
  endif()
endforeach()
