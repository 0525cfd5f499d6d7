#include "verdict/build_log.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/source_lines.hpp"
#include "random_text.hpp"

namespace workbook {
namespace {

void expect_error(const char* log, int line, const char* message) {
  const Finding finding = first_build_error(log, "a.cpp");
  EXPECT_EQ(finding.line, line) << log;
  EXPECT_EQ(finding.message, message) << log;
}

TEST(BuildLog, ReadsEachCompilersForm) {
  expect_error("a.cpp: In function 'f':\na.cpp:3:5: error: expected ';'\na.cpp:9:1: error: more", 3,
               "expected ';'");
  expect_error("error: a.cpp:2:8 <Spelling=/x/t.cl:1:16>: unknown type", 2, "unknown type");
  expect_error("C:\\x\\a.cpp(12): error C2143: syntax error: missing ';'\r\n", 12,
               "syntax error: missing ';'");
  expect_error("a.cpp:1:10: fatal error: b.h: No such file", 1, "b.h: No such file");
}

TEST(BuildLog, ReadsMsvcAndAppleClangInFull) {
  expect_error(
      "a.cpp\r\nC:\\Program Files (x86)\\vector(845): error C2679: binary '=': no operator "
      "found\r\n"
      "a.cpp(7): note: see reference to function template instantiation\r\n",
      7, "binary '=': no operator found");
  expect_error("a.cpp\r\na.cpp(2,10): fatal error C1083: Cannot open include file: 'b.h'\r\n", 2,
               "Cannot open include file: 'b.h'");
  expect_error(
      "In file included from a.cpp:1:\n/Library/SDKs/vector:9:3: error: no viable '='\n"
      "a.cpp:6:5: note: in instantiation of member function requested here\n",
      6, "no viable '='");
  EXPECT_EQ(first_warning("a.cpp(4): warning C4101: 'x': unreferenced\r\n", "a.cpp"),
            "the compiler warns about a.cpp:4: 'x': unreferenced");
}

TEST(BuildLog, NamesTheFunctionThatEachLinkerMisses) {
  for (const char* log :
       {"check.o: in function `x':\nc.cpp:(.text+0x1): undefined reference to `add(int)'",
        "c.o:c.cpp:function x: error: undefined reference to 'add[abi:cxx11](int)'",
        "ld.lld: error: undefined symbol: add(int)\n>>> referenced by c.cpp",
        "Undefined symbols for architecture arm64:\n  \"add(int)\", referenced from:\n  x in c.o",
        ("c.obj : error LNK2019: unresolved external symbol \"class std::vector<int> __cdecl "
         "add(int)\" (?add@@YAHH@Z) referenced in function \"void __cdecl x(void)\"\r\n")})
    EXPECT_EQ(undefined_function(log, "ours::"), "add") << log;
  EXPECT_EQ(undefined_function("undefined reference to `ours::add(int)'", "ours::"), "");
}

TEST(SourceLines, AreReadFromAddr2lineAndFromAtos) {
  EXPECT_EQ(lines_named_in("0x01\nvector:9\na.cpp:12 (discriminator 1)\na.cpp:40\n0x02\n??:0\n"
                           "0x03\r\naa.cpp:5\r\n",
                           "a.cpp"),
            (std::vector{12, 0, 0}));
  EXPECT_EQ(
      lines_named_in("add(int) (in check) (a.cpp:12)\n0x7ff8\nmain (in check) + 36\n", "a.cpp"),
      (std::vector{12, 0, 0}));
}

TEST(SourceLines, GiveOneLineForEachAddressWhateverElseIsPrinted) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string noise = random.of({"a.cpp", ":", "7", "(", ")", "\n", "?", " "});
    EXPECT_EQ(lines_named_in("0x1\n" + noise + "\n0x2\na.cpp:3\n", "a.cpp").at(1), 3) << noise;
  }
}

TEST(BuildLog, PlacesAnErrorInAHeaderOnTheLineThatLedThere) {
  expect_error("a.cpp:7:3:   required from here\n/x/b.hpp:90:1: error: no match", 7, "no match");
  expect_error("/x/b.hpp:90:1: error: no match\na.cpp:7:3: note: requested here", 7, "no match");
}

TEST(BuildLog, DoesNotTakeAnotherFileOrAWarningForThePlace) {
  expect_error("a.cpp:2:1: warning: unused\n/x/data.cpp:5:1: error: bad", 0, "bad");
  EXPECT_EQ(first_warning("b.hpp:1:1: warning: x\na.cpp:2:1: warning: unused", "a.cpp"),
            "the compiler warns about a.cpp:2: unused");
}

TEST(BuildLog, AlwaysSaysSomethingAndFindsAnErrorAfterAnyWarnings) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string noise =
        random.of({"a.cpp", ":", "(", "99999999999", "-1", "error", ": ", "\n", "\xFF", " from "});
    const Finding finding = first_build_error(noise, "a.cpp");
    EXPECT_FALSE(finding.message.empty()) << noise;
    EXPECT_GE(finding.line, 0) << noise;

    const int line = 1 + static_cast<int>(random.below(500));
    const std::string warnings =
        random.of({"a.cpp:4:1: warning: w\n", "  4 | code\n", "In file included from a.cpp:1:\n"});
    EXPECT_EQ(
        first_build_error(fmt::format("{}a.cpp:{}:1: error: e\n{}", warnings, line, noise), "a.cpp")
            .line,
        line);
  }
}

}  // namespace
}  // namespace workbook
