# What the workbook needs on macOS, on Windows, and on a Linux where it cannot use apt. The launchers
# give it to micromamba.
channels:
  - conda-forge
dependencies:
  - cmake >=3.25
  - ninja
  - sel(linux): cxx-compiler
  - sel(linux): binutils
  - pocl-cpu >=7
  - clang-19  # It reads kernels for the checks, and shares its libraries with PoCL 7.1.
  - opencl-headers
  - clhpp
  - sel(linux): ocl-icd
  - sel(osx): khronos-opencl-icd-loader
  - sel(win): khronos-opencl-icd-loader
  - gtest
  - benchmark
  - fmt
  - nlohmann_json
  - cli11
  - tomlplusplus
  - libuv
  - cmark-gfm
  - libpng
  - zlib
  - sel(linux): libjpeg-turbo
  - sel(linux): libexif
