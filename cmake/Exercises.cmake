# Finds the exercises and the lessons' examples, and gives them their targets and tests.
#
#   checks.ID     the checks of a kernel exercise as an executable; those of a host exercise as an
#                 object file, which the engine links to an answer
#   solution.ID   our solution with its checks, where there is no command to check it
#   ID            the answer in chapters/ with its checks, under WORKBOOK_STUDENT_TARGETS
#
# CMake reads no exercise.toml. An exercise has host code if its task has ID.hpp. Whatever else the
# build must know of a chapter is in tests/checks/CHAPTER/chapter.cmake, if there is such a file.

set(checks_dir "${WORKBOOK_PARTS_DIR}/checks")

# For a chapter.cmake: the exercises and examples of these names link to the target `library`, and
# are left out if there is no such target.
function(workbook_needs_library library)
  foreach(name IN LISTS ARGN)
    set(library_of_${name} ${library} PARENT_SCOPE)
  endforeach()
endfunction()
file(GLOB chapter_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/checks/*/chapter.cmake")
foreach(file IN LISTS chapter_files)
  include("${file}")
endforeach()

# The checks of my_exercise are the suite MyExercise.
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
  set_target_properties(${target} PROPERTIES WORKBOOK_STUDENT_CODE ON)
  workbook_put(${target} "${PROJECT_BINARY_DIR}/exercises")
  add_test(NAME ${test} COMMAND ${target})
  # An exit code of 0 would also come from an answer that calls exit(0).
  set_tests_properties(${test} PROPERTIES LABELS ${label} TIMEOUT 300
    PASS_REGULAR_EXPRESSION "\\[  PASSED  \\] [1-9]" FAIL_REGULAR_EXPRESSION "\\[  FAILED  \\]"
    SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endfunction()

function(workbook_validation_tests id)
  add_test(NAME solution.${id} COMMAND workbook author validate ${id} --only "the solution")
  set_tests_properties(solution.${id} PROPERTIES LABELS solution)
  add_test(NAME mistakes.${id} COMMAND workbook author validate ${id} --all CONFIGURATIONS All)
  set_tests_properties(mistakes.${id} PROPERTIES LABELS mistakes)
  set_tests_properties(solution.${id} mistakes.${id} PROPERTIES
                       SKIP_REGULAR_EXPRESSION "0 passed, 0 failed, 1 skipped")
endfunction()

function(workbook_exercise chapter folder id)
  set(task "${PROJECT_SOURCE_DIR}/chapters/${chapter}/${folder}")
  set(solution "${PROJECT_SOURCE_DIR}/solutions/${chapter}/${folder}")
  set(library ${library_of_${id}})
  if("${PROJECT_SOURCE_DIR}/tests/checks/${chapter}/${id}_bench.cpp" IN_LIST launch_files)
    set_property(GLOBAL APPEND PROPERTY WORKBOOK_TIMED_FOLDERS "${chapter}/${folder}")
  endif()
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
  target_precompile_headers(objects.${id} REUSE_FROM workbook_check)
  if("${task}/${id}.hpp" IN_LIST task_headers)
    set(object "${checks_dir}/${id}${CMAKE_CXX_OUTPUT_EXTENSION}")
    add_custom_command(OUTPUT "${object}" COMMENT "Placing the checks of ${id}" VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy "$<FILTER:$<TARGET_OBJECTS:objects.${id}>,INCLUDE,_check>" "${object}"
      DEPENDS objects.${id} "$<TARGET_OBJECTS:objects.${id}>")
    add_custom_target(checks.${id} ALL DEPENDS "${object}")
  else()
    add_executable(checks.${id})
    target_link_libraries(checks.${id} PRIVATE objects.${id} workbook_main)
    set_target_properties(checks.${id} PROPERTIES OUTPUT_NAME ${id})
    workbook_put(checks.${id} "${checks_dir}")
    if(WORKBOOK_HAS_GOLD)
      target_link_options(checks.${id} PRIVATE -fuse-ld=gold)
    endif()
    # Symbols are half of each one's size, and no finding about a kernel needs them.
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-g")
      target_link_options(checks.${id} PRIVATE -s)
    endif()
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
    set_target_properties(lint.${id} PROPERTIES WORKBOOK_STUDENT_CODE ON)
  endif()
endfunction()

file(GLOB manifests CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/chapters"
     "${PROJECT_SOURCE_DIR}/chapters/*/*/exercise.toml")
file(GLOB check_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests/checks"
     "${PROJECT_SOURCE_DIR}/tests/checks/*/*_check.cpp")
file(GLOB task_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/[0-9]*/*.hpp")
file(GLOB launch_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/checks/*/*_bench.cpp")
# A hand-out may have whole programs, which the engine builds. They have a skeleton, and no checks.
set(WORKBOOK_PROGRAM_FOLDERS "")
foreach(manifest IN LISTS manifests)
  get_filename_component(folder "${manifest}" DIRECTORY)
  string(REGEX REPLACE "/([0-9]+-)?" "/" name "${folder}")
  if(NOT "${name}_check.cpp" IN_LIST check_files AND EXISTS "${PROJECT_SOURCE_DIR}/skeletons/${folder}")
    list(APPEND WORKBOOK_PROGRAM_FOLDERS "${folder}")
  endif()
endforeach()
foreach(manifest IN LISTS manifests)
  if(manifest MATCHES "^([^/]+)/([0-9]+-([a-z0-9_]+))/")
    set(chapter ${CMAKE_MATCH_1})
    set(folder ${CMAKE_MATCH_2})
    set(id ${CMAKE_MATCH_3})
    if(NOT "${chapter}/${id}_check.cpp" IN_LIST check_files)
      if(NOT "${chapter}/${folder}" IN_LIST WORKBOOK_PROGRAM_FOLDERS)
        message(WARNING "Left out: ${id}, which has no tests/checks/${chapter}/${id}_check.cpp")
      endif()
    elseif(NOT WORKBOOK_ONLY OR id IN_LIST WORKBOOK_ONLY)
      workbook_exercise(${chapter} ${folder} ${id})
    endif()
  endif()
endforeach()

# A lesson's examples are whole programs on the real loader. EXAMPLES_FOLDER leads to their files.
if(NOT WORKBOOK_TESTS OR WORKBOOK_ONLY OR NOT PNG_FOUND)
  return()
endif()
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/examples/*.cpp")
foreach(example IN LISTS examples)
  if(NOT example MATCHES "^(.*/([^/]+)/examples)/([a-z0-9_]+)\\.cpp$")
    continue()
  endif()
  set(folder "${CMAKE_MATCH_1}")
  set(output "${PROJECT_BINARY_DIR}/examples/${CMAKE_MATCH_2}")
  set(name ${CMAKE_MATCH_3})
  set(target example.${CMAKE_MATCH_2}.${name})
  if(library_of_${name} AND NOT TARGET "${library_of_${name}}")
    continue()
  endif()
  add_executable(${target} "${example}")
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} WORKBOOK_STUDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE EXAMPLES_FOLDER="${folder}")
  target_link_libraries(${target} PRIVATE workbook_ocl workbook_picture OpenCL::OpenCL ${library_of_${name}})
  workbook_put(${target} "${output}")
  add_test(NAME ${target} COMMAND ${target} WORKING_DIRECTORY "${output}")
  set_tests_properties(${target} PROPERTIES LABELS example TIMEOUT 300)
endforeach()
