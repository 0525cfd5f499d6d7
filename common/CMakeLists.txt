function(workbook_library name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/common")
  workbook_put(${name} "${WORKBOOK_PARTS_DIR}")
endfunction()

if(WIN32)
  workbook_library(workbook_os os/files.cpp os/fork_server.cpp os/windows.cpp)
  enable_language(RC)
  add_library(workbook_utf8 OBJECT os/utf8.rc)
  target_include_directories(workbook_utf8 PRIVATE os)
  set_target_properties(workbook_utf8 PROPERTIES COMPILE_OPTIONS "")
  target_link_libraries(workbook_os INTERFACE $<TARGET_OBJECTS:workbook_utf8>)
  add_executable(workbook_lines os/windows_lines/main.cpp)
  target_link_libraries(workbook_lines PRIVATE workbook_os dbghelp)
  workbook_put(workbook_lines "${WORKBOOK_PARTS_DIR}")
else()
  workbook_library(workbook_os os/files.cpp os/fork_server.cpp os/posix.cpp os/posix_process_tree.cpp
                   os/pseudo_terminal.cpp)
endif()
target_compile_definitions(workbook_os PRIVATE WORKBOOK_OPENCL_LIBRARY="${WORKBOOK_LOADER}")
if(NOT WIN32)  # windows.h has macros that spoil other files.
  workbook_compile_by_folder(workbook_os)
endif()
target_link_libraries(workbook_os PUBLIC ${CMAKE_DL_LIBS} Threads::Threads)

workbook_library(workbook_text text/text.cpp)

file(GLOB verdict_sources CONFIGURE_DEPENDS verdict/*.cpp verdict/wording/*.cpp)
workbook_library(workbook_verdict ${verdict_sources})
set_target_properties(workbook_verdict PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(workbook_verdict PUBLIC workbook_text fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

# It does not link the loader: in a check, the recorder stands in for that.
workbook_library(workbook_ocl ocl/device.cpp ocl/errors.cpp ocl/program.cpp)
target_include_directories(workbook_ocl SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(workbook_ocl PUBLIC ${WORKBOOK_OPENCL_DEFINITIONS})
target_link_libraries(workbook_ocl PUBLIC workbook_os)
# An answer that is timed takes them into a module, and so does the layer.
set_target_properties(workbook_os workbook_text workbook_verdict workbook_ocl PROPERTIES
                      POSITION_INDEPENDENT_CODE ON)

if(PNG_FOUND)
  workbook_library(workbook_picture ocl/picture.cpp)
  target_link_libraries(workbook_picture PRIVATE workbook_os PNG::PNG)
endif()

add_subdirectory(trace)

workbook_library(workbook_check check/animation.cpp check/case_record.cpp check/case_record_json.cpp
                 check/check.cpp check/compare.cpp check/data.cpp check/host.cpp check/launch.cpp
                 check/programs.cpp check/session.cpp check/signature.cpp check/traffic.cpp
                 check/traffic_json.cpp check/compile_server.cpp check/devices.cpp
                 check/read_only.cpp check/inputs_used.cpp check/idle_lanes.cpp)
workbook_compile_by_folder(workbook_check)
set_source_files_properties(check/session.cpp PROPERTIES
                            COMPILE_DEFINITIONS
                            "WORKBOOK_FOUND_CLANG=\"${WORKBOOK_CLANG}\";WORKBOOK_BUILT_PARTS=\"${WORKBOOK_PARTS_DIR}\"")
# The linker must meet workbook_ocl's calls before the recorder's entry points, and again after.
target_link_libraries(workbook_check INTERFACE "$<TARGET_FILE:workbook_ocl>")
target_link_libraries(workbook_check PUBLIC workbook_trace GTest::gtest nlohmann_json::nlohmann_json)
target_precompile_headers(workbook_check PRIVATE check/check.hpp)

workbook_library(workbook_main check/main.cpp)
target_link_libraries(workbook_main PUBLIC workbook_check)

add_executable(workbook_probe check/probe.cpp)
target_link_libraries(workbook_probe PRIVATE workbook_main)
target_precompile_headers(workbook_probe REUSE_FROM workbook_check)
workbook_put(workbook_probe "${WORKBOOK_PARTS_DIR}")

# The check program of `workbook try`, which builds it when it is first used.
file(GLOB playground_sources CONFIGURE_DEPENDS check/playground/*.cpp)
add_executable(workbook_try ${playground_sources})
target_link_libraries(workbook_try PRIVATE workbook_main)
target_precompile_headers(workbook_try REUSE_FROM workbook_check)
workbook_compile_by_folder(workbook_try)
workbook_put(workbook_try "${WORKBOOK_PARTS_DIR}/checks")

if(UNIX)
  add_library(workbook_relay MODULE check/relay/main.cpp)
  target_link_libraries(workbook_relay PRIVATE workbook_ocl)
  set_target_properties(workbook_relay PROPERTIES PREFIX "")
  workbook_put(workbook_relay "${WORKBOOK_PARTS_DIR}")
  add_dependencies(workbook_main workbook_relay)
  install(TARGETS workbook_relay DESTINATION "${WORKBOOK_PARTS}")
endif()

add_executable(workbook_devices check/list_devices.cpp)
target_link_libraries(workbook_devices PRIVATE workbook_ocl OpenCL::OpenCL)
workbook_put(workbook_devices "${WORKBOOK_PARTS_DIR}")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(workbook_compile_server check/compile_server/main.cpp)
  target_link_libraries(workbook_compile_server PRIVATE workbook_ocl OpenCL::OpenCL)
  workbook_put(workbook_compile_server "${WORKBOOK_PARTS_DIR}")
  add_dependencies(workbook_probe workbook_compile_server)
  install(TARGETS workbook_compile_server DESTINATION "${WORKBOOK_PARTS}")
  add_subdirectory(layer)
endif()
