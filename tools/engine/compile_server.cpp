#include "engine/compile_server.hpp"

#include "engine/machine.hpp"

namespace workbook {

CompileServer::CompileServer(const Installation& installation, const Runner& runner)
    : socket_(folder_.path() / "socket") {
  if (socket_.descriptor() < 0) return;
  Job job{.command = {to_text(installation.parts / "workbook_compile_server")},
          .folder = folder_.path() / "cache",
          .environment = device_environment(installation, {}, {}),
          .hides_variable = changes_pocl,
          .server_socket = socket_.descriptor()};
  job.environment["POCL_CACHE_DIR"] = "./";
  job.environment[setting::kCompileServer] = "";
  fs::create_directory(job.folder);
  running_ = std::async(std::launch::async, [this, job, runner] {
    try {
      runner(job);
    } catch (const std::runtime_error&) {
      // The checks then compile for themselves.
    }
    socket_.shut_down();
  });
}

CompileServer::~CompileServer() {
  socket_.shut_down();
}

std::string CompileServer::socket() const {
  return socket_.descriptor() < 0 ? "" : to_text(folder_.path() / "socket");
}

}  // namespace workbook
