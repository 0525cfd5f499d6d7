#include "query_features.hpp"

#include "asking.hpp"
#include "check/check.hpp"

namespace workbook::check {
namespace {

class QueryFeatures : public Check {
 protected:
  static testing::AssertionResult finds(const std::string& list, const std::string& name,
                                        bool listed) {
    describe("looking for {} in \"{}\"", name, list);
    const cl::Device played = asking::play_alone({.extensions = list});
    show_input("CL_DEVICE_EXTENSIONS", list);
    show_input("name", name);
    const bool found = call([&] { return has_extension(played, name); });
    show_output("has_extension", found);
    const bool in_a_word = found && list.find(name) != std::string::npos;
    return that(
        found == listed, Kind::wrong_value, "has_extension returns {}, expected {}{}", found,
        listed,
        in_a_word ? "\nThat name is only a part of a longer one. Compare whole words." : "");
  }

  static std::string in_words(const Features& features) {
    std::string words;
    for (const auto& [has, name] : {std::pair{features.svm, "coarse-grained SVM"},
                                    {features.fine_grain_svm, "fine-grained SVM"},
                                    {features.pipes, "pipes"},
                                    {features.sub_groups, "sub-groups"}}) {
      if (has) words += (words.empty() ? "" : ", ") + std::string(name);
    }
    return words.empty() ? "none of the features" : words;
  }

  // Of the first field that is wrong, where the device shows it.
  static std::string likely_cause(const Features& found, const Features& real, bool extended) {
    if (found.svm != real.svm || found.fine_grain_svm != real.fine_grain_svm) {
      if (real.fine_grain_svm)
        return "\nThis device sets several bits of CL_DEVICE_SVM_CAPABILITIES. Test each with &.";
      return "";
    }
    if (found.pipes != real.pipes) {
      if (real.version >= 30) return "\nFrom 3.0 on they are optional: ask CL_DEVICE_PIPE_SUPPORT.";
      return real.pipes ? "\nEvery 2.x device has them, so there is nothing to ask." : "";
    }
    return extended && real.version == 20 ? "\nA 2.0 device offers them as an extension." : "";
  }

  // Plays a device that has just these features.
  static testing::AssertionResult reports(const Features& real,
                                          const std::string& extensions = "") {
    trace::PlayedDevice played{
        .version = fmt::format("OpenCL {}.{} Acme 4.5", real.version / 10, real.version % 10),
        .extensions = "cl_khr_byte_addressable_store " + extensions,
        .sub_groups = real.sub_groups,
        .pipes = real.pipes};
    if (real.svm) played.svm = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    if (real.fine_grain_svm) played.svm |= CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS;
    const std::string listing = extensions.empty() ? "" : ", which lists " + extensions;
    describe("a device of \"{}\" with {}{}", played.version, in_words(real), listing);
    show_input("CL_DEVICE_VERSION", played.version);
    show_input("CL_DEVICE_EXTENSIONS", played.extensions);

    const cl::Device asked = asking::play_alone(played);
    const Features found = call([&] { return query_features(asked); });
    if (auto clean = asking::no_call_failed(); !clean) return clean;
    show_output("version", found.version);
    if (found.version != real.version) {
      const bool of_language = found.version == (real.version / 10 == 2 ? 20 : 12);
      return that(false, Kind::wrong_value, "version is {}, expected {}{}", found.version,
                  real.version,
                  of_language ? "\nThat is the version of this device's OpenCL C. Its own is in "
                                "CL_DEVICE_VERSION, with a digit on each side of the point."
                              : "");
    }
    const std::string cause = likely_cause(found, real, !extensions.empty());
    for (const auto& [name, field] : {std::pair{"svm", &Features::svm},
                                      {"fine_grain_svm", &Features::fine_grain_svm},
                                      {"pipes", &Features::pipes},
                                      {"sub_groups", &Features::sub_groups}}) {
      show_output(name, found.*field);
      if (found.*field == real.*field) continue;
      return that(false, Kind::wrong_value, "{} is {}, expected {}{}", name, found.*field,
                  real.*field, cause);
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(QueryFeatures, FindsAnExtensionByItsWholeName) {
  const std::string list = "cl_khr_icd cl_khr_fp64   cl_khr_fp16";
  for (const char* name : {"cl_khr_fp64", "cl_khr_icd", "cl_khr_fp16"})
    ASSERT_TRUE(finds(list, name, true));
  ASSERT_TRUE(finds(list, "cl_khr_gl_sharing", false));
  ASSERT_TRUE(finds("", "cl_khr_fp64", false));
  ASSERT_TRUE(finds("cl_khr_fp64 ", "cl_khr_fp64", true));
  ASSERT_TRUE(finds("cl_khr_spirv_linkonce_odr", "cl_khr_spir", false));
  ASSERT_TRUE(finds("cl_khr_spirv_linkonce_odr cl_khr_spir", "cl_khr_spir", true));
  ASSERT_TRUE(finds("cl_khr_spir", "cl_khr_spirv_linkonce_odr", false));
  ASSERT_TRUE(finds("cl_khr_icd cl_khr_fp64 ", "fp64", false));
  std::string long_list;
  for (int i = 0; i < 300; ++i) long_list += fmt::format("cl_acme_feature_{} ", i);
  describe("looking for the last of 300 extensions");
  const cl::Device rich = asking::play_alone({.extensions = long_list});
  EXPECT_TRUE(same_value("has_extension",
                         call([&] { return has_extension(rich, "cl_acme_feature_299"); }), true));
}

TEST_F(QueryFeatures, AsksAnOldDeviceNothingNew) {
  EXPECT_TRUE(reports({.version = 12}));
}

TEST_F(QueryFeatures, KnowsWhatVersion2Promises) {
  ASSERT_TRUE(reports({.version = 20, .svm = true, .pipes = true}));
  ASSERT_TRUE(
      reports({.version = 20, .svm = true, .pipes = true, .sub_groups = true}, "cl_khr_subgroups"));
  ASSERT_TRUE(reports({.version = 20, .svm = true, .fine_grain_svm = true, .pipes = true}));
  for (const int version : {21, 22})
    ASSERT_TRUE(reports({.version = version, .svm = true, .pipes = true, .sub_groups = true}));
}

TEST_F(QueryFeatures, AsksVersion3ForEachFeature) {
  for (const bool sub_groups : {false, true}) {
    for (const bool pipes : {false, true}) {
      for (const int svm : {0, 1, 2})
        ASSERT_TRUE(reports({30, svm > 0, svm > 1, pipes, sub_groups}));
    }
  }
  ASSERT_TRUE(reports({.version = 31, .sub_groups = true}));
  ASSERT_TRUE(reports({31, true, true, true, true}, "cl_khr_subgroups"));
}

}  // namespace
}  // namespace workbook::check
