# Finds OpenCL's headers and loader, and Oclgrind.

if(WORKBOOK_CONDA)
  set(WORKBOOK_ENVIRONMENT "${WORKBOOK_CONDA}/main")
  set(WORKBOOK_SETUP_DEFINITIONS WORKBOOK_FROM_CONDA)
  foreach(environment oclgrind main)
    list(PREPEND CMAKE_PREFIX_PATH "${WORKBOOK_CONDA}/${environment}/Library" "${WORKBOOK_CONDA}/${environment}")
  endforeach()
  # The system's libraries were built for another compiler and another loader.
  list(APPEND CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local /opt/homebrew /opt/local)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# Khronos's headers serve Apple's framework too. With them, chapter 13 builds, and asks the device.
if(WORKBOOK_APPLE_OPENCL)
  set(CMAKE_FIND_FRAMEWORK ONLY)
  find_library(OpenCL_LIBRARY OpenCL REQUIRED)
endif()
set(CMAKE_FIND_FRAMEWORK LAST)
find_package(OpenCL REQUIRED)

# A mirror of conda-forge may have only clhpp 2.0.16. That cannot make a cl::Buffer from the iterators of a
# const vector, which is what tasks hand to students, so our environment's copy gets the later releases' cast.
find_file(WORKBOOK_BINDINGS CL/opencl.hpp HINTS "${OpenCL_INCLUDE_DIR}")
cmake_path(IS_PREFIX WORKBOOK_CONDA "${WORKBOOK_BINDINGS}" NORMALIZE in_environment)
if(WORKBOOK_CONDA AND in_environment)
  file(READ "${WORKBOOK_BINDINGS}" header)
  string(REPLACE "static_cast<DataType*>(&*startIterator)" "const_cast<DataType*>(&*startIterator)" mended "${header}")
  if(NOT mended STREQUAL header)
    # The old file is a hard link into micromamba's cache, which other environments share.
    file(WRITE "${WORKBOOK_BINDINGS}.new" "${mended}")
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

find_path(OCLGRIND_INCLUDE_DIR oclgrind/Plugin.h)
find_library(OCLGRIND_LIBRARY oclgrind)
if(WIN32)
  find_file(OCLGRIND_ICD oclgrind-rt-icd.dll PATH_SUFFIXES bin lib)
else()
  find_library(OCLGRIND_ICD oclgrind-rt-icd PATH_SUFFIXES oclgrind)
endif()
# As Oclgrind is built, whose classes have no type information to link to.
set(WORKBOOK_PLUGIN_OPTIONS -fno-rtti)
if(MSVC)
  set(WORKBOOK_PLUGIN_OPTIONS /GR-)
endif()
# It is loaded as a driver, and Apple's framework takes none.
if(OCLGRIND_INCLUDE_DIR AND OCLGRIND_LIBRARY AND OCLGRIND_ICD AND NOT WORKBOOK_HAS_FRAMEWORK)
  set(WORKBOOK_HAS_OCLGRIND ON)
endif()
# It is optional, so a build of it that does not suit our plugin must not stop the rest.
if(WORKBOOK_HAS_OCLGRIND AND WORKBOOK_CONDA)
  file(CONFIGURE OUTPUT plugin_trial.cpp CONTENT "int main() {}\n")
  try_compile(WORKBOOK_HAS_OCLGRIND_THAT_FITS "${PROJECT_BINARY_DIR}/plugin_trial"
    SOURCES "${PROJECT_BINARY_DIR}/plugin_trial.cpp" "${PROJECT_SOURCE_DIR}/common/trace/kernel/plugin.cpp"
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/common;${OpenCL_INCLUDE_DIR};${OCLGRIND_INCLUDE_DIR}"
    COMPILE_DEFINITIONS ${WORKBOOK_PLUGIN_OPTIONS} -DNOMINMAX -w LINK_LIBRARIES "${OCLGRIND_LIBRARY}")
  set(WORKBOOK_HAS_OCLGRIND ${WORKBOOK_HAS_OCLGRIND_THAT_FITS})
endif()
if(NOT WORKBOOK_HAS_OCLGRIND)
  message(STATUS "Left out: the search for races, stray accesses and read budgets, which needs Oclgrind")
endif()
