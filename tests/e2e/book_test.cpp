// `workbook book`: the site as files, and as a browser shows it.
#include <algorithm>
#include <cctype>

#include "chromium.hpp"
#include "command.hpp"
#include "ocl/error_reference.hpp"
#include "os/os.hpp"

namespace workbook {
namespace {

// std::regex would take a minute over the whole site.
std::vector<std::string> all_between(const std::string& text, const std::string& before,
                                     const std::string& after) {
  std::vector<std::string> found;
  for (std::size_t at = text.find(before); at != std::string::npos; at = text.find(before, at)) {
    at += before.size();
    found.push_back(text.substr(at, text.find(after, at) - at));
  }
  return found;
}

// Only the letters and digits, without tags and entities, so that markup makes no difference.
std::string letters_of(std::string_view text, bool html) {
  std::string letters;
  char awaited = 0;
  for (const char c : text) {
    if (awaited != 0) {
      if (c == awaited) awaited = 0;
    } else if (html && (c == '<' || c == '&')) {
      awaited = c == '<' ? '>' : ';';
    } else if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      letters += c;
    }
  }
  return letters;
}

// "chapters-06-pooling.html" for "06-pooling".
std::string page_of(std::string folder) {
  std::replace(folder.begin(), folder.end(), '/', '-');
  return "chapters-" + folder + ".html";
}

class Book : public Command {
 protected:
  // Tests run side by side, so each reads a copy that no other replaces.
  void SetUp() override {
    built = workbook({"book"});
    ASSERT_EQ(built.code, 0) << built.output;
    const os::FileLock lock(installed().cache / "book.lock");
    fs::copy(installed().cache / "book", folder(), fs::copy_options::recursive);
    for (const fs::directory_entry& file : fs::directory_iterator(folder())) {
      site[to_text(file.path().filename())] = read_file(file);
    }
  }

  [[nodiscard]] std::string shown(const std::string& address) const {
    return dom_of("file://" + to_text(folder()) + "/" + address);
  }

  [[nodiscard]] bool leads_somewhere(const std::string& from, const std::string& link) const {
    const std::size_t hash = std::min(link.find('#'), link.size());
    const auto target = site.find(hash == 0 ? from : link.substr(0, hash));
    if (target == site.end()) return false;
    const std::string anchor = link.substr(std::min(hash + 1, link.size()));
    return anchor.empty() || contains(target->second, "id=\"" + anchor + "\"");
  }

