#include "os/fork_server.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <thread>

namespace workbook::os {
namespace {

constexpr std::size_t kLargestRequest = 16 << 20;
constexpr rlim_t kChildMemory = 1 << 30;
constexpr unsigned kChildSeconds = 10;

std::optional<sockaddr_un> address_of(const std::string& path) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  if (path.size() >= sizeof address.sun_path) return std::nullopt;
  path.copy(address.sun_path, path.size());
  return address;
}

// One byte that carries an open folder, which the other side need not be able to see by its path.
class FolderMessage {
 public:
  FolderMessage() {
    header_.msg_iov = &part_;
    header_.msg_iovlen = 1;
    header_.msg_control = control_.data();
    header_.msg_controllen = control_.size();
  }
  FolderMessage(const FolderMessage&) = delete;
  FolderMessage& operator=(const FolderMessage&) = delete;

  bool send(int connection, int folder) {
    cmsghdr* rights = CMSG_FIRSTHDR(&header_);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof folder);
    std::memcpy(CMSG_DATA(rights), &folder, sizeof folder);
    return sendmsg(connection, &header_, MSG_NOSIGNAL) == 1;
  }

  int receive(int connection) {
    int folder = -1;
    if (recvmsg(connection, &header_, MSG_CMSG_CLOEXEC) == 1 && CMSG_FIRSTHDR(&header_) != nullptr)
      std::memcpy(&folder, CMSG_DATA(CMSG_FIRSTHDR(&header_)), sizeof folder);
    return folder;
  }

 private:
  char byte_ = 0;
  iovec part_{&byte_, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control_{};
  msghdr header_{};
};

void serve_one(int connection, const std::function<void(const std::string&)>& handle) {
  close(STDIN_FILENO);  // A child must not get the requests of others.
  const rlimit memory{kChildMemory, kChildMemory};
  setrlimit(RLIMIT_DATA, &memory);
  std::signal(SIGALRM, SIG_DFL);
  alarm(kChildSeconds);
  if (fchdir(FolderMessage().receive(connection)) != 0) return;
  std::string request;
  std::array<char, 1 << 16> block{};
  for (ssize_t count = 0; (count = read(connection, block.data(), block.size())) != 0;) {
    if (count < 0 || request.size() > kLargestRequest) return;
    request.append(block.data(), static_cast<std::size_t>(count));
  }
  handle(request);
  shutdown(connection, SHUT_RDWR);  // Ending this process takes longer.
}

}  // namespace

ServerSocket::ServerSocket(const std::filesystem::path& path) {
  const std::optional<sockaddr_un> address = address_of(path);
  if (!address) return;
  descriptor_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (bind(descriptor_, reinterpret_cast<const sockaddr*>(&*address), sizeof *address) == 0 &&
      listen(descriptor_, SOMAXCONN) == 0)
    return;
  close(descriptor_);
  descriptor_ = -1;
}

ServerSocket::~ServerSocket() {
  if (descriptor_ >= 0) close(descriptor_);
}

void ServerSocket::shut_down() const {
  if (shutdown(descriptor_, SHUT_RDWR) != 0) return;
  for (int waiting = 0; (waiting = accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;)
    close(waiting);
}

void end_with_socket() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::thread([] {
    pollfd closed{STDIN_FILENO, 0, 0};
    while (poll(&closed, 1, -1) < 0) {
    }
    _exit(0);
  }).detach();
}

void serve_in_children(const std::function<void(const std::string&)>& handle) {
  // No child can then read or change the memory, the files or the folder of another process.
  prctl(PR_SET_DUMPABLE, 0);
  const unsigned most_children = 2 * std::thread::hardware_concurrency() + 2;
  for (unsigned children = 0;;) {
    const int connection = accept4(STDIN_FILENO, nullptr, nullptr, SOCK_CLOEXEC);
    if (connection < 0 && errno != EINTR && errno != ECONNABORTED) return;
    if (connection < 0) continue;
    while (waitpid(-1, nullptr, children < most_children ? WNOHANG : 0) > 0) --children;
    const pid_t child = fork();
    if (child == 0) {
      serve_one(connection, handle);
      _exit(0);
    }
    if (child > 0) ++children;
    close(connection);
  }
}

void ask_fork_server(const std::string& socket_path, const std::string& folder,
                     const std::string& request, int milliseconds) {
  const std::optional<sockaddr_un> address = address_of(socket_path);
  const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const timeval patience{milliseconds / 1000, milliseconds % 1000 * 1000L};
  setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  if (address &&
      connect(connection, reinterpret_cast<const sockaddr*>(&*address), sizeof *address) == 0 &&
      FolderMessage().send(connection, opened) &&
      send(connection, request.data(), request.size(), MSG_NOSIGNAL) == std::ssize(request)) {
    shutdown(connection, SHUT_WR);
    pollfd done{connection, POLLIN, 0};
    poll(&done, 1, milliseconds);
  }
  if (opened >= 0) close(opened);
  if (connection >= 0) close(connection);
}

}  // namespace workbook::os

#else

namespace workbook::os {

ServerSocket::ServerSocket(const std::filesystem::path& /*path*/) {}
ServerSocket::~ServerSocket() = default;
void ServerSocket::shut_down() const {}
void ask_fork_server(const std::string& /*socket*/, const std::string& /*folder*/,
                     const std::string& /*request*/, int /*milliseconds*/) {}

}  // namespace workbook::os

#endif
