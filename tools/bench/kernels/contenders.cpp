#include "bench/kernels/contenders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "bench/kernels/launch.hpp"
#include "bench/kernels/timing.hpp"
#include "bench/kernels/written_for.hpp"
#include "ocl/program.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook::bench {
namespace {

constexpr const char* kHostEntry = "workbook_host_code";

fs::path with_suffix(fs::path stem, const char* suffix) {
  return stem += suffix;
}

void* symbol_in(const fs::path& module, const char* name) {
  const fs::path file = fs::absolute(with_suffix(module, WORKBOOK_MODULE_SUFFIX));
  void* library = fs::exists(file) ? os::load_library(file) : nullptr;
  return library != nullptr ? os::find_symbol(library, name) : nullptr;
}

cl::Program build(const Problem& problem, const fs::path& file, const std::string& options = "") {
  const std::string source = read_file(file);
  return cl::Program(ocl::build_program(problem.context(), problem.device(),
                                        std::string(without_bom(source)), options));
}

// Empty if no course has one.
fs::path solution_folder(const Folders& folders, const std::string& id) {
  for (const std::string& course : folders.courses) {
    std::error_code absent;
    for (const fs::path& path :
         fs::recursive_directory_iterator(to_path(course) / "solutions", absent)) {
      if (path.filename() == id + ".cl") return path.parent_path();
    }
  }
  return {};
}

// The names of the files in rungs/, from the lowest up: "1-naive".
std::set<std::string> rungs_in(const fs::path& folder) {
  std::set<std::string> names;
  if (!fs::exists(folder / "rungs")) return names;
  for (const fs::path& file : fs::directory_iterator(folder / "rungs"))
    names.insert(to_text(file.stem()));
  return names;
}

// The kernels of `file`, launched as the exercise `id` is. `host_entry` is from entry.cpp, or null.
Contender contender_from(Problem& problem, const std::string& id, const Folders& folders,
                         const fs::path& file, void* host_entry) {
  auto* launch = reinterpret_cast<decltype(workbook_launch)*>(
      folders.find_in_module(id + "_bench", "workbook_launch"));
  if (launch == nullptr)
    throw std::invalid_argument(fmt::format("there is no module of {}_bench.cpp", id));
  const HostCode host =
      host_entry != nullptr ? reinterpret_cast<HostCode (*)()>(host_entry)() : nullptr;
  cl::Program program;
  Contender contender;
  contender.build_seconds = seconds_of([&] { program = build(problem, file); });
  contender.run = [&problem, launch, program, host] { launch(problem, program, host); };
  return contender;
}

void* loaded(void* host_entry) {
  if (host_entry == nullptr) throw std::runtime_error("cannot load host code: " + os::load_error());
  return host_entry;
}

// The solution if `rung` is empty. A file that a rung lacks is the solution's.
Contender ours(Problem& problem, const std::string& id, const Folders& folders,
               const std::string& rung) {
  const fs::path folder = solution_folder(folders, id);
  const auto file = [&](const char* ending) {
    const fs::path of_rung = folder / "rungs" / to_path(rung + ending);
    return fs::exists(of_rung) ? of_rung : folder / (id + ending);
  };
  const fs::path host = file(".cpp");
  return contender_from(
      problem, id, folders, file(".cl"),
      fs::exists(host) ? loaded(folders.find_in_module(id + "." + to_text(host.stem()), kHostEntry))
                       : nullptr);
}

struct PeerLibrary {
  const char* name;
  const char* packages;
  bool on_host;  // It is compared only with a CPU device.
};

}  // namespace

fs::path Folders::in_course(const std::string& path) const {
  for (const std::string& course : courses) {
    if (fs::exists(to_path(course) / path)) return to_path(course) / path;
  }
  return {};
}

void* Folders::find_in_module(const std::string& name, const char* symbol) const {
  for (const std::string& folder : modules) {
    if (void* found = symbol_in(to_path(folder) / to_path(name), symbol)) return found;
  }
  return nullptr;
}

Problem load_problem(const Folders& folders, const std::string& work, const cl::Device& device,
                     int side) {
  void* describe = folders.find_in_module("work-" + work, "workbook_work");
  if (describe == nullptr)
    throw std::invalid_argument(fmt::format("there is no tests/checks/works/{}.cpp", work));
  return make_problem(work, reinterpret_cast<decltype(workbook_work)*>(describe), device, side);
}

