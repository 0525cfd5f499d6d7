#include "engine/helper_calls.hpp"

#include <gtest/gtest.h>

namespace workbook {
namespace {

// The helper is line 2, and line 3 calls it.
int line_marked(const Finding& finding, const std::string& helper) {
  return line_to_edit(finding, {2, 3},
                      "using After = std::vector<cl::Event>;\n" + helper + "\nvoid g() { f(); }");
}

TEST(LineToEdit, IsTheCallOfAHelperThatPassesItsEventsOn) {
  for (const char* helper :
       {"auto f = [&](int k, const std::vector<cl::Event>& a) -> void { q.enqueueTask(k, &a); };",
        "void f(After a = {}) { if (x) { q.enqueueTask(k, &a); } }",
        "void f(cl_event e) { After a{e}; q.enqueueTask(k, &a); }"})
    EXPECT_EQ(line_marked({.kind = Kind::missing_dependency}, helper), 3) << helper;
}

TEST(LineToEdit, IsInsideAHelperThatChoosesItsEventsItself) {
  for (const char* helper : {"void f(const After& a) { q.enqueueTask(k, nullptr); }",
                             "void f(cl::Event* done) { q.enqueueTask(k, nullptr, done); }",
                             "void f(const After& a) { After b{a[0]}; q.enqueueTask(k, &b); }",
                             "auto f = [&](int k) { q.enqueueTask(k, &a); };", "} q.enqueueTask("})
    EXPECT_EQ(line_marked({.kind = Kind::missing_dependency}, helper), 2) << helper;
}

TEST(LineToEdit, DependsOnWhatTheFindingIsAbout) {
  const char* helper = "template <class... T> void f(const T&... a) { (k.setArg(i++, a), ...); }";
  EXPECT_EQ(line_marked({.kind = Kind::wrong_argument, .fields = {{"parameter", "int n"}}}, helper),
            3);
  EXPECT_EQ(line_marked({.kind = Kind::missing_dependency}, helper), 2);
  EXPECT_EQ(line_marked({.kind = Kind::leak}, helper), 2);
}

}  // namespace
}  // namespace workbook
