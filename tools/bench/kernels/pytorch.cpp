#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <set>

#include <nlohmann/json.hpp>

#include "bench/kernels/contenders.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook::bench {
namespace {

void add_form(Contenders& contenders, Problem& problem, const fs::path& script,
              const fs::path& folder) {
  os::set_environment("WORKBOOK_WORK", to_text(script));
  const std::string command = fmt::format(
      "python3 -c \"import os, runpy; runpy.run_path(os.environ['WORKBOOK_PYTORCH_PEER'], "
      "run_name='__main__')\" {}",
      problem.side);
  // NOLINTNEXTLINE(cert-env33-c): this program does without libuv.
  if (std::system(command.c_str()) != 0) {
    contenders.left_out.emplace_back("PyTorch: python3 has none that can use this GPU");
  } else {
    std::ifstream(folder / "output", std::ios::binary)
        .read(reinterpret_cast<char*>(problem.output.host.get()),
              static_cast<std::streamsize>(problem.output.bytes()));
    const auto result = nlohmann::json::parse(read_file(folder / "times.json"));
    if (const auto wrong = find_wrong_output(problem)) {
      contenders.left_out.push_back("PyTorch: " + *wrong);
    } else {
      contenders.timed.push_back({.name = result.at("name"),
                                  .role = "peer",
                                  .note = result.at("note"),
                                  .first_seconds = result.at("first"),
                                  .seconds = result.at("seconds")});
    }
  }
}

}  // namespace

void add_pytorch(Contenders& contenders, Problem& problem, const Folders& folders,
                 const fs::path& scratch) {
  const fs::path script = folders.in_course("tests/checks/works/" + problem.work + ".py");
  if (!contains(problem.device.getInfo<CL_DEVICE_VENDOR>(), "NVIDIA") || script.empty()) return;
  const fs::path folder = scratch / "pytorch";
  fs::create_directories(folder);
  for (std::size_t i = 0; i < problem.inputs.size(); ++i) {
    const Array& input = problem.inputs[i];
    write_file(folder / fmt::format("input{:02}", i),
               {reinterpret_cast<const char*>(input.host.get()), input.bytes()});
  }
  // Paths travel in the environment, so that the shell sees only our own words.
  os::set_environment("WORKBOOK_PYTORCH_PEER", to_text(folders.own_files() / "pytorch_peer.py"));
  os::set_environment("WORKBOOK_PYTORCH", to_text(folder));
  for (const fs::path& form :
       std::set<fs::path>(fs::directory_iterator(script.parent_path()), {})) {
    const bool is_other =
        form.extension() == ".py" && to_text(form.stem()).starts_with(problem.work + "-");
    if (form == script || is_other) add_form(contenders, problem, form, folder);
  }
  fs::remove_all(folder);
}

}  // namespace workbook::bench
