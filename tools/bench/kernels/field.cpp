#include "bench/kernels/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/kernels/timing.hpp"
#include "ocl/program.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook::bench {
namespace {

constexpr const char* kNaive = "1-naive";

fs::path with_suffix(fs::path stem, const char* suffix) {
  return stem += suffix;
}

void* symbol_in(const fs::path& module, const char* name) {
  void* library = os::load_library(fs::absolute(with_suffix(module, WORKBOOK_MODULE_SUFFIX)));
  return library != nullptr ? os::find_symbol(library, name) : nullptr;
}

cl::Program build(const Problem& problem, const fs::path& file, const std::string& options = "") {
  const std::string source = read_file(file);
  return cl::Program(ocl::build_program(problem.context(), problem.device(),
                                        std::string(without_bom(source)), options));
}

fs::path solution_folder(const Places& places, const std::string& id) {
  for (const fs::path& path : fs::recursive_directory_iterator(places.course / "solutions")) {
    if (path.filename() == id + ".cl") return path.parent_path();
  }
  throw std::runtime_error("there is no solution of " + id);
}

// The names of the files in rungs/, from the lowest up: "1-naive".
std::set<std::string> rungs_in(const fs::path& folder) {
  std::set<std::string> names;
  if (!fs::exists(folder / "rungs")) return names;
  for (const fs::path& file : fs::directory_iterator(folder / "rungs"))
    names.insert(to_text(file.stem()));
  return names;
}

struct Peer {
  const char* name;
  const char* module;
  const char* packages;
  bool wanted;
};

}  // namespace

Contender contender_from(Problem& problem, const TimedExercise& exercise, const fs::path& stem,
                         const fs::path& module) {
  HostCode host = nullptr;
  if (fs::exists(with_suffix(stem, ".cpp"))) {
    void* entry = symbol_in(module, "workbook_host_code");
    if (entry == nullptr) throw std::runtime_error("cannot load host code: " + os::load_error());
    host = reinterpret_cast<HostCode (*)()>(entry)();
  }
  cl::Program program;
  Contender contender;
  contender.build_seconds = seconds_of([&] { program = build(problem, with_suffix(stem, ".cl")); });
  contender.run = [&problem, &exercise, program, host] { exercise.launch(problem, program, host); };
  return contender;
}

Contender answer_in(Problem& problem, const TimedExercise& exercise, const fs::path& folder) {
  Contender answer = contender_from(problem, exercise, folder / exercise.id, folder / exercise.id);
  answer.role = "answer";
  return answer;
}

void add_ours(Field& field, Problem& problem, const TimedExercise& exercise, const Places& places,
              bool all_rungs) {
  if (!fs::exists(places.course / "solutions")) {
    field.left_out.emplace_back("our kernels: this copy of the workbook has no solutions");
    return;
  }
  const auto add = [&](const TimedExercise& of, const fs::path& stem, std::string name,
                       const char* role) {
    const fs::path module = places.modules / (of.id + ("." + to_text(stem.filename())));
    Contender& contender = field.contenders.emplace_back(contender_from(problem, of, stem, module));
    contender.name = std::move(name);
    contender.role = role;
  };
  const auto solution_of = [&](const TimedExercise& of) {
    return solution_folder(places, of.id) / of.id;
  };

  const TimedExercise& fastest = fastest_at(exercise.work);
  const fs::path ladder = solution_folder(places, fastest.id);
  const std::set<std::string> rungs = rungs_in(ladder);
  if (!rungs.contains(kNaive)) {
    const TimedExercise& plainest = timed_exercise("vector_add");
    add(plainest, solution_of(plainest), "naive", "naive");
  }
  for (const std::string& rung : rungs) {
    const bool naive = rung == kNaive;
    const bool last = rung == *rungs.rbegin();
    if (naive || last || all_rungs)
      add(fastest, ladder / "rungs" / rung, "rung " + rung, naive ? "naive" : "rung");
  }
  if (&exercise != &fastest) {
    add(fastest, solution_of(fastest), fmt::format("our {}", fastest.id), "rung");
  }
  add(exercise, solution_of(exercise), "our solution", "solution");
}

