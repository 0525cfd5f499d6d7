# Each folder is a library, which may use only those that it names, and what they use.
function(workbook_tool_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "ALSO;USES;PRIVATE")
  foreach(part IN LISTS _ALSO)
    file(GLOB more CONFIGURE_DEPENDS ${folder}/${part}/*.cpp)
    list(APPEND sources ${more})
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/main.cpp$")
  add_library(workbook_${folder} STATIC ${sources})
  workbook_compile_by_folder(workbook_${folder})
  target_include_directories(workbook_${folder} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  list(TRANSFORM _USES PREPEND workbook_)
  target_link_libraries(workbook_${folder} PUBLIC ${_USES} PRIVATE ${_PRIVATE})
endfunction()
add_compile_definitions(WORKBOOK_VERSION="${PROJECT_VERSION}" ${WORKBOOK_SETUP_DEFINITIONS})

add_library(libuv INTERFACE)
target_include_directories(libuv SYSTEM INTERFACE "${LIBUV_INCLUDE_DIR}")
target_link_libraries(libuv INTERFACE "${LIBUV_LIBRARY}"
                      "$<$<BOOL:${WIN32}>:ws2_32;psapi;iphlpapi;userenv>")  # for a static libuv
add_library(cmark INTERFACE)
target_include_directories(cmark SYSTEM INTERFACE "${CMARK_INCLUDE_DIR}")
target_link_libraries(cmark INTERFACE "${CMARK_EXTENSIONS_LIBRARY}" "${CMARK_LIBRARY}")
set(json nlohmann_json::nlohmann_json)
set(toml tomlplusplus::tomlplusplus)

workbook_tool_library(course USES os verdict PRIVATE cmark ${toml} ZLIB::ZLIB)
workbook_tool_library(engine USES course PRIVATE libuv ${toml} ZLIB::ZLIB)
workbook_tool_library(cli USES engine)
workbook_tool_library(show USES cli PRIVATE workbook_picture ${json})
workbook_tool_library(book USES cli PRIVATE workbook_ocl ${json})
workbook_tool_library(bench USES cli PRIVATE ${json})
workbook_tool_library(author USES cli PRIVATE ${toml})
workbook_tool_library(learn ALSO loop USES show bench PRIVATE workbook_ocl libuv ${json} ZLIB::ZLIB)
workbook_tool_library(setup USES cli)

add_library(workbook_tools INTERFACE)
target_link_libraries(workbook_tools INTERFACE workbook_book workbook_author workbook_learn workbook_setup)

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
  workbook_tool_library(teach ALSO text assignment sheets store download judging students similarity gradebook results commands
    USES author bench show
    PRIVATE LibArchive::LibArchive OpenSSL::Crypto libuv ${toml} "${YAML_LIBRARY}" "${CSV_LIBRARY}"
            "${UTF8PROC_LIBRARY}" "${ZIP_LIBRARY}" ICU::i18n ICU::uc)
  target_include_directories(workbook_teach SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
  target_link_libraries(workbook_teach PUBLIC ${json})
  add_executable(workbook-teach teach/main.cpp)
  target_link_libraries(workbook-teach PRIVATE workbook_teach CLI11::CLI11)
  add_dependencies(workbook-teach workbook)
  workbook_put(workbook-teach "${PROJECT_BINARY_DIR}/bin")
endif()
