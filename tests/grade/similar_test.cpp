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

TEST(ComparedTokens, KeepMacrosAndKeywordsButNotStrings) {
  const Tokens tokens =
      tokens_of("#include <x>\n#define N 2\n/* \n */ int a = f(\"x\", R\"(y)\");");
  ASSERT_EQ(tokens.size(), 13U);
  std::string names;
  for (const Token& token : tokens) names += token.is_name ? std::to_string(token.line) : ".";
  EXPECT_EQ(names, "22..4.4......");
  EXPECT_EQ(tokens[8].text, tokens[10].text);
}

TEST(ComparedTokens, OfAnyTextLieOnItsLinesAndMoveWithIt) {
  std::mt19937 random(kDefaultSeed);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const Lines parts{"/*",
                    "*/",
                    "\"",
                    "'",
                    "\\",
                    "\n",
                    "\r",
                    "#define a",
                    "#include",
                    "R\"",
                    "x",
                    "(",
                    std::string(1, '\0'),
                    "\xFF",
                    "//",
                    "1.5f"};
  for (int i = 0; i < 300; ++i) {
    std::string noise;
    while (random() % 40 != 0) noise += parts[random() % parts.size()];
    const Tokens tokens = tokens_of(noise);
    const Tokens lower = tokens_of("// a comment\n" + noise);
    ASSERT_EQ(tokens.size(), lower.size()) << noise;
    for (std::size_t k = 0; k < tokens.size(); ++k) {
      ASSERT_LE(tokens[k].line, 1 + std::count(noise.begin(), noise.end(), '\n')) << noise;
      ASSERT_EQ(lower[k].line, tokens[k].line + 1) << noise;
      ASSERT_EQ(lower[k].text, tokens[k].text) << noise;
    }
  }
}

}  // namespace
}  // namespace workbook
