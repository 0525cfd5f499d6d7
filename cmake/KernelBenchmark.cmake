# kernel_benchmark, and the modules that it loads: one for each work, each timed exercise's launch,
# the host code of each solution and rung, and each peer library that is installed. It needs none of
# the command's own libraries.

# Installing one of these makes the next build look again.
foreach(prefix IN LISTS CMAKE_PREFIX_PATH ITEMS /usr /usr/local)
  file(GLOB watched CONFIGURE_DEPENDS "${prefix}/include/benchmark/benchmark.h" "${prefix}/include/clblast.h"
       "${prefix}/include/${CMAKE_LIBRARY_ARCHITECTURE}/openblas_config.h"
       "${prefix}/include/opencv4/opencv2/imgproc.hpp")
endforeach()

find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR NOT CLI11_FOUND OR WORKBOOK_ONLY)
  message(STATUS "Left out: the kernel benchmark, which needs Google Benchmark and CLI11")
  return()
endif()

set(bench_source "${PROJECT_SOURCE_DIR}/tools/bench/kernels")
set(bench_works "${PROJECT_SOURCE_DIR}/tests/checks/works")
set(bench_parts "${WORKBOOK_PARTS_DIR}/bench")

file(GLOB sources CONFIGURE_DEPENDS "${bench_source}/*.cpp")
list(FILTER sources EXCLUDE REGEX "/entry.cpp$")
add_executable(kernel_benchmark ${sources})
set_target_properties(kernel_benchmark PROPERTIES UNITY_BUILD ON)
set_source_files_properties("${bench_source}/main.cpp" "${bench_source}/data.cpp"
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC)
  # It makes and compares up to a billion values.
  set_source_files_properties("${bench_source}/data.cpp" PROPERTIES COMPILE_OPTIONS -O1)
endif()
target_include_directories(kernel_benchmark PRIVATE "${PROJECT_SOURCE_DIR}/tools")
target_compile_definitions(kernel_benchmark PRIVATE WORKBOOK_COURSE="${PROJECT_SOURCE_DIR}"
  WORKBOOK_MODULES="${bench_parts}" WORKBOOK_MODULE_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}"
  ${WORKBOOK_SETUP_DEFINITIONS})
target_link_libraries(kernel_benchmark PRIVATE workbook_ocl workbook_verdict OpenCL::OpenCL fmt::fmt
                      nlohmann_json::nlohmann_json CLI11::CLI11 benchmark::benchmark)
workbook_put(kernel_benchmark "${PROJECT_BINARY_DIR}/bin")
install(TARGETS kernel_benchmark DESTINATION bin OPTIONAL)
install(DIRECTORY "${bench_parts}" DESTINATION "${WORKBOOK_PARTS}" USE_SOURCE_PERMISSIONS OPTIONAL)

# The modules share one precompiled opencl.hpp.
file(CONFIGURE OUTPUT bench_bindings.cpp CONTENT "#include <ocl/bindings.hpp>\n")
add_library(bench_bindings OBJECT "${PROJECT_BINARY_DIR}/bench_bindings.cpp")
set_target_properties(bench_bindings PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(bench_bindings PUBLIC "${PROJECT_SOURCE_DIR}/common" "${PROJECT_SOURCE_DIR}/tools")
target_compile_definitions(bench_bindings PUBLIC ${WORKBOOK_OPENCL_DEFINITIONS})
target_link_libraries(bench_bindings PUBLIC OpenCL::OpenCL)
target_precompile_headers(bench_bindings PRIVATE <ocl/bindings.hpp>)

function(workbook_bench_module name source)
  add_library(bench.${name} MODULE "${source}")
  set_target_properties(bench.${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name} DEFINE_SYMBOL "")
  if(NOT "WITHOUT_OPENCL" IN_LIST ARGN)
    target_link_libraries(bench.${name} PRIVATE bench_bindings)
    target_precompile_headers(bench.${name} REUSE_FROM bench_bindings)
  endif()
  workbook_put(bench.${name} "${bench_parts}")
  add_dependencies(kernel_benchmark bench.${name})
endfunction()

file(GLOB works CONFIGURE_DEPENDS "${bench_works}/*.cpp")
foreach(work IN LISTS works)
  cmake_path(GET work STEM name)
  workbook_bench_module(work-${name} "${work}" WITHOUT_OPENCL)
  target_include_directories(bench.work-${name} PRIVATE "${PROJECT_SOURCE_DIR}/common" "${PROJECT_SOURCE_DIR}/tools")
  # The right results take billions of operations.
  target_compile_options(bench.work-${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O3>)
endforeach()

# cmake/Exercises.cmake has listed the exercises that have an ID_bench.cpp.
get_property(folders GLOBAL PROPERTY WORKBOOK_TIMED_FOLDERS)
foreach(folder IN LISTS folders)
  string(REGEX MATCH "^([^/]+)/[0-9]+-(.+)$" matched "${folder}")
  set(id ${CMAKE_MATCH_2})
  set(task "${PROJECT_SOURCE_DIR}/chapters/${folder}")
  set(solution "${PROJECT_SOURCE_DIR}/solutions/${folder}")
  workbook_bench_module(${id}_bench "${PROJECT_SOURCE_DIR}/tests/checks/${CMAKE_MATCH_1}/${id}_bench.cpp")
  target_include_directories(bench.${id}_bench PRIVATE "${task}")
  file(GLOB host_code CONFIGURE_DEPENDS "${solution}/rungs/*.cpp" "${solution}/${id}.cpp")
  foreach(file IN LISTS host_code)
    cmake_path(GET file STEM name)
    workbook_bench_module(${id}.${name} "${bench_source}/entry.cpp")
    target_include_directories(bench.${id}.${name} PRIVATE "${task}")
    target_compile_definitions(bench.${id}.${name} PRIVATE WORKBOOK_HOST_CODE="${file}" WORKBOOK_FUNCTION=${id})
  endforeach()
endforeach()

function(workbook_peer name header)
  find_path(${name}_HEADERS ${header} PATH_SUFFIXES ${name} ${name}4)
  set(libraries "")
  foreach(library IN LISTS ARGN)
    find_library(${library}_LIBRARY ${library})
    list(APPEND libraries "${${library}_LIBRARY}")
  endforeach()
  if(NOT ${name}_HEADERS OR libraries MATCHES "-NOTFOUND")
    message(STATUS "Left out: ${name}, a peer of the kernel benchmark")
    return()
  endif()
  workbook_bench_module(${name} "${bench_works}/peers/${name}.cpp")
  target_include_directories(bench.${name} SYSTEM PRIVATE "${${name}_HEADERS}")
  target_link_libraries(bench.${name} PRIVATE ${libraries})
endfunction()
workbook_peer(clblast clblast.h clblast)
workbook_peer(openblas openblas_config.h openblas)
workbook_peer(opencv opencv2/imgproc.hpp opencv_imgproc opencv_core)
