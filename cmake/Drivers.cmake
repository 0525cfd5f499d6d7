# Finds OpenCL's headers and loader, and clang.

if(WORKBOOK_CONDA)
  set(WORKBOOK_ENVIRONMENT "${WORKBOOK_CONDA}/main")
  set(WORKBOOK_SETUP_DEFINITIONS WORKBOOK_FROM_CONDA)
  list(PREPEND CMAKE_PREFIX_PATH "${WORKBOOK_ENVIRONMENT}/Library" "${WORKBOOK_ENVIRONMENT}")
  # The system's libraries were built for another compiler and another loader.
  list(APPEND CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local /opt/homebrew /opt/local)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# Khronos's headers serve Apple's framework too. With them, code for OpenCL 3.0 builds, and asks the device.
if(WORKBOOK_APPLE_OPENCL)
  set(CMAKE_FIND_FRAMEWORK ONLY)
  find_library(OpenCL_LIBRARY OpenCL REQUIRED)
endif()
set(CMAKE_FIND_FRAMEWORK LAST)
find_package(OpenCL REQUIRED)

# conda-forge may have only clhpp 2.0.16, so our environment's copy gets three fixes of later releases.
find_file(WORKBOOK_BINDINGS CL/opencl.hpp HINTS "${OpenCL_INCLUDE_DIR}")
cmake_path(IS_PREFIX WORKBOOK_CONDA "${WORKBOOK_BINDINGS}" NORMALIZE in_environment)
if(WORKBOOK_CONDA AND in_environment)
  file(READ "${WORKBOOK_BINDINGS}" header)
  # It cannot make a cl::Buffer from the iterators of a const vector, which is what tasks give to students.
  string(REPLACE "static_cast<DataType*>(&*startIterator)" "const_cast<DataType*>(&*startIterator)" fixed "${header}")
  # On macOS it takes Apple's header of OpenCL 1.2, while all our other code takes Khronos's.
  string(REPLACE "#include <OpenCL/opencl.h>" "#include <CL/opencl.h>" fixed "${fixed}")
  # Its BuildError holds devices before Device is defined, which clang rejects in C++20. It moves below Device.
  string(FIND "${fixed}" "using BuildLogType =" begin)
  string(FIND "${fixed}" "/*! \\stuct ImageFormat" end)
  string(FIND "${fixed}" "CL_HPP_DEFINE_STATIC_MEMBER_ std::once_flag Device::default_initialized_" after_device)
  if(begin GREATER 0 AND end GREATER begin AND after_device GREATER end)
    math(EXPR length "${end} - ${begin}")
    string(SUBSTRING "${fixed}" ${begin} ${length} build_error)
    string(SUBSTRING "${fixed}" 0 ${after_device} head)
    string(SUBSTRING "${fixed}" ${after_device} -1 tail)
    string(REPLACE "${build_error}" "" head "${head}")
    set(fixed "${head}${build_error}${tail}")
  endif()
  if(NOT fixed STREQUAL header)
    # The old file is a hard link into micromamba's cache, which other environments share.
    file(WRITE "${WORKBOOK_BINDINGS}.new" "${fixed}")
    file(RENAME "${WORKBOOK_BINDINGS}.new" "${WORKBOOK_BINDINGS}")
  endif()
endif()

# What a program links to, and what a check loads as it runs.
set(WORKBOOK_LOADER_LINK "${OpenCL_LIBRARY}")
set(WORKBOOK_LOADER "${OpenCL_LIBRARY}")
if(OpenCL_LIBRARY MATCHES "\\.framework$")
  set(WORKBOOK_HAS_FRAMEWORK ON)
  set(WORKBOOK_LOADER_LINK -framework OpenCL)
  set(WORKBOOK_LOADER /System/Library/Frameworks/OpenCL.framework/OpenCL)
elseif(WIN32)
  cmake_path(REPLACE_FILENAME OpenCL_LIBRARY ../bin/OpenCL.dll OUTPUT_VARIABLE WORKBOOK_LOADER)
  cmake_path(NORMAL_PATH WORKBOOK_LOADER)
endif()

# The kernel tracer starts clang to parse a kernel. A cross build names it with -DWORKBOOK_CLANG.
set(oldest_clang 14)
function(workbook_find_clang)
  set(names clang)
  if(WORKBOOK_CONDA)
    set(places PATHS "${WORKBOOK_ENVIRONMENT}/Library/bin" "${WORKBOOK_ENVIRONMENT}/bin" NO_DEFAULT_PATH)
  endif()
  foreach(version RANGE 40 ${oldest_clang} -1)
    list(APPEND names clang-${version})
  endforeach()
  foreach(name IN LISTS names)
    unset(candidate)
    find_program(candidate ${name} ${places} NO_CACHE)
    if(candidate)
      execute_process(COMMAND "${candidate}" -dumpversion OUTPUT_VARIABLE version ERROR_QUIET)
      if(version VERSION_GREATER_EQUAL oldest_clang)
        set(WORKBOOK_CLANG "${candidate}" CACHE FILEPATH "The clang that parses kernels for the checks" FORCE)
        return()
      endif()
    endif()
  endforeach()
  message(FATAL_ERROR "The checks need clang ${oldest_clang} or later to read kernels, and none was found. "
                      "Install the package clang, or give its full path with -DWORKBOOK_CLANG=PATH.")
endfunction()
# An upgrade of the system may have removed the one that was found before.
if(NOT WORKBOOK_CLANG OR NOT (CMAKE_CROSSCOMPILING OR EXISTS "${WORKBOOK_CLANG}"))
  workbook_find_clang()
endif()
