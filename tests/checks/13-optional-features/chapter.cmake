# These examples call functions of OpenCL 3.0, which Apple's framework does not have.
if(NOT WORKBOOK_HAS_FRAMEWORK)
  add_library(library::OpenCL3 INTERFACE IMPORTED)
endif()
workbook_needs_library(library::OpenCL3 asking optional_kernels sharing_memory)
