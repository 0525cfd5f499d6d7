#include "engine/watched_variables.hpp"

#include <gtest/gtest.h>

#include "text/text.hpp"

namespace workbook {
namespace {

// The names of the watched variables, each followed by a space.
std::string watched_in(const std::string& code) {
  const std::string text =
      with_watched_variables("#include <a>\nint x = CL_FALSE;\n" + code, "a.cpp").value_or("");
  const std::string mark = "(void)workbook_watch_";
  std::string names;
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
    at += mark.size();
    names += text.substr(at, text.find(';', at) - at) + " ";
  }
  return names;
}

TEST(WatchedVariables, AreLocalArraysAndWhatIsPointedTo) {
  EXPECT_EQ(watched_in("void f() { { float a[2] = {1, 2}, b[3]; } int n = 1'000, m; g(&n); }"),
            "a b n ");
  EXPECT_EQ(watched_in("void f() { for (;;) { std::array<int, 2> a{}; g(a.data()); } }"), "a ");
  EXPECT_EQ(watched_in("auto f() -> int { auto g = [&] { int a[2]{}; }; if (x) {} int b[2]; }"),
            "a b ");
}

TEST(WatchedVariables, AreAlsoCopiesInParametersAndLoops) {
  EXPECT_EQ(watched_in("void f(int a, int& b, int c) { for (auto v : w) { g(&a, &b, &v); } }"),
            "a v ");
}

TEST(WatchedVariables, AreNothingThatOutlivesTheBlock) {
  for (const char* code :
       {"float a[2];", "struct S { float a[2]; };", "void f() { struct S { float a[2]; }; }",
        "void f() { static float a[2]; }", "void f() { auto& a = b; g(&a); }",
        "void f() { a[2] = 1; n::b[1] = 2; return a[0]; }",
        "void f() { if (x) g(); else a[0] = 1; }",
        "void f() { g(R\"x( { float a[2]; } )x\"); /* int b[2]; */ }"})
    EXPECT_EQ(watched_in(code), "") << code;
}

TEST(WatchedVariables, LeaveTheLinesTheirNumbers) {
  const std::string text =
      with_watched_variables("// one\n#include <a>\nvoid f() {\n  bool a[1] = {false};\n}\n",
                             "a.cpp")
          .value_or("");
  EXPECT_TRUE(text.starts_with("// one\n#include <a>\n"));
  EXPECT_EQ(lines_of(text.substr(text.find("#line 3 \"a.cpp\"\n"))).size(), 4U);
}

}  // namespace
}  // namespace workbook
