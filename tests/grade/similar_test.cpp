// Copying.
#include <random>
#include <regex>

#include "stored_verdicts.hpp"
#include "teach/similarity/tokens.hpp"

namespace workbook {
namespace {

// Another right answer to max_pool.
constexpr const char* kPoolWithLoops = R"(
kernel void max_pool(global const float* in, global float* out, int width, int height) {
  int column = get_global_id(0) * 2, row = get_global_id(1) * 2;
  if (column + 1 < width && row + 1 < height) {
    float best = -INFINITY;
    for (int down = 0; down < 2; down++)
      for (int right = 0; right < 2; right++)
        if (in[(row + down) * width + column + right] > best) best = in[(row + down) * width + column + right];
    out[row / 2 * (width / 2) + column / 2] = best;
  }
}
)";

// With other names, another layout, a comment, and no `const`.
std::string disguised(std::string text, const std::string& mark) {
  text = std::regex_replace(
      text, std::regex(R"(\b(in|out|width|x|y|top|bottom|corner|best|row|column|down|right)\b)"),
      "$1_" + mark);
  text = std::regex_replace(text, std::regex(R"(const | (?=[=+*]))"), "");
  return "// <b>all my own work</b>\n" + std::regex_replace(text, std::regex(", "), ",\n");
}

class Copying : public Stored {
 protected:
  void hand_in_as(const std::string& student, const std::string& answer) const {
    store(answer, verdict_with(5));
    hand_in({{student + "/max_pool.cl", answer}});
  }

  [[nodiscard]] Json similar() const { return Json::parse(result("results.json")).at("similar"); }

  [[nodiscard]] std::set<std::string> pairs() const {
    graded();
    std::set<std::string> all;
    for (const Json& pair : similar()) all.insert(join(pair.at("students"), " "));
    return all;
  }
};

TEST_F(Copying, RenamedCopiesOfOursAndOfEachOtherAreShownAndChangeNoGrade) {
  hand_in_as("ada", disguised(solution("max_pool.cl"), "a"));
  hand_in_as("bob", kPoolWithLoops);
  hand_in_as("cy", disguised(kPoolWithLoops, "c"));
  for (const char* idle : {"dan", "eve"})
    hand_in({{idle + std::string("/max_pool.cl"), exercise().skeleton().at("max_pool.cl")}});
  EXPECT_EQ(pairs(), (std::set<std::string>{"ada (our solution)", "bob cy"}));
  EXPECT_EQ(totals(), (Lines{"ada 10", "bob 10", "cy 10", "dan 0", "eve 0"}));
  for (const Json& pair : similar()) {
    EXPECT_EQ(pair.at("exercise"), "max_pool");
    EXPECT_GT(pair.at("share"), 0.9);
    EXPECT_TRUE(has(result("index.html"), pair.at("page")));
  }
  const std::string page = result("similar/max_pool/bob--cy.html");
  EXPECT_TRUE(has(page, "<mark><i>▶ 5</i>    float best = -INFINITY;"));
  EXPECT_TRUE(has(page, "<span><i>1</i>// &lt;b&gt;all my own work"));
  EXPECT_FALSE(contains(result("feedback/bob.html"), "similar"));

  hand_in_as("cy", "right");
  EXPECT_EQ(pairs(), std::set<std::string>{"ada (our solution)"});
  EXPECT_FALSE(fs::exists(folder() / "out/similar/max_pool/bob--cy.html"));
}

TEST_F(Copying, WhatMostOfTheClassSharesIsLeftOut) {
  for (const std::string student : {"a", "b", "c"})
    hand_in_as(student, disguised(kPoolWithLoops, student));
  EXPECT_EQ(pairs(), (std::set<std::string>{"a b", "a c", "b c"}));
  for (const std::string student : {"d", "e"})
    hand_in_as(student, disguised(kPoolWithLoops, student));
  for (const std::string student : {"y", "z"})
    hand_in_as(student, disguised(solution("max_pool.cl"), student));
  EXPECT_EQ(pairs(), (std::set<std::string>{"y (our solution)", "y z", "z (our solution)"}));
}

TEST_F(Copying, WithoutItsToolTheGradesAreWrittenAndItSaysSo) {
  hand_in_as("ada", solution("max_pool.cl"));
  fs::create_directory(folder() / "few");
  for (const fs::path& program : fs::directory_iterator("/usr/bin")) {
    if (program.filename() != "sim_c++")
      fs::create_symlink(program, folder() / "few" / program.filename());
  }
  set("PATH", to_text(folder() / "few"));
  Store(folder() / "out")
      .keep_verdict(
          key_for({"max_pool", {{"max_pool.cl", sha256(solution("max_pool.cl"))}}},
                  fingerprints_of(installed(), {&exercise()}).at("max_pool"), {.sandboxed = false}),
          verdict_with(5));
  EXPECT_TRUE(
      has(graded({"--no-sandbox"}), "Nothing was checked for copying: sim_c++ is not installed"));
  EXPECT_EQ(totals(), Lines{"ada 10"});
  EXPECT_TRUE(similar().is_null());
}

TEST(SimTokens, OneFileCannotChangeTheTokensOfTheNext) {
  std::mt19937 random(kDefaultSeed);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const Lines parts{
      "/*",        "*/",       "\"",   "'", "\\",      "\n",         "\r",
      "#define a", "#include", " -> ", "x", "File 1:", "line # = 9", std::string(1, '\0'),
      "\xFF",      "//",       "1.5f"};
  Lines texts;
  for (int i = 0; i < 100; ++i) {
    std::string& noise = texts.emplace_back();
    while (random() % 40 != 0) noise += parts[random() % parts.size()];
    texts.emplace_back("\nint a = 2;");
  }
  const std::vector<Tokens> tokens = tokens_of(texts, Sandbox(installed(), {}, true));
  for (std::size_t i = 1; i < texts.size(); i += 2) {
    ASSERT_EQ(tokens[i].size(), 4U) << texts[i - 1];
    EXPECT_TRUE(tokens[i][1].is_name && !tokens[i][3].is_name && tokens[i][3].line == 2);
  }
}

}  // namespace
}  // namespace workbook
