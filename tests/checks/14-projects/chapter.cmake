# For a lesson's example, and for checks that run with no command. The command looks for itself.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE_LIBRARY opencv_core)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc)
if(OPENCV_INCLUDE_DIR AND OPENCV_CORE_LIBRARY AND OPENCV_IMGPROC_LIBRARY AND UNIX)
  add_library(library::OpenCV INTERFACE IMPORTED)
  target_include_directories(library::OpenCV INTERFACE "${OPENCV_INCLUDE_DIR}")
  target_link_libraries(library::OpenCV INTERFACE "${OPENCV_IMGPROC_LIBRARY}" "${OPENCV_CORE_LIBRARY}")
endif()
workbook_needs_library(library::OpenCV opencv_umat negative)

list(APPEND WORKBOOK_SUGGESTED_PACKAGES dataset-fashion-mnist libopencv-imgproc-dev)

# The program that trained the weights of cnn.
if(WORKBOOK_HAS_COMMAND)
  add_executable(train_cnn EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/cnn_training/main.cpp")
  target_link_libraries(train_cnn PRIVATE workbook_course)
  target_compile_options(train_cnn PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O3>)
  workbook_put(train_cnn "${PROJECT_BINARY_DIR}/bin")
endif()
