// The rules of docs/maintainer/architecture.md that the compiler cannot see.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "engine/installation.hpp"
#include "engine/source_text.hpp"
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

// Each may include only those before it.
const std::vector<std::string> kLayers = {"common/os",
                                          "common/text",
                                          "common/ocl",
                                          "common/verdict",
                                          "common/trace/kernel",
                                          "common/trace/model",
                                          "common/trace/rules",
                                          "common/trace/strict",
                                          "common/trace/play",
                                          "common/trace/recorder",
                                          "common/trace/intercept",
                                          "common/check",
                                          "common/layer",
                                          "tools/course",
                                          "tools/engine",
                                          "tools/cli",
                                          "tools/show",
                                          "tools/book",
                                          "tools/bench",
                                          "tools/sanitize",
                                          "tools/author",
                                          "tools/learn",
                                          "tools/quiz",
                                          "tools/setup",
                                          "tools/teach"};

std::ptrdiff_t layer_of(const std::string& include) {
  const auto layer = std::find_if(kLayers.begin(), kLayers.end(), [&](const std::string& folder) {
    return include.starts_with(folder.substr(folder.find('/') + 1));
  });
  return layer == kLayers.end() ? -1 : layer - kLayers.begin();
}

TEST(Architecture, AFolderIncludesOnlyThoseBeforeIt) {
  const fs::path root = find_installation().course;
  for (std::ptrdiff_t layer = 0; layer < std::ssize(kLayers); ++layer) {
    for (const fs::path& file : fs::recursive_directory_iterator(root / kLayers[layer])) {
      if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
      for (const Include& include : includes_in(read_file(file))) {
        if (!include.in_quotes) continue;
        EXPECT_LE(layer_of(include.name), layer) << to_text(file) << " includes " << include.name;
      }
    }
  }
}

TEST(Architecture, EveryRuleHasAnIdOfItsOwnAndATitle) {
  std::set<std::string_view> ids;
  for (const Rule& rule : all_rules()) {
    EXPECT_TRUE(ids.insert(rule.id).second) << rule.id;
    EXPECT_EQ(rule.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"), std::string::npos)
        << rule.id;
    EXPECT_FALSE(rule.title.empty()) << rule.id;
  }
}

}  // namespace
}  // namespace workbook
