# `cpack` makes a .tar.gz, and on Debian and Ubuntu a .deb.

set(CPACK_PACKAGE_NAME opencl-workbook)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checked exercises in parallel programming with OpenCL")
set(CPACK_PACKAGE_CONTACT "The OpenCL Workbook's contributors" CACHE STRING "The packages' maintainer")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_GENERATOR TGZ)

if(EXISTS /etc/debian_version AND NOT WORKBOOK_CONDA AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
  # Answers are compiled on the student's machine, so it needs all that the launcher would install.
  file(READ "${PROJECT_SOURCE_DIR}/cmake/packages.sh" script)
  string(REGEX MATCH "student_packages=\\(([^)]*)" matched "${script}")
  string(REGEX MATCHALL "[^ \r\n]+" packages "${CMAKE_MATCH_1}")
  # The installed workbook starts the same clang as this build, so it needs that file's package.
  file(REAL_PATH "${WORKBOOK_CLANG}" real_clang)
  execute_process(COMMAND dpkg-query --search "${WORKBOOK_CLANG}" "${real_clang}" OUTPUT_VARIABLE owners ERROR_QUIET)
  string(REGEX MATCH "^[a-z0-9.+-]+" clang_package "${owners}")
  list(APPEND packages ${clang_package})
  list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, doxygen, doxygen-awesome-css, graphviz, gdb")
  list(APPEND WORKBOOK_SUGGESTED_PACKAGES oclgrind)  # A chapter.cmake may have added others.
  list(JOIN WORKBOOK_SUGGESTED_PACKAGES ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SECTION education)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
endif()
include(CPack)
