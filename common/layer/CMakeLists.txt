# The detectors as a layer of the OpenCL loader, and the library that is preloaded beside it.
# `workbook sanitize` builds them when it is first used.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(workbook_layer MODULE ${sources} ../check/case_record_json.cpp ../check/traffic_json.cpp
            ../os/linux/modules.cpp ../os/linux/watched_memory.cpp ../os/linux/watchpoint.cpp)
set_target_properties(workbook_layer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
workbook_optimise(../os/linux/watched_memory.cpp)
target_link_libraries(workbook_layer PRIVATE workbook_trace nlohmann_json::nlohmann_json)
# A program's static objects call OpenCL as they are destroyed, so the layer's own never are.
target_link_options(workbook_layer PRIVATE "LINKER:--wrap=__cxa_atexit"
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

add_library(workbook_preload MODULE ../os/linux/preload/main.cpp)
target_include_directories(workbook_preload PRIVATE ..)
target_compile_options(workbook_preload PRIVATE -O2 -fno-exceptions -fno-sanitize=all -U_FORTIFY_SOURCE
                       -ftls-model=initial-exec)
target_link_options(workbook_preload PRIVATE -fno-sanitize=all "LINKER:--as-needed")
target_link_libraries(workbook_preload PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(workbook_layer workbook_preload)

foreach(target workbook_layer workbook_preload)
  set_target_properties(${target} PROPERTIES PREFIX "")
  workbook_put(${target} "${WORKBOOK_PARTS_DIR}")
  install(TARGETS ${target} DESTINATION "${WORKBOOK_PARTS}")
endforeach()
