// The films of `workbook show`, for exercises with `animation = true`.
#include "chromium.hpp"
#include "command.hpp"

namespace workbook {
namespace {

using Film = Command;

TEST_F(Film, SlowAPassOpensOnAllItsFrames) {
  for (const auto& [id, frames] : {std::pair{"life", 151U}, std::pair{"nbody", 141U}}) {
    const Outcome outcome = workbook({"show", id, "--answers", "solutions"});
    ASSERT_EQ(outcome.code, 0) << outcome.output;
    const fs::path page = installed().cache / "pictures" / (id + std::string(".html"));
    const std::string html = read_file(page);
    const std::size_t start = html.find('{', html.find("<script id=\"data\""));
    const Json data = Json::parse(html.substr(start, html.find("</script>", start) - start));
    EXPECT_EQ(data.at("film").at("animation").at(0).at("frames").size(), frames) << id;
    EXPECT_LT(html.size(), 2'000'000U) << id;
    EXPECT_TRUE(contains(dom_of("file://" + to_text(page)), "<b>Your film</b>")) << id;
  }
}

}  // namespace
}  // namespace workbook
