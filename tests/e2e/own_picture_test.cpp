// `workbook show --picture`, on pictures that the tests paint.
#include <turbojpeg.h>

#include <random>

#include "chromium.hpp"
#include "installed.hpp"
#include "show/photograph.hpp"

namespace workbook {
namespace {

using namespace std::string_literals;

// 64×32: red and green above blue and white.
std::string quarters_jpeg(int flags = 0) {
  std::vector<unsigned char> pixels;
  for (int i = 0; i < 64 * 32; ++i) {
    const int quarter = i % 64 / 32 + i / 64 / 16 * 2;
    for (int channel = 0; channel < 3; ++channel)
      pixels.push_back(quarter == channel || quarter == 3 ? 245 : 10);
  }
  const std::unique_ptr<void, int (*)(tjhandle)> writer(tjInitCompress(), tjDestroy);
  auto size = tjBufSize(64, 32, TJSAMP_444);
  std::string file(size, '\0');
  auto* bytes = reinterpret_cast<unsigned char*>(file.data());
  if (tjCompress2(writer.get(), pixels.data(), 64, 0, 32, TJPF_RGB, &bytes, &size, TJSAMP_444, 95,
                  flags | TJFLAG_NOREALLOC) != 0)
    throw std::runtime_error(tjGetErrorStr2(writer.get()));
  return file.substr(0, size);
}

// With the Exif segment in which a camera says how it was held.
std::string held_as(int orientation) {
  return quarters_jpeg().insert(2, "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08"s +
                                       "\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                                       static_cast<char>(orientation) + "\0\0\0\0\0\0"s);
}

// Only its header says so.
std::string jpeg_claiming(int width, int height) {
  std::string file = quarters_jpeg();
  const std::string size{static_cast<char>(height >> 8), static_cast<char>(height),
                         static_cast<char>(width >> 8), static_cast<char>(width)};
  return file.replace(file.find("\xff\xc0") + 5, 4, size);
}

// The initials of the corners' colours, row by row.
std::string corners_of(const ocl::ColourPicture& picture) {
  std::string corners;
  for (const int y : {0, picture.height - 1}) {
    for (const int x : {0, picture.width - 1}) {
      const unsigned char* pixel = &picture.pixels[3 * (y * picture.width + x)];
      corners += "KRG?B??W"[pixel[0] / 128 + pixel[1] / 128 * 2 + pixel[2] / 128 * 4];
    }
  }
  return corners;
}

class PictureFile : public Command {
 protected:
  [[nodiscard]] ocl::ColourPicture read(const std::string& bytes) const {
    write_file(folder() / "picture", bytes);
    return photograph_for(Engine(installed()), *the_course().find("sobel"),
                          to_text(folder() / "picture"))
        .picture;
  }

  [[nodiscard]] std::string quarters_png() const {
    ocl::write_colour_png(to_text(folder() / "made.png"), read(quarters_jpeg()));
    return read_file(folder() / "made.png");
  }

  [[nodiscard]] std::string refusal(const std::string& id, const std::string& file) const {
    const Outcome outcome = workbook({"show", id, "--picture", file});
    EXPECT_EQ(outcome.code, 2) << outcome.output;
    EXPECT_EQ(lines_of(outcome.output).size(), 1U) << outcome.output;
    return outcome.output;
  }
};

TEST_F(PictureFile, KeepsItsColoursAndIsTurnedUpright) {
  EXPECT_EQ(corners_of(read(quarters_jpeg())), "RGBW");
  EXPECT_EQ(corners_of(read(quarters_png())), "RGBW");
  int orientation = 0;
  for (const char* corners : {"RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB"}) {
    const ocl::ColourPicture picture = read(held_as(++orientation));
    EXPECT_EQ(corners_of(picture), corners) << orientation;
    EXPECT_EQ(picture.width, orientation > 4 ? 32 : 64) << orientation;
  }
}

TEST_F(PictureFile, MayBeProgressiveOrHaveACamerasPadding) {
  EXPECT_EQ(corners_of(read(quarters_jpeg(TJFLAG_PROGRESSIVE))), "RGBW");
  std::string padded = quarters_jpeg();
  EXPECT_EQ(corners_of(read(padded.insert(padded.size() - 2, 32, '\0'))), "RGBW");
}

TEST_F(PictureFile, ADamagedOneIsReadWholeOrRefusedByName) {
  std::mt19937 random(7);
  int refused = 0;
  for (const std::string& sound : {held_as(6), quarters_png()}) {
    for (int round = 0; round < 10; ++round) {
      std::string bytes = sound;
      for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
      try {
        const ocl::ColourPicture picture = read(bytes);
        EXPECT_EQ(std::ssize(picture.pixels), 3 * picture.width * picture.height);
      } catch (const std::runtime_error& error) {
        EXPECT_TRUE(has(error.what(), to_text(folder() / "picture")));
        ++refused;
      }
    }
  }
  EXPECT_GE(refused, 10);
}

TEST_F(PictureFile, OnlyAJpegBringsItsPackages) {
  write_file(folder() / "a b.png", quarters_jpeg());
  write_file(folder() / "c.jpg", quarters_png());
  const auto packages = [&](const std::string& words) {
    return run({.command = {"bash", "-euc",
                            "source \"$0\"; echo ${student_packages[*]}; packages_for " + words,
                            to_text(installed().course / "cmake/packages.sh")},
                .folder = folder()})
        .output;
  };
  for (const char* words : {"show sobel --picture 'a b.png'", "show '--picture=a b.png'", "test"})
    EXPECT_TRUE(has(packages(words), "libturbojpeg0-dev libexif-dev")) << words;
  for (const char* words : {"show", "show --picture", "show --picture c.jpg", "show --picture ."})
    EXPECT_EQ(packages(words), packages("check")) << words;
  EXPECT_FALSE(contains(packages("check"), "jpeg"));
}

TEST_F(PictureFile, OneThatCannotBeReadIsRefusedWithItsNameAndTheCause) {
  const std::string jpeg = quarters_jpeg();
  const std::string png = quarters_png();
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "is empty"},
           {"\0\0\0\x18"s + "ftypheic", "neither a PNG nor a JPEG"},
           {jpeg.substr(0, jpeg.size() - 20), "Premature end"},
           {jpeg.substr(0, 30), "this JPEG"},
           {png.substr(0, png.size() / 2), "damaged or cut short"},
           {jpeg_claiming(20'000, 15'000), "20000×15000 pixels are too many"}}) {
    write_file(folder() / to_path("假期 1.jpg"), bytes);
    const std::string message = refusal("sobel", "假期 1.jpg");
    EXPECT_TRUE(has(message, "假期 1.jpg"));
    EXPECT_TRUE(has(message, cause));
  }
  fs::resize_file(folder() / "made.png", (1 << 30) + 1);
  EXPECT_TRUE(has(refusal("sobel", "made.png"), "larger than 1 GiB"));
  EXPECT_TRUE(has(refusal("sobel", "absent.png"), "there is no file absent.png"));
  EXPECT_TRUE(has(refusal("sobel", "."), "is not a file"));
  EXPECT_TRUE(has(refusal("vector_add", "made.png"), "takes no picture. These do: "));
}

