#include "nbody.hpp"

#include <array>
#include <numbers>

#include "check/animation.hpp"
#include "check/check.hpp"
#include "simulations.hpp"

namespace workbook::check::simulations {
namespace {

class Nbody : public Check {
 protected:
  Nbody() { leave_out_small_devices(); }

  using Bodies = std::vector<cl_float4>;

  // The task's law, or one of the ways in which an answer may misread it.
  enum class Law {
    gravity,
    springs,
    pushes,
    softening_not_squared,
    no_softening,
    square_for_cube,
    own_mass,
    mass_in_distance,
    own_tile_only,
    whole_tiles_only,
    stale_tile,
    old_velocity
  };

  // A row of four numbers for each body.
  struct Moved {
    Grid<Sum> bodies;
    Grid<Sum> velocities;
  };

  static cl::Kernel answers() {
    return answer_kernel("nbody", "nbody_step",
                         "global const float4* in, global float4* out, global float4* velocities, "
                         "local float4* tile, int n, float dt, float softening");
  }

  // The masses add up to about 10, however many there are.
  static World random_world(int n, float dt = 0.25F, float softening = 0.5F) {
    World world{.dt = dt, .softening = softening};
    const float share = 1 / static_cast<float>(std::max(n / 5, 1));
    for (int i = 0; i < n; ++i) {
      world.bodies.push_back({{random_float(-2, 2), random_float(-2, 2), random_float(-2, 2),
                               random_float(1, 3) * share}});
      world.velocities.push_back(
          {{random_float(-1, 1), random_float(-1, 1), random_float(-1, 1), 0}});
    }
    return world;
  }

  // How often the pull of body j counts for body i.
  static int times_counted(int i, int j, int n, Law law, int group) {
    const int whole_tiles = n / group * group;
    if (j == i || (law == Law::springs && j != (i + 1) % n)) return 0;
    if (law == Law::own_tile_only && j / group != i / group) return 0;
    if (law == Law::whole_tiles_only && j >= whole_tiles) return 0;
    return law == Law::stale_tile && j + group >= n && j < whole_tiles ? 2 : 1;
  }

  static std::array<Sum, 3> pull_on(const World& world, int i, Law law, int group) {
    const int n = static_cast<int>(world.bodies.size());
    const cl_float4& me = world.bodies[i];
    std::array<Sum, 3> pull{};
    for (int j = 0; j < n; ++j) {
      const double times = times_counted(i, j, n, law, group);
      if (times == 0) continue;
      const cl_float4& other = world.bodies[j];
      std::array<double, 4> d{};
      for (int k = 0; k < 4; ++k) d[k] = static_cast<double>(other.s[k]) - me.s[k];
      const double softening = law == Law::no_softening ? 0 : world.softening;
      const double r = std::sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] +
                                 (law == Law::mass_in_distance ? d[3] * d[3] : 0) +
                                 softening * (law == Law::softening_not_squared ? 1 : softening));
      const double mass = (law == Law::own_mass ? me : other).s[3] * times;
      const double strength =
          law == Law::springs ? softening : mass / (r * r * (law == Law::square_for_cube ? 1 : r));
      for (int k = 0; k < 3; ++k) pull[k] += d[k] * (law == Law::pushes ? -strength : strength);
    }
    return pull;
  }

  static Moved step_by(const World& world, Law law, int group = 1) {
    const int n = static_cast<int>(world.bodies.size());
    Moved moved{Grid<Sum>({4, n}), Grid<Sum>({4, n})};
    for (int i = 0; i < n; ++i) {
      const std::array<Sum, 3> pull = pull_on(world, i, law, group);
      for (int k = 0; k < 3; ++k) {
        Sum& velocity = moved.velocities(k, i) = pull[k].times(world.dt);
        velocity += world.velocities[i].s[k];
        const Sum used =
            law == Law::old_velocity ? Sum{world.velocities[i].s[k], velocity.magnitude} : velocity;
        moved.bodies(k, i) = used.times(world.dt);
        moved.bodies(k, i) += world.bodies[i].s[k];
      }
      moved.bodies(3, i) += world.bodies[i].s[3];
    }
    return moved;
  }

