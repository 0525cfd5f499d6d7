// No command destroys a file of the student's.
#include "installed.hpp"

namespace workbook {
namespace {

using OwnFiles = Installed;

TEST_F(OwnFiles, ResetDoesNotWriteThroughALink) {
  write_file(folder() / "mine.cl", "my answer");
  for (const char* target : {"mine.cl", "absent.cl"}) {
    fs::remove(own("max_pool.cl"));
    fs::create_symlink(folder() / target, own("max_pool.cl"));
    EXPECT_EQ(start({"reset", "max_pool"}).code, 0);
    EXPECT_EQ(read_file(own("max_pool.cl")),
              the_course().find("max_pool")->skeleton().at("max_pool.cl"));
  }
  EXPECT_EQ(read_file(folder() / "mine.cl"), "my answer");
  EXPECT_EQ(read_file(own("max_pool.cl").concat(".backup-1")), "my answer");
  EXPECT_FALSE(fs::exists(folder() / "absent.cl"));
}

TEST_F(OwnFiles, PackReplacesOnlyItsOwnZip) {
  write_file(own("max_pool.cl"), " ");
  write_file(folder() / "thesis.txt", "my thesis");
  write_file(folder() / "text.zip", "my thesis");
  ASSERT_TRUE(run({.command = {installed().cmake, "-E", "tar", "cf", "thesis.zip", "--format=zip",
                               "thesis.txt"},
                   .folder = folder()})
                  .succeeded());
  for (const char* name : {"text.zip", "thesis.zip"}) {
    const std::string before = read_file(folder() / name);
    const Outcome outcome = start({"pack", "max_pool", "--out", name});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has(outcome.output, "has not made it"));
    EXPECT_EQ(read_file(folder() / name), before);
  }
  for (int time = 0; time < 2; ++time) EXPECT_EQ(start({"pack", "max_pool"}).code, 0);
}

}  // namespace
}  // namespace workbook