TEST_F(PictureFile, OneThatTheDeviceCannotHoldIsRefusedFromItsHeader) {
  write_file(folder() / "large.jpg", jpeg_claiming(8160, 6120));
  const std::string message = refusal("opencv_umat", "large.jpg");
  EXPECT_TRUE(has(message, "8160×6120 pixels are too many for the device's memory"));
  EXPECT_TRUE(has(message, "143 MiB"));
  EXPECT_TRUE(has(message, "44 million pixels"));
}

class OwnPicture : public Installed {
 protected:
  // The page of our solution, as Chromium builds it, without its scripts.
  [[nodiscard]] std::string shown(const std::string& id) {
    write_file(folder() / to_path("我的 照片.JPG"), held_as(6));
    const Outcome outcome =
        start({"show", id, "--answers", "solutions", "--picture", "我的 照片.JPG"});
    if (!outcome.succeeded()) throw std::runtime_error(outcome.output);
    const std::string page = read_file(pictures() / (id + ".html"));
    const std::size_t data = page.find('{', page.find("id=\"data\""));
    photograph_ =
        Json::parse(page.substr(data, page.find("</script>", data) - data)).at("photograph");
    write_file(folder() / "page.html", page + R"(<script>[...document.querySelectorAll("button")]
        .find((button) => button.textContent === "The result").click()</script>)");
    const std::string dom = dom_of("file://" + to_text(folder() / "page.html"));
    return dom.substr(dom.find("<main>"));
  }

  [[nodiscard]] fs::path pictures() const { return prefix() / "cache/opencl-workbook/pictures"; }
  [[nodiscard]] const Json& photograph() const { return photograph_; }

 private:
  Json photograph_;
};

TEST_F(OwnPicture, AKernelGetsItsMiddleInGrey) {
  EXPECT_TRUE(has(shown("max_pool"), "我的 照片.JPG"));
  const Json& pooled = photograph().at("results").at(0).at("actual");
  ASSERT_EQ(pooled.size(), 64U * 64);
  EXPECT_NEAR(pooled.front().get<int>(), 37, 3);  // Blue, once the picture is upright.
  EXPECT_NEAR(pooled.back().get<int>(), 148, 3);  // Green.
}

TEST_F(OwnPicture, SlowThePipelineGetsAllOfItInColour) {
  EXPECT_TRUE(has(shown("opencv_umat"), R"(<img src="opencv_umat.png" alt="我的 照片.JPG, 32×64)"));
  EXPECT_TRUE(photograph().at("finding").is_null());
  const ocl::ColourPicture result = ocl::read_colour_png(to_text(pictures() / "opencv_umat.png"),
                                                         [](std::size_t, std::size_t) {});
  ASSERT_EQ(result.width, 32);
  const auto pixel = [&](int x, int y) {
    const auto first = result.pixels.begin() + 3 * (y * result.width + x);
    return std::vector<int>(first, first + 3);
  };
  EXPECT_NEAR(pixel(0, 0)[2], 245, 3) << "the left third stays as it is";
  EXPECT_EQ(pixel(30, 0), (std::vector{255, 0, 0}));
  EXPECT_EQ(pixel(30, 62), (std::vector{0, 255, 0}));
}

}  // namespace
}  // namespace workbook
