/// \file
/// Runs the compile server of check/compile_server.hpp.
#pragma once

#include <future>
#include <string>

#include "engine/installation.hpp"
#include "engine/options.hpp"
#include "os/fork_server.hpp"

namespace workbook {

class CompileServer {
 public:
  /// It does not wait until the server is ready.
  CompileServer(const Installation& installation, const Runner& runner);
  ~CompileServer();
  CompileServer(const CompileServer&) = delete;
  CompileServer& operator=(const CompileServer&) = delete;

  /// Empty if this system cannot run one.
  [[nodiscard]] std::string socket() const;

 private:
  ScratchFolder folder_;
  os::ServerSocket socket_;
  std::future<void> running_;
};

}  // namespace workbook
