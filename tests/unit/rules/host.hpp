/// \file
/// A small host program on the fake driver, and the macros that make one into a rule's test.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <utility>

#include "fake_driver.hpp"
#include "trace/intercept/pipeline.hpp"
#include "trace/recorder/script.hpp"

namespace workbook::trace::tests {

/// Has a recorder of its own. The check makes `context`, `queue` and `buffer`; all later calls are
/// the answer's. What the functions here create is no leak.
class Host {
 public:
  static constexpr std::size_t kBytes = 64;
  using Events = std::vector<cl_event>;

  explicit Host(RecorderSettings settings = {});
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  /// Ends the answer and the check.
  void end();
  /// The ids of all findings and failed calls so far.
  [[nodiscard]] std::vector<std::string> mistakes() const;
  [[nodiscard]] bool suspects(std::string_view rule) const;

  template <typename Handle>
  static Handle kept(Handle handle) {
    if (handle != nullptr) keep(handle);
    return handle;
  }

  /// Puts these played devices in place of `devices`, with a new `context`, `queue` and `buffer`.
  void move_to(std::vector<PlayedDevice> played);
  cl_command_queue new_queue(cl_command_queue_properties bits = 0, std::size_t device = 0);
  cl_mem new_buffer(cl_mem_flags flags = 0, std::size_t bytes = kBytes, void* from = nullptr) const;
  [[nodiscard]] cl_mem new_image() const;  ///< Of 4×4 pixels with 4 bytes each.
  [[nodiscard]] cl_program new_program(const char* parameters) const;
  cl_kernel new_kernel(const char* parameters, const char* name = "k") const;
  /// With `memory` as its one argument.
  cl_kernel kernel_on(cl_mem memory, const char* parameter = "global float") const;
  [[nodiscard]] cl_event new_gate() const;

  cl_event launch(cl_kernel kernel, size_t global = 16, size_t local = 1) const;
  cl_event read(cl_bool blocking, void* to = nullptr, std::size_t bytes = kBytes);
  cl_event write(cl_bool blocking, const void* from = nullptr);
  cl_event fill(cl_command_queue in, const Events& after = {}) const;
  [[nodiscard]] char* map(cl_map_flags flags, cl_bool blocking = CL_TRUE) const;
  void unmap(void* pointer) const;

  // The recorder's state is declared first, since the members after it make calls.
  FakeDriver driver;
  std::vector<ReportEntry> entries;
  Recorder recorder{driver};
  std::vector<cl_device_id> devices{driver.device};
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_mem buffer = nullptr;
  std::array<char, kBytes> data{};

 private:
  void connect();
};

/// Whether the rule's test also runs without the strict device.
enum class Needs { nothing, strict_device };

using Program = void (*)(const RecorderSettings& settings, bool wrong,
                         const std::function<void(Host&)>& judge);
bool add_rule_test(const char* rule, Needs needs, Program program);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_RULE_TEST(Class, rule, needs)                        \
  struct Class : Host {                                               \
    using Host::Host;                                                 \
    void run(bool wrong);                                             \
    static void program(const RecorderSettings& settings, bool wrong, \
                        const std::function<void(Host&)>& judge) {    \
      Class host(settings);                                           \
      host.run(wrong);                                                \
      judge(host);                                                    \
    }                                                                 \
    static const bool added;                                          \
  };                                                                  \
  const bool Class::added = add_rule_test(rule, needs, program);      \
  void Class::run(bool wrong)
// NOLINTEND(bugprone-macro-parentheses)
#define WORKBOOK_JOIN(a, b) a##b
#define WORKBOOK_CASE_CLASS(number) WORKBOOK_JOIN(Case, number)

/// The body is a member of Host. With `wrong`, this rule must be the first that it breaks, and
/// otherwise it must break none.
#define RULE(rule) WORKBOOK_RULE_TEST(WORKBOOK_CASE_CLASS(__COUNTER__), rule, Needs::nothing)
/// For a mistake that only the strict device brings to light.
#define STRICT_RULE(rule) \
  WORKBOOK_RULE_TEST(WORKBOOK_CASE_CLASS(__COUNTER__), rule, Needs::strict_device)

}  // namespace workbook::trace::tests
