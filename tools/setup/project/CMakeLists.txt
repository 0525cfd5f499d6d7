cmake_minimum_required(VERSION 3.22)
project(app LANGUAGES CXX)

find_package(OpenCL REQUIRED)

add_executable(app main.cpp)
target_compile_features(app PRIVATE cxx_std_20)
target_link_libraries(app PRIVATE OpenCL::OpenCL)
target_compile_definitions(app PRIVATE
  CL_HPP_ENABLE_EXCEPTIONS CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120
  CL_HPP_CL_1_2_DEFAULT_BUILD KERNEL_FILE="${PROJECT_SOURCE_DIR}/kernels.cl")