  Outcome built;
  std::map<std::string, std::string> site;
};

TEST_F(Book, BuildsWithoutAWarningAndSaysWhereItIs) {
  EXPECT_EQ(built.output, "Open this in a browser:\n" +
                              to_text(fs::canonical(installed().cache / "book/index.html")) + "\n");
}

TEST_F(Book, SlowHasNoDeadLinkOrAnchor) {
  int links = 0;
  for (const auto& [name, text] : site) {
    std::vector<std::string> targets;
    if (name.ends_with(".html")) {
      targets = all_between(text, " href=\"", "\"");
      for (const std::string& source : all_between(text, " src=\"", "\"")) {
        EXPECT_FALSE(contains(source, "://")) << name << " needs the network for " << source;
        targets.push_back(source);
      }
    } else if (name.ends_with(".js") && name != "search-data.js") {
      // The entries of the navigation tree.
      targets = all_between(text, "\", \"", "\"");
      std::erase_if(targets, [](const std::string& target) { return !contains(target, ".html"); });
    }
    for (const std::string& target : targets) {
      if (contains(target, ":")) continue;
      EXPECT_TRUE(leads_somewhere(name, target)) << name << " links to " << target;
      ++links;
    }
  }
  EXPECT_GT(links, 1000);
}

TEST_F(Book, SlowLeadsThroughEveryLessonAndTaskInOrder) {
  std::vector<std::string> expected;
  for (const Exercise& exercise : the_course().exercises) {
    if (std::count(expected.begin(), expected.end(), page_of(exercise.chapter)) == 0) {
      expected.push_back(page_of(exercise.chapter));
    }
    expected.push_back(page_of(exercise.folder));
  }
  std::vector<std::string> followed{expected.front()};
  while (followed.size() <= expected.size()) {
    const std::string& page = site.at(followed.back());
    const std::size_t end = page.find(R"(" class="next")");
    if (end == std::string::npos) break;
    const std::size_t start = page.rfind('"', end - 1) + 1;
    followed.push_back(page.substr(start, end - start));
  }
  EXPECT_EQ(followed, expected);

  // The tree, opened at the first task, has all lessons and the first one's tasks.
  std::vector<std::string> listed = all_between(shown(expected[1]), "<a class=\"", "\"");
  std::erase_if(listed, [&](const std::string& page) {
    return std::count(expected.begin(), expected.end(), page) == 0;
  });
  std::erase_if(expected, [&](const std::string& page) {
    return std::count(listed.begin(), listed.end(), page) == 0;
  });
  EXPECT_EQ(listed, expected);
  EXPECT_TRUE(listed.size() > 2 && listed.back() == page_of(the_course().exercises.back().chapter));
}

TEST_F(Book, LosesNoLineOfALessonATaskOrTheDocs) {
  std::map<std::string, fs::path> sources{{"index.html", the_course().root / "README.md"}};
  for (const Exercise& exercise : the_course().exercises) {
    for (const std::string& part : {exercise.chapter, exercise.folder})
      sources[page_of(part)] = the_course().root / "chapters" / part / "README.md";
  }
  for (const char* reader : {"student", "instructor", "maintainer"}) {
    const std::string group = fmt::format("docs-{}.html", reader);
    EXPECT_TRUE(has(site.at("navtreedata.js"), group));
    for (const fs::directory_entry& file :
         fs::directory_iterator(the_course().root / "docs" / reader)) {
      const std::string page = fmt::format("docs-{}-{}.html", reader, to_text(file.path().stem()));
      EXPECT_TRUE(has(site.at(group), page));
      sources[page] = file;
    }
  }
  for (const auto& [page, source] : sources) {
    const std::string letters = letters_of(site.at(page), true);
    const std::string markdown = read_file(source);
    bool in_picture = false;
    for (const std::string_view line : lines_of(markdown)) {
      // These hold words that a page does not show, such as addresses.
      in_picture = !line.empty() && (in_picture || contains(line, "!["));
      if (in_picture || contains(line, "](") || contains(line, "```") || contains(line, "<"))
        continue;
      const std::string_view unnumbered =
          line.substr(std::min(line.find_first_not_of(" 0123456789"), line.size()));
      EXPECT_TRUE(contains(letters, letters_of(unnumbered, false))) << source << ": " << line;
    }
  }
}

TEST_F(Book, SlowFoldsEveryHint) {
  for (const Exercise& exercise : the_course().exercises) {
    const std::vector<std::string> folded =
        all_between(site.at(page_of(exercise.folder)), "<details><summary>Hint ", "</details>");
    ASSERT_EQ(folded.size(), 3U) << exercise.id;
    for (const std::string& hint : folded) EXPECT_GT(letters_of(hint, true).size(), 20U) << hint;
  }
}

TEST_F(Book, SlowShowsEachSkeletonAndNoSolution) {
  std::string letters;
  for (const auto& [name, text] : site) {
    EXPECT_FALSE(contains(name, "solution")) << name;
    if (name.ends_with(".html")) letters += letters_of(text, true);
  }
  for (const Exercise& exercise : the_course().exercises) {
    const Files solution = exercise.solution();
    for (const auto& [name, text] : exercise.skeleton()) {
      const std::string skeleton = letters_of(text, false);
      const std::string solved = letters_of(solution.at(name), false);
      EXPECT_TRUE(contains(letters, skeleton)) << name;
      EXPECT_TRUE(solved == skeleton || !contains(letters, solved)) << name;
    }
  }
}

TEST_F(Book, SlowHasTheErrorsAndTheHeaders) {
  const std::string errors = letters_of(site.at("docs-errors.html"), true);
  for (const ocl::KnownError& error : ocl::known_errors()) {
    for (const std::string_view part : {error.name, error.meaning, error.cause})
      EXPECT_TRUE(contains(errors, letters_of(part, false))) << part;
  }
  EXPECT_TRUE(has(site.at("namespaceocl.html"), "choose_device"));
}

TEST_F(Book, SlowSearchFindsALessonsWordsButNotAHints) {
  const auto results = [&](const std::string& query) {
    const auto list = all_between(shown("search.html?q=" + query), "class=\"results\">", "</ul>");
    return all_between(list.at(0), "href=\"", "\"");
  };
  const std::vector<std::string> found = results("Cooperative+loading");
  EXPECT_EQ(std::count(found.begin(), found.end(),
                       "chapters-06-pooling.html#chapters-06-pooling_loading_together"),
            1);
  for (const std::string& link : found) EXPECT_TRUE(leads_somewhere("", link)) << link;

  const std::string task = "chapters-06-pooling-01-max_pool.html";
  ASSERT_TRUE(has(all_between(site.at(task), "Hint 3", "</details>").at(0), "fmax"));
  const std::vector<std::string> with_fmax = results("fmax");
  EXPECT_FALSE(with_fmax.empty());
  for (const std::string& link : with_fmax) EXPECT_FALSE(link.starts_with(task)) << link;
}

TEST_F(Book, SlowHasAStartFindsAnErrorAndSuitsANarrowWindow) {
  EXPECT_TRUE(has(site.at("index.html"),
                  "Start here: <a href=\"" + page_of(the_course().exercises.front().chapter)));
  const auto results = all_between(shown("search.html?q=error+-52"), "class=\"results\">", "</a>");
  EXPECT_TRUE(has(results.at(0), "CL_INVALID_KERNEL_ARGS (-52)"));

  // The headless window is some 800 pixels wide.
  const std::string lesson = page_of("06-pooling");
  write_file(folder() / lesson, site.at(lesson) + "<script>" +
                                    read_file(the_course().root / "tests/e2e/book_driver.js") +
                                    "</script>");
  const Json facts = Json::parse(
      all_between(shown(lesson + "#chapters-06-pooling_loading_together"), "<title>", "<").at(0));
  EXPECT_EQ(facts.at("windowScrolls"), true);
  EXPECT_EQ(facts.at("boxScrolls"), false);
  EXPECT_EQ(facts.at("place"), 2000);
  EXPECT_GT(facts.at("textShare"), 0.85);
  EXPECT_GT(facts.at("figureShare"), 1);
  EXPECT_EQ(facts.at("overflows"), false);
}

using BookWithoutItsTools = Command;

TEST_F(BookWithoutItsTools, NamesThePackageToInstall) {
  set("WORKBOOK_THEME_DIR", to_text(folder()));
  const Outcome no_theme = workbook({"book"});
  EXPECT_EQ(no_theme.code, 2);
  EXPECT_TRUE(has(no_theme.output, "sudo apt-get install doxygen-awesome-css\n"));

  set("PATH", to_text(folder()));
  const Outcome no_doxygen = workbook({"book"});
  EXPECT_EQ(no_doxygen.code, 2);
  EXPECT_TRUE(has(no_doxygen.output, "sudo apt-get install doxygen\n"));
}

}  // namespace
}  // namespace workbook
