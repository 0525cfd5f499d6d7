/// \file
/// A server that starts once, and does each request in a child that is a copy of itself. No request
/// can affect the server or another request. Only Linux has it; elsewhere no socket can be opened.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace workbook::os {

/// The socket of a server. Closing it ends the server, which has it as its standard input.
class ServerSocket {
 public:
  explicit ServerSocket(const std::filesystem::path& path);
  ~ServerSocket();
  ServerSocket(const ServerSocket&) = delete;
  ServerSocket& operator=(const ServerSocket&) = delete;

  /// Below 0 if it could not be opened.
  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Refuses all requests from now on, also those that are waiting.
  void shut_down() const;

 private:
  int descriptor_ = -1;
};

/// From now on, this process ends when its parent does, or when the socket is shut down.
void end_with_socket();
/// `handle` runs in a child, in the folder that the client has named, with limits on time and memory.
void serve_in_children(const std::function<void(const std::string& request)>& handle);
/// Returns when the request is done or has failed, or after `milliseconds`.
void ask_fork_server(const std::string& socket, const std::string& folder,
                     const std::string& request, int milliseconds);

}  // namespace workbook::os
