# A folder is compiled as one unit: a student waits for the first build, and most of its time
# would go on the libraries' templates, again and again.
function(workbook_library_of name)
  add_library(${name} STATIC)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main.cpp$")
    target_sources(${name} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
add_compile_definitions(WORKBOOK_VERSION="${PROJECT_VERSION}")

workbook_library_of(workbook_tools learn engine learn/book learn/loop course author)
target_include_directories(workbook_tools PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(workbook_tools SYSTEM PRIVATE "${LIBUV_INCLUDE_DIR}")
target_link_libraries(workbook_tools
  PUBLIC workbook_os workbook_verdict fmt::fmt
  PRIVATE workbook_ocl workbook_picture "${LIBUV_LIBRARY}" tomlplusplus::tomlplusplus
          nlohmann_json::nlohmann_json ZLIB::ZLIB)

add_executable(workbook main.cpp)
target_link_libraries(workbook PRIVATE workbook_tools CLI11::CLI11)
workbook_put(workbook "${PROJECT_BINARY_DIR}/bin")

if(WORKBOOK_HAS_JPEG)
  add_executable(workbook_jpeg jpeg/main.cpp)
  target_include_directories(workbook_jpeg SYSTEM PRIVATE "${TURBOJPEG_INCLUDE_DIR}" "${EXIF_INCLUDE_DIR}")
  target_link_libraries(workbook_jpeg PRIVATE workbook_os "${TURBOJPEG_LIBRARY}" "${EXIF_LIBRARY}")
  workbook_put(workbook_jpeg "${WORKBOOK_PARTS_DIR}")
  install(TARGETS workbook_jpeg DESTINATION "${WORKBOOK_PARTS}" OPTIONAL)
endif()

if(WORKBOOK_HAS_TEACHING)
  workbook_library_of(workbook_teaching grade/results grade/intake teach grade/marking grade)
  target_include_directories(workbook_teaching SYSTEM PRIVATE "${LIBUV_INCLUDE_DIR}" "${MUSTACHE_INCLUDE_DIR}")
  target_link_libraries(workbook_teaching
    PUBLIC workbook_tools nlohmann_json::nlohmann_json
    PRIVATE LibArchive::LibArchive OpenSSL::Crypto tomlplusplus::tomlplusplus "${YAML_LIBRARY}"
            "${CSV_LIBRARY}" "${UTF8PROC_LIBRARY}")
  add_executable(workbook-teach teach/main.cpp)
  target_link_libraries(workbook-teach PRIVATE workbook_teaching CLI11::CLI11)
  add_dependencies(workbook-teach workbook)
  workbook_put(workbook-teach "${PROJECT_BINARY_DIR}/bin")
endif()

if(NOT WORKBOOK_HAS_SOLUTIONS)
  return()
endif()
add_executable(train_cnn train/main.cpp)
target_include_directories(train_cnn PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(train_cnn PRIVATE workbook_os fmt::fmt ZLIB::ZLIB)
target_compile_options(train_cnn PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O3>)
workbook_put(train_cnn "${PROJECT_BINARY_DIR}/bin")

add_executable(bare_launch bench/bare_launch.cpp ../common/trace/kernel/parameters.cpp)
target_link_libraries(bare_launch PRIVATE workbook_ocl OpenCL::OpenCL)
add_executable(verdict_benchmark bench/verdict_benchmark.cpp)
target_link_libraries(verdict_benchmark PRIVATE workbook_tools)
target_compile_definitions(verdict_benchmark PRIVATE WORKBOOK_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(verdict_benchmark bare_launch workbook)
if(WORKBOOK_HAS_TEACHING)
  add_executable(class_benchmark bench/class_benchmark.cpp)
  target_link_libraries(class_benchmark PRIVATE workbook_tools)
  add_dependencies(class_benchmark workbook-teach)
  workbook_put(class_benchmark "${PROJECT_BINARY_DIR}/bin")
endif()
workbook_put(bare_launch "${PROJECT_BINARY_DIR}/bin")
workbook_put(verdict_benchmark "${PROJECT_BINARY_DIR}/bin")
