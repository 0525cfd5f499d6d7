# What the workbook needs on macOS, on Windows, and on a Linux where it cannot use apt. The launchers
# give it to micromamba. Oclgrind needs an older LLVM than PoCL, so it gets an environment of its own.
channels:
  - conda-forge
dependencies:
  - cmake >=3.25
  - ninja
  - sel(linux): cxx-compiler
  - sel(linux): binutils
  - pocl-cpu >=7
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
  - libpng
  - zlib
  - sel(linux): libjpeg-turbo
  - sel(linux): libexif
