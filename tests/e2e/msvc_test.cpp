// Two properties of Microsoft's compiler and library, imitated on Linux.
#include "installed.hpp"

namespace workbook {
namespace {

using Msvc = Installed;

TEST_F(Msvc, ABrokenCompilerThatPrintsTheFileNameIsNotTheStudentsFault) {
  const fs::path settings = prefix() / "lib/opencl-workbook/installation.toml";
  std::string text = read_file(settings);
  const std::string key = "\ncompile = [";
  text.insert(text.find(key) + key.size(),
              R"('/bin/sh', '-c', 'printf "launch_add.cpp\r\nc1xx: fatal error C1034: no include )"
              R"(path set\r\n"; exit 2', )");
  write_file(settings, text);
  const Outcome outcome = start({"check", "launch_add", "--answers", "solutions"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "the C++ compiler does not work"));
}

// An answer that first reads `bytes` into 4096 bytes, which are laid out as Microsoft's vector does.
std::string reading_into_padded_block(int bytes) {
  const std::string first_line = "const size_t bytes";
  const std::string read = "const size_t wanted = " + std::to_string(bytes) + R"(;
    const auto block = reinterpret_cast<std::uintptr_t>(operator new(4096 + 39));
    auto* elements = reinterpret_cast<std::uintptr_t*>((block + 39) / 32 * 32);
    elements[-1] = block;
    cl_mem large = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8192,
                                  std::vector<char>(8192).data(), nullptr);
    clEnqueueReadBuffer(queue, large, CL_TRUE, 0, wanted, elements, 0, nullptr, nullptr);
    clReleaseMemObject(large);)";
  return "#include <cstdint>\n" + solution("launch_add.cpp", first_line, read + first_line);
}

using MsvcPadding = Command;

TEST_F(MsvcPadding, IsNoPartOfAVector) {
  expect_finding("launch_add.cpp", reading_into_padded_block(4097), "out_of_bounds",
                 "4097 bytes into the host's array, which has only 4096");
  const Json verdict = verdict_on("launch_add.cpp", reading_into_padded_block(4096));
  EXPECT_EQ(verdict.at("status"), "passed") << verdict;
}

}  // namespace
}  // namespace workbook
