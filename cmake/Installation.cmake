# Tells the engine how this build compiles and links, and installs all that a verdict needs.

# TOML's literal strings take any path as it is.
function(workbook_toml_list result)
  list(TRANSFORM ARGN PREPEND "'''")
  list(TRANSFORM ARGN APPEND "'''")
  list(JOIN ARGN ", " text)
  set(${result} "[${text}]" PARENT_SCOPE)
endfunction()

separate_arguments(user_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
separate_arguments(link_flags NATIVE_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
list(REMOVE_ITEM user_flags -Werror /WX)
# Linking is a good part of a verdict on host code, and gold is faster than the usual linker.
cmake_path(REPLACE_FILENAME CMAKE_LINKER ld.gold OUTPUT_VARIABLE gold)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND EXISTS "${gold}")
  list(PREPEND link_flags -fuse-ld=gold)
endif()
list(TRANSFORM WORKBOOK_ANSWER_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)
# A student's own main, left over from an experiment, must not take the place of the checks'.
list(APPEND definitions -Dmain=answers_main)
set(compile ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_CXX_COMPILER}" ${user_flags} ${CMAKE_CXX20_STANDARD_COMPILE_OPTION}
    ${WORKBOOK_ANSWER_WARNINGS} ${definitions} "-I{include}" "-I{task}")
foreach(folder IN LISTS OpenCL_INCLUDE_DIRS)
  if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    list(APPEND compile "-I${folder}")
  endif()
endforeach()

set(own_libraries workbook_main workbook_check workbook_trace workbook_ocl workbook_verdict workbook_os)
set(libraries "")
# workbook_ocl calls the recorder's entry points, and the recorder calls workbook_ocl.
foreach(library workbook_main workbook_check workbook_ocl ${own_libraries})
  list(APPEND libraries "{parts}/$<TARGET_FILE_NAME:${library}>")
endforeach()
if(WORKBOOK_GTEST_SOURCE)
  workbook_put(gtest "${WORKBOOK_PARTS_DIR}")
  list(APPEND own_libraries gtest)
  list(APPEND libraries "{parts}/$<TARGET_FILE_NAME:gtest>")
else()
  list(APPEND libraries "$<TARGET_LINKER_FILE:GTest::gtest>")
endif()
get_target_property(fmt_type fmt::fmt TYPE)
set(fmt_library "")
if(NOT fmt_type STREQUAL "INTERFACE_LIBRARY")
  set(fmt_library "$<TARGET_LINKER_FILE:fmt::fmt>")
endif()
list(APPEND libraries ${fmt_library})

# An answer that is to be timed calls the real loader, and not the recorder.
set(module ${compile} "{source}" "{parts}/$<TARGET_FILE_NAME:workbook_ocl>"
    "{parts}/$<TARGET_FILE_NAME:workbook_os>" ${fmt_library} "${OpenCL_LIBRARY}")

if(MSVC)
  list(APPEND compile /nologo /EHsc /utf-8 "/MD$<$<CONFIG:Debug>:d>" /c "{source}" "/Fo{object}")
  set(link "${CMAKE_CXX_COMPILER}" /nologo "{object}" "{checks}" ${libraries} "/Fe{program}")
  list(APPEND module /nologo /EHsc /utf-8 "/MD$<$<CONFIG:Debug>:d>" /O2 /LD "/Fe{program}")
else()
  list(APPEND module -O2 -fPIC -shared -o "{program}")
  # -g1 gives findings their lines. A stray v[i] and a missing return stop the program for certain.
  list(APPEND compile -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=return -fsanitize-undefined-trap-on-error
       -c "{source}" -o "{object}")
  set(link "${CMAKE_CXX_COMPILER}" ${user_flags} ${link_flags} "{object}" "{checks}" ${libraries}
      -pthread -o "{program}")
  if(NOT WIN32)
    list(APPEND link "$<$<BOOL:${CMAKE_DL_LIBS}>:-l${CMAKE_DL_LIBS}>"
         "-Wl,-rpath,$<TARGET_FILE_DIR:fmt::fmt>")
  endif()
endif()
workbook_toml_list(compile ${compile})
workbook_toml_list(link ${link})
workbook_toml_list(module ${module})

if(WORKBOOK_HAS_OCLGRIND)
  set(oclgrind "${OCLGRIND_ICD}")
  set(plugin "$<TARGET_FILE_NAME:workbook_plugin>")
  install(TARGETS workbook_plugin DESTINATION "${WORKBOOK_PARTS}")
  add_dependencies(workbook workbook_plugin)
endif()
add_dependencies(workbook workbook_probe workbook_survey)

function(workbook_write_settings output course build)
  configure_file("${PROJECT_SOURCE_DIR}/cmake/installation.toml.in" "${output}.in" @ONLY)
  file(GENERATE OUTPUT "${output}" INPUT "${output}.in"
       CONDITION "$<CONFIG:${first_configuration}>")
endfunction()
set(first_configuration "${CMAKE_BUILD_TYPE}")
if(CMAKE_CONFIGURATION_TYPES)
  list(GET CMAKE_CONFIGURATION_TYPES 0 first_configuration)
endif()
workbook_write_settings("${WORKBOOK_PARTS_DIR}/installation.toml" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
workbook_write_settings("${PROJECT_BINARY_DIR}/install/installation.toml" "../../${WORKBOOK_DATA}" "")

install(TARGETS workbook DESTINATION bin)
install(TARGETS workbook_probe workbook_survey ${own_libraries} DESTINATION "${WORKBOOK_PARTS}")
install(FILES "${PROJECT_BINARY_DIR}/install/installation.toml" DESTINATION "${WORKBOOK_PARTS}")
install(DIRECTORY "${WORKBOOK_PARTS_DIR}/checks" DESTINATION "${WORKBOOK_PARTS}" USE_SOURCE_PERMISSIONS)
install(DIRECTORY chapters solutions skeletons DESTINATION "${WORKBOOK_DATA}" OPTIONAL)
install(DIRECTORY tests/checks DESTINATION "${WORKBOOK_DATA}/tests"
        FILES_MATCHING PATTERN "*.cl" PATTERN "*.bin" PATTERN "*_licence.txt")
install(DIRECTORY tools/learn/page tools/learn/project DESTINATION "${WORKBOOK_DATA}/tools/learn")
install(DIRECTORY tools/author/templates DESTINATION "${WORKBOOK_DATA}/tools/author")
if(WORKBOOK_HAS_TEACHING)
  install(TARGETS workbook-teach DESTINATION bin OPTIONAL)
  install(DIRECTORY tools/grade/pages tools/grade/scripts DESTINATION "${WORKBOOK_DATA}/tools/grade"
          USE_SOURCE_PERMISSIONS)
endif()
# Answers include the headers in ocl/, and the book describes them all.
install(DIRECTORY common DESTINATION "${WORKBOOK_DATA}" FILES_MATCHING PATTERN "*.hpp")
install(FILES README.md DESTINATION "${WORKBOOK_DATA}")
install(DIRECTORY docs DESTINATION "${WORKBOOK_DATA}")
