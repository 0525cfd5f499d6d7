#include "check/check.hpp"

namespace workbook::check {
namespace {

class HelloKernel : public Check {
 protected:
  // Single characters are too short for poison, so the message starts as one that no text has.
  static constexpr cl_char kUnwritten = 127;

  static std::string random_text(int length) {
    const std::vector<char> letters = random_vector<char>(length, 'A', 'Z');
    return {letters.begin(), letters.end()};
  }

  // The characters around `place`, with a question mark for each that cannot be printed.
  static std::string shown(const std::vector<cl_char>& codes, int place) {
    constexpr int kReach = 20;
    const int end = std::min(place + kReach, static_cast<int>(codes.size()));
    std::string text = place > kReach ? "…" : "";
    for (int i = std::max(place - kReach, 0); i < end; ++i) {
      text += codes[i] >= ' ' && codes[i] != kUnwritten ? static_cast<char>(codes[i]) : '?';
    }
    return end < std::ssize(codes) ? text + "…" : text;
  }

  // Only the trace can tell who wrote what.
  static testing::AssertionResult each_writes_its_own(const Launched& run) {
    if (!run.trace) return testing::AssertionSuccess();
    for (const trace::Access& access : run.trace->accesses) {
      if (access.op == trace::Op::read || access.item == trace::Access::kWholeGroup) continue;
      if (run.trace->arrays[access.array].argument != run.position_of("message")) continue;
      const auto id = static_cast<std::int64_t>(run.trace->items[access.item].global[0]);
      if (access.address == id && access.size == 1) continue;
      return failure({.kind = Kind::task_not_done,
                      .message = fmt::format("{} writes a character other than message[{}]\n"
                                             "Each work-item writes only its own. The launch takes "
                                             "the place of the loop.",
                                             run.trace->who(access), id),
                      .file = run.file,
                      .line = access.line});
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult decodes(const std::string& text, int key, int group) {
    const int n = static_cast<int>(text.size());
    describe("n = {}, key {}", n, key);
    const std::vector<cl_char> expected(text.begin(), text.end());
    std::vector<cl_char> secret(n);
    for (int i = 0; i < n; ++i) secret[i] = static_cast<cl_char>(expected[i] - key);

    const cl::Kernel kernel = answer_kernel(
        "hello_kernel", "hello_kernel", "global const char* secret, global char* message, int key");
    const Launched run =
        launch(kernel, {{n}, {group}},
               {input("secret", secret), in_out("message", std::vector<cl_char>(n, kUnwritten)),
                value(key)});
    const std::vector<cl_char> message = run.result<cl_char>("message").values;

    const auto unwritten = std::find(message.begin(), message.end(), kUnwritten);
    if (unwritten != message.end()) {
      const auto i = static_cast<int>(unwritten - message.begin());
      const bool only_first =
          i == 1 && std::count(message.begin(), message.end(), kUnwritten) == n - 1;
      return that(false, Kind::wrong_value,
                  "nothing writes message[{}]\n    message   {}\n    expected  {}\n{}", i,
                  shown(message, i), shown(expected, i),
                  only_first ? "Only message[0] is written, as if every work-item had the index 0. "
                               "A work-item's own number is get_global_id(0). That argument picks "
                               "a dimension, and this launch has only dimension 0."
                             : "Each work-item has to store its character in the buffer.");
    }
    const auto texts = [&](Index at) {
      return fmt::format("secret    {}\nmessage   {}\nexpected  {}", shown(secret, at.x),
                         shown(message, at.x), shown(expected, at.x));
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) -> std::string {
      const int added = message[0] - secret[0];
      for (int i = 0; i < n; ++i) {
        if (message[i] - secret[i] != added) return "";
      }
      return fmt::format("Every character has moved by {}, but the key is {}.", added, key);
    };
    const auto uses = [](Index at) { return std::vector<Part>{{"secret", at}}; };
    if (auto right = same_values("message", message, expected, {texts, cause, uses}); !right)
      return right;
    return each_writes_its_own(run);
  }
};

TEST_F(HelloKernel, SaysHello) {
  EXPECT_TRUE(decodes("Hello", 1, 1));
  EXPECT_TRUE(decodes("Hello, world!", -1, 1));
}

TEST_F(HelloKernel, UsesAnyKey) {
  for (const int key : {3, -7, 0, 30}) EXPECT_TRUE(decodes(random_text(6), key, 1));
  // Only the sum has to fit in a char. The key need not, and either character may be negative.
  EXPECT_TRUE(decodes(random_text(6), 190, 1));
  EXPECT_TRUE(decodes("\x80\x9c\xb0", -200, 1));
  // A 0 in the secret, and one in the message.
  EXPECT_TRUE(decodes({'A', 'B', '\0', 'C', 'D', 'E'}, 'B', 1));
}

TEST_F(HelloKernel, DecodesAnyLength) {
  for (const int n : cases({1, 2, 263}, {70'001})) EXPECT_TRUE(decodes(random_text(n), 2, 1));
  for (const int group : {4, 15}) EXPECT_TRUE(decodes(random_text(60), 2, group));
  for (const int group : cases({}, {256})) EXPECT_TRUE(decodes(random_text(512), 2, group));
}

}  // namespace
}  // namespace workbook::check
