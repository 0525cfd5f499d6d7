# Tells the engine where its parts are, and installs all that the commands need.

# TOML's literal strings take any path as it is.
foreach(command compile compile_checks link module example)
  list(JOIN ${command} "''', '''" words)
  set(${command} "['''${words}''']")
endforeach()

if(WIN32)
  set(addr2line "$<TARGET_FILE_NAME:workbook_lines>")
  install(TARGETS workbook_lines DESTINATION "${WORKBOOK_PARTS}")
  install(FILES "${WORKBOOK_PARTS_DIR}/${resource}" DESTINATION "${WORKBOOK_PARTS}")
elseif(APPLE)
  set(addr2line /usr/bin/atos)
else()
  set(addr2line "${CMAKE_ADDR2LINE}")
endif()

add_dependencies(workbook workbook_probe workbook_devices)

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
install(TARGETS workbook_probe workbook_devices ${own_libraries} DESTINATION "${WORKBOOK_PARTS}")
install(FILES "${PROJECT_BINARY_DIR}/install/installation.toml" DESTINATION "${WORKBOOK_PARTS}")
install(DIRECTORY "${WORKBOOK_PARTS_DIR}/checks" DESTINATION "${WORKBOOK_PARTS}" USE_SOURCE_PERMISSIONS OPTIONAL)
install(DIRECTORY solutions skeletons DESTINATION "${WORKBOOK_DATA}" OPTIONAL)
# No answer file is installed, so none is given away, and none that is there is overwritten.
install(DIRECTORY chapters DESTINATION "${WORKBOOK_DATA}"
        REGEX "/chapters/[^/]+/[0-9][^/]*/[^/]*\\.(cl|cpp)[^/]*$" EXCLUDE)
foreach(folder IN LISTS WORKBOOK_PROGRAM_FOLDERS)
  install(DIRECTORY "chapters/${folder}/" DESTINATION "${WORKBOOK_DATA}/chapters/${folder}" USE_SOURCE_PERMISSIONS)
endforeach()
if(WORKBOOK_HAS_TEACHING)
  install(TARGETS workbook-teach DESTINATION bin OPTIONAL)
endif()
# The command reads headers, pages and the checks' data from these, and `handout` copies all of them.
install(DIRECTORY cmake common tools DESTINATION "${WORKBOOK_DATA}" USE_SOURCE_PERMISSIONS)
install(DIRECTORY tests/checks DESTINATION "${WORKBOOK_DATA}/tests")
# `sample` makes its class from the known answers. A hand-out has none.
install(DIRECTORY tests/mistakes DESTINATION "${WORKBOOK_DATA}/tests" OPTIONAL)
install(PROGRAMS workbook DESTINATION "${WORKBOOK_DATA}")
install(FILES workbook.cmd environment.yml CMakeLists.txt CMakePresets.json README.md LICENSE
        DESTINATION "${WORKBOOK_DATA}")
# A copy of the source may lack the hidden files.
install(FILES .gitignore .gitattributes DESTINATION "${WORKBOOK_DATA}" OPTIONAL)
install(DIRECTORY .vscode .devcontainer DESTINATION "${WORKBOOK_DATA}" OPTIONAL)
install(DIRECTORY docs DESTINATION "${WORKBOOK_DATA}")
