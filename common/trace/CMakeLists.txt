# The recorder. Each folder is a target, and may use only those before it in this list. All go into
# the one library that checks and answers are linked with.
set(parts kernel model rules strict play intercept)

# The tracer's runtime is OpenCL C, which goes into the library as text.
set(runtime_entries "")
file(GLOB runtime_files CONFIGURE_DEPENDS kernel/runtime/*.cl kernel/runtime/*.h)
foreach(file IN LISTS runtime_files)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND runtime_entries "  if (file == \"${name}\") return R\"text(${text})text\";\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_files})
configure_file(kernel/runtime/sources.cpp.in runtime_sources.cpp @ONLY)

set(below workbook_ocl workbook_verdict fmt::fmt)
set(objects "")
foreach(part IN LISTS parts)
  set(target workbook_trace_${part})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PUBLIC ${below})
  # Hidden, since a driver's calls to its own entry points must not end up at the recorder's.
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  workbook_compile_by_folder(${target})
  set(below ${target})
  list(APPEND objects $<TARGET_OBJECTS:${target}>)
endforeach()

# The layer takes the rest of their folder, and must not get these.
set_source_files_properties(intercept/entry_points.cpp intercept/for_checks.cpp intercept/loader.cpp
                            PROPERTIES UNITY_GROUP linked)

target_sources(workbook_trace_kernel PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/runtime_sources.cpp")
target_link_libraries(workbook_trace_kernel PRIVATE nlohmann_json::nlohmann_json)
workbook_optimise(kernel/ordering.cpp kernel/races.cpp kernel/run.cpp kernel/trace.cpp
                  kernel/traffic.cpp kernel/rewrite/syntax_tree.cpp)
if(NOT MSVC AND NOT CMAKE_BUILD_TYPE)
  target_compile_options(workbook_trace_model PRIVATE -O1)  # It loops over all pending commands.
endif()
if(NOT MSVC)
  set_source_files_properties(model/forwarding.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

workbook_library(workbook_trace ${objects})
target_link_libraries(workbook_trace PUBLIC workbook_ocl workbook_verdict fmt::fmt)