  // The bodies at the start and after each step. Roundings add up from step to step, so a position
  // may be off by a thousandth, which is still far less than a body moves in one.
  static std::vector<Grid<Sum>> history(World world, int steps, Law law) {
    std::vector<Grid<Sum>> states;
    for (int step = 0; step <= steps; ++step) {
      const Grid<float> now = rows("", world.bodies);
      Grid<Sum>& state = states.emplace_back(now.shape);
      const Moved moved = step_by(world, law);
      for (std::size_t at = 0; at < now.values.size(); ++at) {
        state.values[at] = {now.values[at], 100};
        world.bodies[at / 4].s[at % 4] = static_cast<float>(moved.bodies.values[at].value);
        world.velocities[at / 4].s[at % 4] = static_cast<float>(moved.velocities.values[at].value);
      }
    }
    return states;
  }

  static Grid<float> rows(std::string name, const Bodies& bodies) {
    Grid<float> grid({4, static_cast<int>(bodies.size())}, std::vector<float>{});
    for (const cl_float4& body : bodies) grid.values.insert(grid.values.end(), body.s, body.s + 4);
    grid.name = std::move(name);
    return grid;
  }

  static bool fits(const Grid<float>& actual, const Grid<Sum>& expected) {
    return std::ranges::equal(actual.values, expected.values,
                              [](float value, Sum sum) { return sum.accepts(value); });
  }

  static std::string in_words(Index at, const char* fourth) {
    const std::array<const char*, 4> lanes{"x", "y", "z", fourth};
    return fmt::format("that is the {} of body {}", lanes.at(at.x), at.y);
  }

  static std::string cause_of(const World& world, int group, const Grid<float>& out,
                              const Grid<float>& velocities, const std::vector<Index>& wrong) {
    if (std::ranges::any_of(velocities.values, [](float value) { return std::isnan(value); })) {
      return "That is what 0 / 0 gives. Between a body and itself, or another in its place, only "
             "the softening keeps r above 0.";
    }
    if (std::ranges::all_of(wrong, [](Index at) { return at.x == 3; })) {
      return "Only fourth numbers are wrong. A body keeps its mass, and a velocity its 0, so "
             "compute with .xyz.";
    }
    if (velocities.values == rows("", world.velocities).values)
      return "No velocity has changed. The next step needs the new one in velocities[i].";
    const std::vector<std::pair<Law, const char*>> misreadings{
        {Law::old_velocity,
         "Your bodies move with their old velocities. Change the velocity first."},
        {Law::pushes, "Your bodies push each other away. d points from this body to the other."},
        {Law::softening_not_squared,
         "Your results are what you would get with a softening that is not squared."},
        {Law::no_softening, "Your results are what you would get with an r without the softening."},
        {Law::square_for_cube,
         "Your results are what you would get with a division by r², where the task has r³."},
        {Law::own_mass,
         "Your results are what you would get with a pull by this body's own mass. Use the other "
         "body's mass."},
        {Law::mass_in_distance,
         "Your distances include the difference of the masses. Subtract only .xyz."},
        {Law::own_tile_only,
         "Your bodies are pulled only by those of their own group. Every group needs all the "
         "tiles."},
        {Law::stale_tile,
         "Some bodies pull twice: the last tile's spare slots still hold those of the tile before. "
         "Give these slots a mass of 0."},
        {Law::whole_tiles_only,
         "The bodies of the last tile, which is not full, do not pull any body."}};
    for (const auto& [law, cause] : misreadings) {
      const Moved moved = step_by(world, law, group);
      if (fits(velocities, moved.velocities) && fits(out, moved.bodies)) return cause;
    }
    return "";
  }

  static Launched step_on_device(const World& world, int group) {
    const int n = static_cast<int>(world.bodies.size());
    describe("nbody_step alone, n = {}, dt = {}, softening = {}", n, world.dt, world.softening);
    return launch(answers(), {{n}, {group}},
                  {input("in", world.bodies), output_each<cl_float4>("out", {n}),
                   in_out("velocities", world.velocities), local<cl_float4>(group), value(n),
                   value(world.dt), value(world.softening)});
  }

  static testing::AssertionResult has_moved(const Launched& run, const World& world, int group) {
    const Grid<float> out = rows("out", run.result<cl_float4>("out").values);
    const Grid<float> velocities = rows("velocities", run.result<cl_float4>("velocities").values);
    const Moved expected = step_by(world, Law::gravity);
    const auto cause = [&](const std::vector<Index>& wrong) {
      return cause_of(world, group, out, velocities, wrong);
    };
    if (auto right =
            same_grid(out, expected.bodies, {[](Index at) { return in_words(at, "mass"); }, cause});
        !right) {
      return right;
    }
    return same_grid(velocities, expected.velocities,
                     {[](Index at) { return in_words(at, "fourth number"); }, cause});
  }

