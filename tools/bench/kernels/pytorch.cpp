#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include <nlohmann/json.hpp>

#include "bench/kernels/field.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook::bench {

void add_pytorch(Field& field, Problem& problem, const Places& places, const fs::path& scratch) {
  const bool conv = problem.work == Work::conv;
  if (!contains(problem.device.getInfo<CL_DEVICE_VENDOR>(), "NVIDIA") ||
      (!conv && problem.work != Work::matmul))
    return;
  const fs::path folder = scratch / "pytorch";
  fs::create_directories(folder);
  for (std::size_t i = 0; i < problem.inputs.size(); ++i) {
    const Array& input = problem.inputs[i];
    write_file(folder / fmt::format("input{}", i),
               {reinterpret_cast<const char*>(input.host.get()), input.bytes()});
  }
  // Paths travel in the environment, so that the shell sees only our own words.
  os::set_environment("WORKBOOK_PYTORCH_PEER", to_text(places.own_files() / "pytorch_peer.py"));
  os::set_environment("WORKBOOK_PYTORCH", to_text(folder));
  const std::string command = fmt::format(
      "python3 -c \"import os, runpy; runpy.run_path(os.environ['WORKBOOK_PYTORCH_PEER'], "
      "run_name='__main__')\" {} {}",
      conv ? "conv" : "matmul", problem.side);
  // NOLINTNEXTLINE(cert-env33-c): this program does without libuv.
  if (std::system(command.c_str()) != 0) {
    field.left_out.emplace_back("PyTorch: python3 has none that can use this GPU");
  } else {
    std::ifstream(folder / "output", std::ios::binary)
        .read(reinterpret_cast<char*>(problem.output.host.get()),
              static_cast<std::streamsize>(problem.output.bytes()));
    const auto result = nlohmann::json::parse(read_file(folder / "times.json"));
    if (const auto wrong = find_wrong_output(problem)) {
      field.left_out.push_back("PyTorch: " + *wrong);
    } else {
      field.contenders.push_back({.name = conv ? "PyTorch conv2d" : "cuBLAS, by PyTorch",
                                  .role = "peer",
                                  .note = result.at("note"),
                                  .first_seconds = result.at("first"),
                                  .seconds = result.at("seconds")});
    }
  }
  fs::remove_all(folder);
}

}  // namespace workbook::bench
