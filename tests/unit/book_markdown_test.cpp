#include <gtest/gtest.h>

#include <algorithm>

#include "book/markdown.hpp"
#include "random_text.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::string rewritten(std::string_view markdown) {
  return for_doxygen(parse_markdown(markdown), "page", [](std::string_view target) {
    return target == "secret" ? std::string() : "to-" + std::string(target);
  });
}

TEST(BookMarkdown, EscapesWhatDoxygenWouldActOn) {
  EXPECT_EQ(rewritten("*a* @b --c <T> \\\\endhtmlonly\n"),
            raw_html("<p><em>a</em> &#64;b --c &#60;T&#62; &#92;endhtmlonly</p>"));
  EXPECT_EQ(rewritten("**`a_b * c`**\n"), raw_html("<p><b><code>a_b &#42; c</code></b></p>"));
}

TEST(BookMarkdown, GivesLinksAndPicturesTheirAddresses) {
  EXPECT_EQ(rewritten("[a `b`](c) [d](secret)\n"),
            raw_html("<p><a href=\"to-c\">a <code>b</code></a> d</p>"));
  for (const char* picture : {"![two\nlines](p)\n", "<img src=\"p\" alt=\"two lines\">\n"})
    EXPECT_TRUE(contains(rewritten(picture), R"(src="to-p" alt="two lines")")) << picture;
}

TEST(BookMarkdown, LabelsHeadingsAsGitHubDoes) {
  EXPECT_EQ(heading_slug("The C++ bindings"), "the-c-bindings");
  EXPECT_EQ(rewritten("## A `b`\n## A b\n"), "\n## A b {#page_a_b}\n\n\n## A b {#page_a_b_1}\n\n");
}

TEST(BookMarkdown, KeepsAMakefilesTabsAndVariables) {
  EXPECT_TRUE(
      contains(rewritten("```make\n# a\n\t$(B)\n```\n"), "># a&#10;&#9;&#36;(B)&#10;</pre>"));
}

TEST(BookMarkdown, FoldsAHintWithOrWithoutEmptyLines) {
  for (const char* hint : {"<details><summary>Hint</summary>\n\n*a*\n\n</details>\n",
                           "<details>\n<summary>Hint</summary>*a*</details><!-- b -->\n"})
    EXPECT_EQ(rewritten(hint),
              raw_html("<details><summary>Hint</summary><p><em>a</em></p></details>"));
}

TEST(BookMarkdown, LosesNoWordAndLetsNoCommandThrough) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string text = random.of({"Z", " ", "\n", "\n\n", "\r\n", "`", "\\", "[", "]", "![",
                                        "(x)", "**", "<", ">", "|", "--", "\"", "@x", "\xFF"},
                                       20);
    if (contains(text, "```")) continue;
    const std::string done = rewritten(text);
    EXPECT_EQ(std::count(done.begin(), done.end(), 'Z'), std::count(text.begin(), text.end(), 'Z'))
        << text;
    for (std::size_t at = 0; at < done.size(); at += done[at] == '\\' ? 2 : 1) {
      EXPECT_NE(done[at], '@') << text;
    }
  }
}

TEST(BookMarkdown, LeavesCodeAsItIs) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string code =
        random.of({"a", " ", "\n", "\n\n", "`b` ", "## ", "[c](d)", "<details>", "\\"}) + "\n";
    EXPECT_EQ(rewritten("```c\n" + code + "```\n"), "\\code{.cpp}\n" + code + "\\endcode\n");
  }
}

}  // namespace
}  // namespace workbook