  static testing::AssertionResult takes_a_step(const World& world, int group) {
    return has_moved(step_on_device(world, group), world, group);
  }

  static std::vector<Bodies> film_of(Kernel which, const World& world, Film film, int group) {
    cl::Kernel kernel = which == Kernel::given ? given_kernel(kGiven, "nbody_step") : answers();
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    blame_races_on_shared_buffers(which);
    trace::advise_against_blocking();
    read_only("world.bodies", world.bodies);
    read_only("world.velocities", world.velocities);
    return call(
        [&] { return nbody(own_context, queue, kernel, world, film.frames, film.steps, group); });
  }

  static testing::AssertionResult has_groups(std::size_t n, std::size_t group) {
    for (const Command& step : last_call().launches()) {
      if (step.local[0] != group) {
        return fault_of(step, Kind::task_not_done,
                        fmt::format("nbody_step is not launched in groups of {}\nPass group_size "
                                    "as the local size, so that the groups fit the tile.",
                                    group));
      }
      if (step.global[0] >= n) continue;
      return fault_of(step, Kind::task_not_done,
                      fmt::format("{} work-items are too few for {} bodies\nRound the global size "
                                  "up to whole groups.",
                                  step.global[0], n));
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult waits_only_at_the_end() {
    const std::vector<Command> steps = last_call().launches();
    for (const trace::ApiCall& made : last_call().calls) {
      if (!made.blocked || made.commands.end <= steps.front().id ||
          made.commands.end > steps.back().id)
        continue;
      return failure({.kind = Kind::needless_wait,
                      .message = made.name +
                                 " makes the host wait while steps remain\n"
                                 "The device then has nothing to do. Enqueue all steps and reads "
                                 "without blocking, and wait once, at the end.",
                      .frames = made.frames});
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult makes_film(Kernel kernel, const World& world, Film film,
                                             int group) {
    const std::size_t n = world.bodies.size();
    describe("your host code with {}, n = {}, frames = {}, steps = {}, group_size = {}",
             kernel == Kernel::given ? "a kernel of springs" : "your kernel", n, film.frames,
             film.steps, group);
    const std::vector<Bodies> frames = film_of(kernel, world, film, group);
    if (auto follow = steps_follow_on("nbody_step", film); !follow) return follow;
    if (auto grouped = has_groups(n, group); !grouped) return grouped;
    if (auto all = has_all_frames(frames.size(), film); !all) return all;

    const Law law = kernel == Kernel::given ? Law::springs : Law::gravity;
    const std::vector<Grid<Sum>> states = history(world, film.all_steps(), law);
    for (int i = 0; i < film.frames; ++i) {
      const Grid<float> frame = rows(fmt::format("film[{}]", i), frames[i]);
      const int due = (i + 1) * film.steps;
      const auto cause = [&](const std::vector<Index>&) -> std::string {
        World swapped = world;
        std::swap(swapped.dt, swapped.softening);
        if (fits(frame, history(swapped, due, law).back()))
          return "The kernel was given dt and softening in the wrong order.";
        return mistimed(i, film, [&](int steps) { return fits(frame, states[steps]); });
      };
      if (auto right =
              same_grid(frame, states[due], {[](Index at) { return in_words(at, "mass"); }, cause});
          !right) {
        return right;
      }
    }
    if (auto stays = stays_on_the_device(film, n * sizeof(cl_float4), 3); !stays) return stays;
    return waits_only_at_the_end();
  }

  // A heavy body, and a disc of light ones in circular orbits about it.
  static void add_galaxy(World& world, int stars, cl_float4 centre, cl_float4 drift) {
    world.bodies.push_back(centre);
    world.velocities.push_back(drift);
    for (int i = 0; i < stars; ++i) {
      const float radius = 0.25F + 0.65F * static_cast<float>(i) / static_cast<float>(stars);
      const float angle =
          static_cast<float>(i) * 2 * std::numbers::pi_v<float> / std::numbers::phi_v<float>;
      const float x = radius * std::cos(angle);
      const float y = radius * std::sin(angle);
      const float r = std::hypot(radius, world.softening);
      const float spin = std::sqrt(centre.s[3] / (r * r * r));
      world.bodies.push_back({{centre.s[0] + x, centre.s[1] + y, 0, centre.s[3] / 5000}});
      world.velocities.push_back({{drift.s[0] - spin * y, drift.s[1] + spin * x, 0, 0}});
    }
  }
};

TEST_F(Nbody, MovesOneTileOfBodies) {
  // The lesson's example.
  EXPECT_TRUE(
      takes_a_step({{{{0, 0, 0, 25}}, {{4, 0, 0, 125}}}, {{}, {{0, 2, 0, 0}}}, 0.5F, 3}, 2));
  for (const int n : cases({4, 1, 7}, {64, 256})) EXPECT_TRUE(takes_a_step(random_world(n), n));
  World crowded = random_world(3, 0.125F, 0.25F);
  std::copy_n(crowded.bodies[0].s, 3, crowded.bodies[2].s);
  EXPECT_TRUE(takes_a_step(crowded, 3));
  // A body without mass is still pulled, and those behind it still pull.
  World light = random_world(4);
  light.bodies[1] = light.velocities[1] = {};
  EXPECT_TRUE(takes_a_step(light, 4));
  EXPECT_TRUE(takes_a_step({{{{0, 0, 0, 2}}}, {{}}, 0.5F, 1}, 1));
  // Neither a tiny mass nor a tiny distance is 0.
  EXPECT_TRUE(takes_a_step({{{{0, 0, 0, 1e-12F}}, {{1e-9F, 0, 0, 1e-12F}}}, {{}, {}}, 0.5F, 1}, 2));
}

TEST_F(Nbody, MovesAnyNumberOfBodies) {
  for (const auto& [n, group] : cases<std::pair<int, int>>(
           {{8, 4}, {6, 4}, {1, 4}, {3, 1}, {13, 3}, {5, 16}}, {{257, 256}, {601, 100}}))
    EXPECT_TRUE(takes_a_step(random_world(n), group));
}

TEST_F(Nbody, SharesTiles) {
  for (const auto& [n, group] : {std::pair{24, 8}, std::pair{29, 12}}) {
    const World world = random_world(n);
    const Launched run = step_on_device(world, group);
    ASSERT_TRUE(has_moved(run, world, group));
    EXPECT_TRUE(within_read_budget(run, "in", 2 * (n + group)));
  }
}

TEST_F(Nbody, KeepsTheDeviceBusy) {
  for (const Film film : {Film{1, 1}, Film{1, 2}, Film{3, 1}, Film{2, 2}, Film{3, 3}})
    EXPECT_TRUE(makes_film(Kernel::given, random_world(film.steps == 1 ? 4 : 6), film, 4));
  for (const auto& [n, group] : cases<std::pair<int, int>>({{1, 3}, {11, 5}, {3, 1}}, {{300, 256}}))
    EXPECT_TRUE(makes_film(Kernel::given, random_world(n, 0.125F, 0.75F), {2, 3}, group));
  // Some answers wait only after every 8th or 64th frame, or step.
  for (const Film film : cases<Film>({}, {{65, 1}, {1, 65}}))
    EXPECT_TRUE(makes_film(Kernel::given, random_world(2, 0.0625F), film, 4));
}

// The kernel goes first, so that a mistake in it is not laid at the host code's door.
TEST_F(Nbody, SimulatesGravity) {
  EXPECT_TRUE(takes_a_step(random_world(5), 3));
  for (const auto& [n, group] : cases<std::pair<int, int>>({{5, 3}}, {{150, 64}}))
    EXPECT_TRUE(makes_film(Kernel::answers, random_world(n, 0.0625F, 0.75F), {2, 3}, group));
}

TEST_F(Nbody, AsAnAnimation) {
  World world{.dt = 0.02F, .softening = 0.1F};
  add_galaxy(world, 149, {{-1.5F, -0.6F, 0, 1}}, {{0.26F, -0.13F, 0, 0}});
  add_galaxy(world, 99, {{2.5F, 1, 0, 0.6F}}, {{-0.433F, 0.217F, 0, 0}});
  const Film film{140, 5};
  describe("two galaxies of {} bodies in all, seen along z", world.bodies.size());
  std::vector<Bodies> frames = film_of(Kernel::answers, world, film, 64);
  frames.insert(frames.begin(), world.bodies);
  animate_bodies(frames, film.frames, 4.5F, film.steps);
}

}  // namespace
}  // namespace workbook::check::simulations
