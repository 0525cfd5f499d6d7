// The films of `workbook show`, for exercises with `animation = true`.
#include "command.hpp"
#include "page_driver.hpp"

namespace workbook {
namespace {

using Film = Command;

TEST_F(Film, SlowAPassOpensOnAFilmThatPlays) {
  for (const auto& [id, frames] : {std::pair{"life", 151U}, std::pair{"nbody", 141U}}) {
    const Outcome outcome = workbook({"show", id, "--answers", "solutions"});
    ASSERT_EQ(outcome.code, 0) << outcome.output;
    const fs::path page = installed().cache / "pictures" / (id + std::string(".html"));
    const std::string html = read_file(page);
    const std::size_t start = html.find('{', html.find("<script id=\"data\""));
    const Json data = Json::parse(html.substr(start, html.find("</script>", start) - start));
    EXPECT_EQ(data.at("film").at("animation").at(0).at("frames").size(), frames) << id;
    EXPECT_LT(html.size(), 2'000'000U) << id;

    const Json playing = report_on(html, {{"watchFilm", "4"}});
    EXPECT_EQ(playing.at("view"), "The film");
    EXPECT_EQ(playing.at("film_pictures"), 4) << playing.at("film");
    const int steps = data.at("film").at("animation").at(0).at("steps");
    const auto step_in = [](const Json& readout) {
      return std::stoi(readout.get<std::string>().substr(5));
    };
    EXPECT_EQ(step_in(playing.at("film").back()) - step_in(playing.at("film").front()), 3 * steps);
    EXPECT_EQ(report_on(html, {{"press", "Pause"}, {"watchFilm", "2"}}).at("film").size(), 1U);
  }
}

}  // namespace
}  // namespace workbook
