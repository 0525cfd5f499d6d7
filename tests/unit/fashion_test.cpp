// The readers of Fashion-MNIST's files and of the weights, on seeded good and damaged bytes.
#include <gtest/gtest.h>
#include <zlib.h>

#include <limits>

#include "../checks/14-projects/cnn_fashion/package.hpp"
#include "../checks/14-projects/cnn_fashion/sample.hpp"
#include "../checks/14-projects/cnn_fashion/weights.hpp"
#include "engine/process.hpp"
#include "random_text.hpp"

namespace workbook::fashion {
namespace {

// What the reader says is wrong, or "". Any other exception fails the test.
template <typename Read>
std::string complaint(const Read& read) {
  try {
    read();
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

class FashionFiles : public testing::Test {
 protected:
  std::string any_bytes(std::size_t count, std::size_t limit = 256) {
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_.below(limit));
    return bytes;
  }

  Pictures any_set() {
    const std::size_t count = 1 + random_.below(4);
    return {any_bytes(count * kPixels), any_bytes(count, kClasses.size())};
  }

  // Every finite float may occur.
  Arrays any_weights() {
    Arrays arrays;
    for (const std::size_t length : kLengths) {
      for (float& weight : arrays.emplace_back(length)) {
        do {
          weight = std::bit_cast<float>(WordReader(any_bytes(4), "").word());
        } while (!std::isfinite(weight));
      }
    }
    return arrays;
  }

  // Cut short, made longer, or with one byte changed, which is often one of the header's.
  std::string damaged(std::string bytes) {
    const std::size_t reach = random_.below(2) == 0 ? 20 : bytes.size();
    const std::size_t at = random_.below(std::min(reach, bytes.size()));
    switch (random_.below(4)) {
      case 0:
        return bytes.substr(0, at);
      case 1:
        return bytes + any_bytes(1 + random_.below(9));
      default:
        bytes[at] = static_cast<char>(bytes[at] ^ (1 + random_.below(255)));
        return bytes;
    }
  }

  std::string gzipped(const std::string& bytes) {
    const fs::path path = folder() / "packed";
    gzFile file = gzopen(to_text(path).c_str(), "wb1");
    EXPECT_EQ(gzwrite(file, bytes.data(), bytes.size()), static_cast<int>(bytes.size()));
    EXPECT_EQ(gzclose(file), Z_OK);
    return read_file(path);
  }

  static Pictures parsed(const std::string& pictures, const std::string& labels) {
    return parse_pictures({pictures, "P"}, {labels, "L"});
  }

  [[nodiscard]] const fs::path& folder() const { return folder_.path(); }

  RandomText random_;

 private:
  ScratchFolder folder_;
};

TEST_F(FashionFiles, PicturesAreReadAsTheFormatHasThem) {
  using std::string_literals::operator""s;
  const std::string pictures = "\0\0\x08\x03\0\0\0\x02\0\0\0\x1c\0\0\0\x1c"s +
                               std::string(kPixels, '\x33') + std::string(kPixels, '\xff');
  const Pictures set = parsed(pictures, "\0\0\x08\x01\0\0\0\x02\x09\x00"s);
  ASSERT_EQ(set.count(), 2U);
  EXPECT_STREQ(kClasses.at(set.label(0)), "ankle boot");
  EXPECT_STREQ(kClasses.at(set.label(1)), "T-shirt");
  EXPECT_EQ(set.values().front(), 0.2F);
  EXPECT_EQ(set.values().back(), 1.0F);
}

TEST_F(FashionFiles, ASetComesBackWholeAndInParts) {
  for (int round = 0; round < 200; ++round) {
    const Pictures set = any_set();
    const std::size_t most = 1 + random_.below(5);
    Pictures joined;
    for (std::size_t first = 0; first < set.count(); first += most) {
      write_sample(folder(), set.part(first, most));
      const Pictures part = read_sample(folder());
      joined = {joined.pixels + part.pixels, joined.labels + part.labels};
    }
    ASSERT_EQ(joined.pixels, set.pixels) << round;
    ASSERT_EQ(joined.labels, set.labels) << round;
  }
}

TEST_F(FashionFiles, DamagedPicturesAreRefusedByNameOrReadAsTheyAre) {
  int refused = 0;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const Pictures set = any_set();
    std::string pictures = set.pictures_file();
    std::string labels = set.labels_file();
    std::string& victim = random_.below(2) == 0 ? pictures : labels;
    victim = damaged(victim);
    Pictures read;
    const std::string fault = complaint([&] { read = parsed(pictures, labels); });
    if (!fault.empty()) {
      ASSERT_TRUE(fault.starts_with("P ") || fault.starts_with("L ")) << fault;
      ++refused;
      continue;
    }
    ASSERT_EQ(read.pictures_file(), pictures) << round;
    ASSERT_EQ(read.labels_file(), labels) << round;
    ASSERT_EQ(read.pixels.size(), read.count() * kPixels) << round;
    for (const unsigned char label : read.labels) ASSERT_LT(label, kClasses.size()) << round;
  }
  EXPECT_GT(refused, RandomText::kRounds / 2);
  EXPECT_LT(refused, RandomText::kRounds);
}

TEST_F(FashionFiles, AHeaderCannotClaimMorePicturesThanThereAre) {
  const Pictures set = any_set();
  const auto boasting = [](std::string file) { return file.replace(4, 4, "\xff\xff\xff\xff"); };
  EXPECT_EQ(complaint([&] { parsed(boasting(set.pictures_file()), boasting(set.labels_file())); }),
            "P ends too early");
  EXPECT_EQ(complaint([&] { parsed(Pictures{}.pictures_file(), Pictures{}.labels_file()); }),
            "P has no pictures");
}

TEST_F(FashionFiles, WeightsComeBackBitForBit) {
  for (int round = 0; round < 5; ++round) {
    const Arrays arrays = any_weights();
    const std::string file = weights_file(arrays);
    const Arrays read = parse_weights({file, "W"});
    EXPECT_EQ(read, arrays);
    EXPECT_EQ(weights_file(read), file);
  }
}

TEST_F(FashionFiles, DamagedWeightsAreRefusedByNameOrReadAsTheyAre) {
  constexpr int kRounds = 200;
  const std::string whole = weights_file(any_weights());
  int refused = 0;
  for (int round = 0; round < kRounds; ++round) {
    const std::string file = damaged(whole);
    Arrays read;
    const std::string fault = complaint([&] { read = parse_weights({file, "W"}); });
    ASSERT_TRUE(fault.empty() ? weights_file(read) == file : fault.starts_with("W ")) << round;
    refused += fault.empty() ? 0 : 1;
  }
  EXPECT_GT(refused, kRounds / 2);
  EXPECT_LT(refused, kRounds);
}

TEST_F(FashionFiles, WeightsMustBeNumbersOfThisNetwork) {
  const auto fault_of = [](const Arrays& arrays) {
    return complaint([&] { parse_weights({weights_file(arrays), "W"}); });
  };
  using Limits = std::numeric_limits<float>;
  const Arrays good = any_weights();
  for (std::size_t which = 0; which < good.size(); ++which) {
    Arrays arrays = good;
    arrays[which][random_.below(arrays[which].size())] =
        which % 2 == 0 ? Limits::quiet_NaN() : -Limits::infinity();
    EXPECT_EQ(fault_of(arrays), "W has a weight that is not a number");
    arrays[which].push_back(1);
    EXPECT_EQ(fault_of(arrays), "W is for another network");
  }
}

TEST_F(FashionFiles, ADamagedGzipFileNeverGivesOtherBytes) {
  for (int round = 0; round < 200; ++round) {
    const std::string bytes = any_bytes(1 + random_.below(200'000), 1 + random_.below(256));
    const std::string packed = gzipped(bytes);
    write_file(folder() / "file.gz", packed);
    ASSERT_EQ(read_unpacked(folder(), "file"), bytes) << round;

    write_file(folder() / "file.gz", damaged(packed));
    std::string read;
    const std::string fault = complaint([&] { read = read_unpacked(folder(), "file"); });
    ASSERT_TRUE(fault.empty() ? read == bytes : fault.starts_with(to_text(folder() / "file.gz")))
        << round;
  }
}

TEST_F(FashionFiles, AFileMayBeUnpackedAlreadyButNotAbsentOrEndless) {
  const auto fault = [&] { return complaint([&] { read_unpacked(folder(), "file"); }); };
  EXPECT_EQ(fault(), "there is no file " + to_text(folder() / "file.gz"));
  write_file(folder() / "file", "plain");
  EXPECT_EQ(read_unpacked(folder(), "file"), "plain");
  write_file(folder() / "file.gz", gzipped(std::string(65 << 20, '\0')));
  EXPECT_EQ(fault(), to_text(folder() / "file.gz") + " unpacks to more than 64 MiB");
}

}  // namespace
}  // namespace workbook::fashion