Contender answer_in(Problem& problem, const std::string& id, const Folders& folders,
                    const fs::path& folder) {
  void* host_entry =
      fs::exists(folder / (id + ".cpp")) ? loaded(symbol_in(folder / id, kHostEntry)) : nullptr;
  Contender answer = contender_from(problem, id, folders, folder / (id + ".cl"), host_entry);
  answer.role = "answer";
  return answer;
}

void add_ours(Contenders& contenders, Problem& problem, const Exercises& ids,
              const Folders& folders, bool all_rungs) {
  if (solution_folder(folders, ids.timed).empty()) {
    contenders.left_out.emplace_back("our kernels: this copy of the workbook has no solutions");
    return;
  }
  const auto add = [&](const std::string& id, const std::string& rung, std::string name,
                       const char* role) {
    Contender& contender = contenders.timed.emplace_back(ours(problem, id, folders, rung));
    contender.name = std::move(name);
    contender.role = role;
    const bool plain = rung.empty() && id == ids.naive && id != ids.ladder;
    contenders.written_for[contender.name] = plain ? kForAny : device_of_rung(rung);
  };
  const std::set<std::string> rungs = rungs_in(solution_folder(folders, ids.ladder));
  if (!rungs.contains(kNaiveRung) && !ids.naive.empty()) add(ids.naive, "", "naive", "naive");
  for (const std::string& rung : rungs) {
    const bool naive = rung == kNaiveRung;
    if (naive || rung == *rungs.rbegin() || all_rungs)
      add(ids.ladder, rung, "rung " + rung, naive ? "naive" : "rung");
  }
  if (ids.ladder != ids.timed) add(ids.ladder, "", "our " + ids.ladder, "rung");
  add(ids.timed, "", "our solution", "solution");
}

void add_peers(Contenders& contenders, Problem& problem, const Folders& folders) {
  static const std::map<std::string, PeerLibrary> libraries = {
      {"clblast", {"CLBlast", "libclblast-dev", false}},
      {"openblas", {"OpenBLAS", "libopenblas-dev", true}},
      {"opencv", {"OpenCV", "libopencv-imgproc-dev", true}}};
  for (const std::string& peer : problem.peers) {
    if (!libraries.contains(peer)) throw std::invalid_argument("there is no peer " + peer);
    const PeerLibrary& library = libraries.at(peer);
    if (library.on_host && !problem.on_cpu()) continue;
    if (void* entry = folders.find_in_module(peer, "workbook_peer")) {
      reinterpret_cast<PeerEntry*>(entry)(problem, contenders.timed);
    } else {
#ifdef WORKBOOK_FROM_CONDA
      const std::string advice = "a workbook from conda-forge cannot use the system's";
#else
      const std::string advice =
          fmt::format("on Debian or Ubuntu: sudo apt install {}", library.packages);
#endif
      contenders.left_out.push_back(
          fmt::format("{}: it is not installed ({})", library.name, advice));
    }
  }
}

void add_ceilings(Contenders& contenders, Problem& problem, const Folders& folders) {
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
      build(problem, folders.own_files() / "ceilings.cl",
            fmt::format("-DLANES={} -DEACH={} -DCPU={:d}", lanes, each, cpu));

  const auto add = [&](const char* name, const char* role, std::size_t items, std::size_t amount) {
    cl::Kernel kernel(program, name);
    for (cl_uint i = 0; i < buffers.size(); ++i) kernel.setArg(i, buffers[i]);
    const auto run = [&problem, kernel, buffers, items, cpu] {
      problem.queue.enqueueNDRangeKernel(kernel, cl::NullRange, {items}, {cpu ? 1U : 256U});
    };
    contenders.timed.push_back(
        {.name = name, .role = role, .run = run, .amount = static_cast<double>(amount)});
  };
  const std::size_t items = floats / (lanes * each);
  add("stream_read", "bandwidth", items, bytes);
  add("stream_copy", "bandwidth", items, 2 * bytes);
  add("stream_add", "bandwidth", items, 3 * bytes);
  contenders.timed.push_back(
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
