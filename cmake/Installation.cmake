# Tells the engine where its parts are, and installs all that a verdict needs.

# TOML's literal strings take any path as it is.
foreach(command compile link module example)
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
install(DIRECTORY solutions skeletons DESTINATION "${WORKBOOK_DATA}" OPTIONAL)
# No answer file is installed, so none is given away, and none that is there is overwritten.
install(DIRECTORY chapters DESTINATION "${WORKBOOK_DATA}"
        REGEX "/chapters/[^/]+/[0-9][^/]*/[^/]*\\.(cl|cpp)[^/]*$" EXCLUDE)
install(FILES .vscode/settings.json DESTINATION "${WORKBOOK_DATA}/.vscode" OPTIONAL)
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
install(FILES README.md LICENSE DESTINATION "${WORKBOOK_DATA}")
install(DIRECTORY docs DESTINATION "${WORKBOOK_DATA}")
