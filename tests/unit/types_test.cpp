#include "trace/kernel/rewrite/types.hpp"

#include <gtest/gtest.h>

#include "random_text.hpp"
#include "trace/kernel/rewrite/syntax_tree.hpp"

namespace workbook::trace {
namespace {

TEST(ClTypes, AreReadAsClangPrintsThem) {
  TypeNames names;
  names.add_typedef("Row", "float[4]");
  names.add_typedef("Body", "struct Body");
  names.name_unnamed("7:3", "Bits");
  for (const auto& [printed, written] : std::vector<std::pair<const char*, const char*>>{
           {"const __private unsigned int", "uint"},
           {"float __private __attribute__((ext_vector_type(4)))", "float4"},
           {"const __global float *restrict __private", "__typeof__(const __global float*)"},
           {"__local float (*__private)[4]", "__typeof__(__local __typeof__(float[4])*)"},
           {"__local Row[2]", "__typeof__(__typeof__(float[4])[2])"},
           {"volatile __global _Atomic(unsigned int) *",
            "__typeof__(volatile __global atomic_uint*)"},
           {"__private union (unnamed union at <stdin>:7:3)", "Bits"},
           {"__private Body", "Body"},
           {"__private __read_only image2d_t", "__read_only image2d_t"}})
    EXPECT_EQ(names.parse(printed).name(), written);
}

TEST(ClTypes, AreReadOrRejectedWhateverTheText) {
  RandomText random;
  int read = 0;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string text =
        "float " + random.of({"*", "(", ")", "[4]", "[", "const ", "__global ", "(*)", "_Atomic(",
                              "__attribute__((ext_vector_type(2)))", "(unnamed at a:1:2)"},
                             5);
    try {
      const ClType type = TypeNames().parse(text);
      EXPECT_EQ(type.is(ClType::Form::pointer) || type.is(ClType::Form::array),
                text.find_first_of("*[") != std::string::npos)
          << text;
      ++read;
    } catch (const Untraceable& obstacle) {
      EXPECT_NE(std::string_view(obstacle.what()).find("type"), std::string_view::npos) << text;
    }
  }
  EXPECT_GT(read, RandomText::kRounds / 10);
}

}  // namespace
}  // namespace workbook::trace
