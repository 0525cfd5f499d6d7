# The command lines by which the engine builds an answer or an example, as this build would:
# `compile`, `compile_checks`, `link`, `module` and `example`. tools/engine/installation.hpp describes them.

separate_arguments(user_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
separate_arguments(link_flags NATIVE_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
list(REMOVE_ITEM user_flags -Werror /WX)
if(CMAKE_OSX_SYSROOT)
  list(APPEND user_flags -isysroot "${CMAKE_OSX_SYSROOT}")
endif()
list(TRANSFORM WORKBOOK_ANSWER_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)
set(compiler ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_CXX_COMPILER}" ${user_flags}
    ${CMAKE_CXX20_STANDARD_COMPILE_OPTION} ${WORKBOOK_ANSWER_WARNINGS} ${definitions} "-I{include}" "-I{task}")
foreach(folder IN LISTS OpenCL_INCLUDE_DIRS)
  if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES AND NOT folder MATCHES "\\.framework")
    list(APPEND compiler "$<IF:$<BOOL:${MSVC}>,/external:I,-isystem>" "${folder}")
  endif()
endforeach()

function(workbook_parts_of result)
  list(TRANSFORM ARGN REPLACE "(.+)" "{parts}/$<TARGET_FILE_NAME:\\1>")
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()
set(own_libraries workbook_main workbook_check workbook_trace workbook_ocl workbook_verdict workbook_text
    workbook_os)
# workbook_ocl calls the recorder's entry points, and the recorder calls workbook_ocl.
workbook_parts_of(check_libraries workbook_main workbook_check workbook_ocl ${own_libraries})
workbook_parts_of(module_libraries workbook_ocl workbook_os)
workbook_parts_of(example_libraries workbook_picture workbook_ocl workbook_os)
list(APPEND own_libraries workbook_picture)
if(WORKBOOK_GTEST_SOURCE)
  workbook_put(gtest "${WORKBOOK_PARTS_DIR}")
  list(APPEND own_libraries gtest)
  list(APPEND check_libraries "{parts}/$<TARGET_FILE_NAME:gtest>")
else()
  list(APPEND check_libraries "$<TARGET_LINKER_FILE:GTest::gtest>")
endif()

# What every program ends its command line with.
set(last "")
get_target_property(fmt_type fmt::fmt TYPE)
if(NOT fmt_type STREQUAL "INTERFACE_LIBRARY")
  set(last "$<TARGET_LINKER_FILE:fmt::fmt>")
  if(NOT WIN32)
    list(APPEND last "-Wl,-rpath,$<TARGET_FILE_DIR:fmt::fmt>")
  endif()
endif()
if(WIN32)
  set(resource "utf8$<IF:$<BOOL:${MSVC}>,.res,.o>")
  add_custom_target(workbook_resource COMMAND ${CMAKE_COMMAND} -E copy_if_different
                    $<TARGET_OBJECTS:workbook_utf8> "${WORKBOOK_PARTS_DIR}/${resource}" VERBATIM)
  add_dependencies(workbook_resource workbook_utf8)
  add_dependencies(workbook workbook_resource workbook_lines)
  list(APPEND last "{parts}/${resource}")
endif()

if(MSVC)
  list(APPEND compiler /nologo /MD /Z7 /external:W0 ${WORKBOOK_MSVC_OPTIONS})
  # A stray v[i] stops the program for certain. A missing return is an error already.
  set(compile_options /D_MSVC_STL_HARDENING=1 /DGTEST_LINKED_AS_SHARED_LIBRARY=1 /c "{source}" "/Fo{object}")
  set(module_options /O2 /LD)
  set(linker "${CMAKE_CXX_COMPILER}" /nologo)
  list(APPEND last "/Fe{program}" /link /DEBUG /INCREMENTAL:NO /MANIFEST:NO)
else()
  # -g1 gives findings their lines. A stray v[i] and a missing return stop the program for certain.
  set(compile_options -g1 -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG
      -fsanitize=return -fsanitize-undefined-trap-on-error -c "{source}" -o "{object}")
  set(module_options -O2 -fPIC -shared)
  set(linker "${CMAKE_CXX_COMPILER}" ${user_flags})
  # Linking is a good part of a verdict on host code, and gold is faster than the usual linker.
  if(WORKBOOK_HAS_GOLD)
    list(APPEND linker -fuse-ld=gold -Wl,--build-id=none)
  endif()
  list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl)
  list(APPEND last ${link_flags} ${dl} -pthread -o "{program}")
endif()

# A student's own main, left over from an experiment, must not take the place of the checks'.
set(compile ${compiler} -Dmain=answers_main ${compile_options})
set(compile_checks ${compiler} -UCL_TARGET_OPENCL_VERSION -DCL_TARGET_OPENCL_VERSION=300
    -DCL_USE_DEPRECATED_OPENCL_1_2_APIS= ${compile_options})
set(link ${linker} "{object}" "{checks}" ${check_libraries} ${last})
# These two call the real loader, and not the recorder.
set(module ${compiler} -Dmain=answers_main ${module_options} "{source}" ${module_libraries}
    ${WORKBOOK_LOADER_LINK} ${last})
set(example ${compiler} "-DEXAMPLES_FOLDER=\"{escaped_task}\"" "{source}" ${example_libraries}
    "$<TARGET_LINKER_FILE:PNG::PNG>" "$<TARGET_LINKER_FILE:ZLIB::ZLIB>" ${WORKBOOK_LOADER_LINK} ${last})
