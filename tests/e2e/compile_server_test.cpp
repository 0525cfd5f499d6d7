#include "engine/compile_server.hpp"

#include "command.hpp"

namespace workbook {
namespace {

using ServedCompiling = Command;

std::size_t programs_in(const fs::path& cache) {
  return std::count_if(fs::recursive_directory_iterator(cache), {},
                       [](const fs::path& file) { return file.filename() == "program.bc"; });
}

TEST_F(ServedCompiling, FillsOnlyTheCacheOfWhoeverAsksAndOutlivesABadRequest) {
  const CompileServer server(installed(), run);
  const auto programs_after = [&](const char* cache, const std::string& request) {
    fs::create_directory(folder() / cache);
    os::ask_fork_server(server.socket(), to_text(folder() / cache), request, 60'000);
    return programs_in(folder() / cache);
  };
  const std::string no_options(1, '\0');
  EXPECT_EQ(programs_after("first", "no end of the options"), 0U);
  EXPECT_EQ(programs_after("first", no_options + "kernel void f(void) { no code }"), 0U);
  EXPECT_EQ(programs_after("second", no_options + "kernel void f(void) {}"), 1U);
  EXPECT_EQ(programs_in(folder() / "first"), 0U);
}

TEST_F(ServedCompiling, SlowAServerThatIsGoneOrNeverAnswersChangesNoVerdict) {
  const os::ServerSocket silent(folder() / "silent");
  for (const char* socket : {"gone", "silent"}) {
    set(setting::kCompileServer, to_text(folder() / socket));
    EXPECT_EQ(verdict_on("hello_kernel.cl", solution("hello_kernel.cl")).at("status"), "passed");
  }
}

}  // namespace
}  // namespace workbook
