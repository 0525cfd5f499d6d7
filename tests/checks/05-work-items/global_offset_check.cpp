#include "global_offset.hpp"

#include "check/check.hpp"
#include "ranges.hpp"

namespace workbook::check {
namespace {

class GlobalOffset : public Check {
 protected:
  static constexpr const char* kKernelFile = "global_offset.cl";
  static constexpr const char* kHostFile = "global_offset.cpp";

  struct Scene {
    Place place;
    Grid<float> image;
    Grid<float> patch;
  };

  static Scene start(const char* what_runs, Shape image, Place place) {
    const Shape patch{place.width, place.height};
    describe("{}, patch {} at ({}, {}), image {}", what_runs, patch, place.left, place.top, image);
    Scene scene{place, random_grid(image), random_grid(patch)};
    if (patch.count() > 10) scene.patch.values.back() = 0;  // It is pasted like any other value.
    return scene;
  }

  static cl::Kernel own_kernel() {
    return answer_kernel("global_offset", "paste",
                         "global const float* patch, global float* image, int patch_width, "
                         "int patch_height, int image_width");
  }

  // Whether `result` is the image with `sign` times the patch in its place. If not, `file` is why.
  static testing::AssertionResult is_pasted(const Grid<float>& result, const Scene& scene,
                                            float sign, const char* file) {
    for (int y = 0; y < result.height(); ++y) {
      for (int x = 0; x < result.width(); ++x) {
        const Index from{x - scene.place.left, y - scene.place.top};
        const bool inside = scene.patch.contains(from.x, from.y);
        const float expected = inside ? sign * scene.patch(from) : scene.image(x, y);
        if (result(x, y) == expected) continue;
        std::string why = "That pixel lies outside the patch, and must stay as it was.";
        if (inside) {
          why = fmt::format("It should be {}the patch's pixel in column {} of row {}{}.",
                            sign < 0 ? "the negative that this check's kernel makes of " : "",
                            from.x, from.y,
                            result(x, y) == scene.image(x, y) ? ", but it has not changed" : "");
        }
        return failure(
            {.kind = Kind::wrong_value,
             .message = fmt::format("the image's pixel ({}, {}) is {:g}, expected {:g}\n{}", x, y,
                                    result(x, y), expected, why),
             .file = file});
      }
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult starts_at(const Command& launch, Place place) {
    const trace::Ids corner{static_cast<std::size_t>(place.left),
                            static_cast<std::size_t>(place.top), 0};
    if (launch.offset == corner) return testing::AssertionSuccess();
    return wrong_range(launch,
                       fmt::format("the global offset is {}, expected {}\nThe offset is all that "
                                   "tells the kernel where the patch goes: column first, then row.",
                                   trace::describe(launch.offset, std::max(launch.dimensions, 2U)),
                                   trace::describe(corner, 2)));
  }

  static testing::AssertionResult host_pastes(const Scene& scene, cl::Kernel kernel, float sign) {
    cl::CommandQueue queue = make_queue();
    const cl::Buffer patch = buffer_of(scene.patch.values, CL_MEM_READ_ONLY);
    const cl::Buffer image = buffer_of(scene.image.values);
    read_only("patch", patch);
    call([&] { launch_paste(queue, kernel, patch, image, scene.image.width(), scene.place); });

    const std::vector<Command> launches = last_call().launches();
    if (launches.size() != 1 || launches.front().kernel != kernel()) {
      return failure({.kind = Kind::task_not_done,
                      .message = "launch_paste must launch the kernel that it is given, once",
                      .file = kHostFile});
    }
    if (auto placed = starts_at(launches.front(), scene.place); !placed) return placed;
    if (auto fits = just_covers(launches.front(), scene.patch.shape, "patch"); !fits) return fits;
    const bool kernel_is_ours = trace::answer_file_of(kernel()).empty();
    return is_pasted({scene.image.shape, contents_of(queue, image)}, scene, sign,
                     kernel_is_ours ? kHostFile : kKernelFile);
  }

  static testing::AssertionResult kernel_works(Shape image, Place place, Shape group) {
    const Scene scene = start("your kernel alone", image, place);
    Argument pasted = in_out("image", scene.image);
    pasted.one_each = true;
    const Launched launched =
        launch(own_kernel(), {scene.patch.shape, group, {place.left, place.top}},
               {input("patch", scene.patch), pasted, value(place.width), value(place.height),
                value(image.width)});
    return is_pasted(launched.result("image"), scene, 1, kKernelFile);
  }

  static testing::AssertionResult host_works(Shape image, Place place) {
    const Scene scene = start("your host code alone", image, place);
    return host_pastes(scene, given_kernel("05-work-items/given.cl", "paste_negative"), -1);
  }

  // Each half goes first by itself, so that a mistake in one is not laid at the other's door.
  static testing::AssertionResult both_work(Shape image, Place place) {
    if (auto alone = kernel_works(image, place, {4, 4}); !alone) return alone;
    if (auto alone = host_works(image, place); !alone) return alone;
    const Scene scene = start("both files together", image, place);
    return host_pastes(scene, own_kernel(), 1);
  }
};

TEST_F(GlobalOffset, KernelPastesAtTheOffset) {
  EXPECT_TRUE(kernel_works({4, 4}, {1, 1, 2, 2}, {2, 2}));
  EXPECT_TRUE(kernel_works({9, 5}, {3, 1, 4, 2}, {2, 2}));
  EXPECT_TRUE(kernel_works({5, 11}, {0, 4, 3, 6}, {1, 3}));
  EXPECT_TRUE(kernel_works({5, 4}, {2, 1, 3, 2}, {1, 1}));
}

TEST_F(GlobalOffset, KernelStopsAtThePatchsEdge) {
  EXPECT_TRUE(kernel_works({9, 7}, {2, 1, 3, 3}, {4, 4}));
  EXPECT_TRUE(kernel_works({7, 9}, {6, 8, 1, 1}, {4, 2}));
  EXPECT_TRUE(kernel_works({13, 12}, {5, 2, 7, 8}, {5, 3}));
  if (runs_large_cases()) {
    EXPECT_TRUE(kernel_works({600, 207}, {263, 59, 331, 141}, {32, 8}));
    EXPECT_TRUE(kernel_works({3, 600}, {1, 299, 2, 300}, {1, 256}));
  }
}

TEST_F(GlobalOffset, HostLaunchesOverThePatch) {
  EXPECT_TRUE(host_works({9, 5}, {3, 1, 4, 2}));
  EXPECT_TRUE(host_works({3, 4}, {2, 3, 1, 1}));
  EXPECT_TRUE(host_works({19, 21}, {0, 2, 3, 17}));
  EXPECT_TRUE(host_works({19, 21}, {2, 3, 17, 16}));  // Just too large to be one group.
  if (runs_large_cases()) {
    EXPECT_TRUE(host_works({600, 320}, {87, 45, 512, 128}));
  }
}

TEST_F(GlobalOffset, BothHalvesWorkTogether) {
  EXPECT_TRUE(both_work({12, 7}, {1, 2, 11, 5}));
  EXPECT_TRUE(both_work({3, 2}, {0, 0, 3, 2}));
  if (runs_large_cases()) {
    EXPECT_TRUE(both_work({401, 307}, {263, 5, 131, 301}));
  }
}

}  // namespace
}  // namespace workbook::check