void add_peers(Field& field, Problem& problem, const Places& places) {
  const Work work = problem.work;
  const bool cpu = problem.on_cpu();
  for (const Peer& peer :
       {Peer{"CLBlast", "clblast", "libclblast-dev",
             work == Work::sum || work == Work::transpose || work == Work::matmul},
        Peer{"OpenBLAS", "openblas", "libopenblas-dev", cpu && work == Work::matmul},
        Peer{"OpenCV", "opencv", "libopencv-imgproc-dev", cpu && work != Work::matmul}}) {
    if (!peer.wanted) continue;
    if (void* entry = symbol_in(places.modules / peer.module, "workbook_peer")) {
      reinterpret_cast<PeerEntry*>(entry)(problem, field.contenders);
    } else {
#ifdef WORKBOOK_FROM_CONDA
      const std::string cure = "a workbook from conda-forge cannot use the system's";
#else
      const std::string cure =
          fmt::format("on Debian or Ubuntu: sudo apt install {}", peer.packages);
#endif
      field.left_out.push_back(fmt::format("{}: it is not installed ({})", peer.name, cure));
    }
  }
}

void add_ceilings(Field& field, Problem& problem, const Places& places) {
  const bool cpu = problem.on_cpu();
  // Sizes of their own, or a small problem would find its ceiling in the cost of a launch.
  constexpr std::size_t kLeastFloats = std::size_t{1} << 24;
  constexpr std::size_t kGrain = std::size_t{1} << 16;
  const std::size_t floats = std::max(kLeastFloats, problem.inputs[0].count / kGrain * kGrain);
  const std::size_t bytes = floats * sizeof(float);
  std::vector<cl::Buffer> buffers;
  for (int i = 0; i < 3; ++i) {
    buffers.emplace_back(problem.context, CL_MEM_READ_WRITE, bytes);
    problem.queue.enqueueFillBuffer(buffers.back(), 1.0F / 3, 0, bytes);
  }
  const std::size_t lanes = cpu ? 16 : 4;
  const std::size_t each = cpu ? 1024 : 4;
  const cl::Program program =
      build(problem, places.own_files() / "ceilings.cl",
            fmt::format("-DLANES={} -DEACH={} -DCPU={:d}", lanes, each, cpu));

  const auto add = [&](const char* name, const char* role, std::size_t items, std::size_t amount) {
    cl::Kernel kernel(program, name);
    for (cl_uint i = 0; i < buffers.size(); ++i) kernel.setArg(i, buffers[i]);
    const auto run = [&problem, kernel, buffers, items, cpu] {
      problem.queue.enqueueNDRangeKernel(kernel, cl::NullRange, {items}, {cpu ? 1U : 256U});
    };
    field.contenders.push_back(
        {.name = name, .role = role, .run = run, .amount = static_cast<double>(amount)});
  };
  const std::size_t items = floats / (lanes * each);
  add("stream_read", "bandwidth", items, bytes);
  add("stream_copy", "bandwidth", items, 2 * bytes);
  add("stream_add", "bandwidth", items, 3 * bytes);
  field.contenders.push_back(
      {.name = "clEnqueueCopyBuffer",
       .role = "bandwidth",
       .run = [&problem, buffers,
               bytes] { problem.queue.enqueueCopyBuffer(buffers[0], buffers[2], 0, 0, bytes); },
       .amount = 2 * static_cast<double>(bytes)});

  constexpr std::size_t kOperationsPerChain = std::size_t{2} * 4096;  // As in ceilings.cl.
  const std::size_t busy = static_cast<std::size_t>(problem.threads()) * (cpu ? 256 : 4096);
  add("multiply_add", "arithmetic", busy, busy * lanes * 12 * kOperationsPerChain);
  if (cpu) add("multiply_add_6", "arithmetic", busy, busy * lanes * 6 * kOperationsPerChain);
}

}  // namespace workbook::bench
