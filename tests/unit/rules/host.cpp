#include "host.hpp"

#include "trace/model/heap.hpp"
#include "verdict/wording/rule.hpp"

namespace workbook::trace::tests {
namespace {

std::set<std::string_view>& tested_rules() {
  static std::set<std::string_view> rules;
  return rules;
}

class RuleTest : public testing::Test {
 public:
  RuleTest(const char* rule, Needs needs, Program program)
      : rule_(rule), needs_(needs), program_(program) {}

  void TestBody() override {
    expect_both_outcomes("on the strict device", {});
    expect_both_outcomes("when lenient", {.lenient = true});
    if (needs_ == Needs::nothing)
      expect_both_outcomes("without the strict device", {.strictness = Strictness::none});
  }

 private:
  void expect_both_outcomes(const char* where, const RecorderSettings& settings) {
    SCOPED_TRACE(where);
    program_(settings, false, [&](Host& host) {
      host.end();
      EXPECT_EQ(host.mistakes(), std::vector<std::string>{});
      EXPECT_FALSE(host.suspects(rule_));
    });
    program_(settings, true, [&](Host& host) {
      host.end();
      const std::vector<std::string> mistakes = host.mistakes();
      EXPECT_EQ(!mistakes.empty() ? mistakes.front() : host.suspects(rule_) ? rule_ : "", rule_);
    });
  }

  std::string rule_;
  Needs needs_;
  Program program_;
};

TEST(HostRules, EachHasATest) {
  for (const Rule& rule : host_rules()) EXPECT_TRUE(tested_rules().contains(rule.id)) << rule.id;
}

}  // namespace

bool add_rule_test(const char* rule, Needs needs, Program program) {
  std::string name = rule;
  std::replace(name.begin(), name.end(), '-', '_');
  testing::RegisterTest("Rule", name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [=] { return new RuleTest(rule, needs, program); });
  return tested_rules().insert(rule).second;
}

Host::Host(RecorderSettings settings) {
  set_active_recorder(&recorder);
  settings.device = driver.device;
  settings.report = [this](ReportEntry entry) { entries.push_back(std::move(entry)); };
  start_recorder(std::move(settings));
  connect();
  begin_answer();
}

Host::~Host() {
  if (recorder.model().in_answer) end();
  RunningScope::set(Running::other);
  set_active_recorder(nullptr);
}

void Host::end() {  // NOLINT(readability-convert-member-functions-to-static)
  end_answer(false);
  end_check();
}

std::vector<std::string> Host::mistakes() const {
  std::vector<std::string> ids;
  for (const ReportEntry& entry : entries) {
    if (entry.type == ReportEntry::Type::finding || entry.type == ReportEntry::Type::failed_call)
      ids.push_back(entry.finding.rule);
  }
  return ids;
}

bool Host::suspects(std::string_view rule) const {
  return std::any_of(entries.begin(), entries.end(), [&](const ReportEntry& entry) {
    return entry.type == ReportEntry::Type::suspected_cause && entry.finding.rule == rule;
  });
}

void Host::connect() {
  context = kept(clCreateContext(nullptr, static_cast<cl_uint>(devices.size()), devices.data(),
                                 nullptr, nullptr, nullptr));
  queue = new_queue();
  buffer = new_buffer();
}

void Host::move_to(std::vector<PlayedDevice> played) {
  const PlayedMachine machine = play({{.devices = std::move(played)}});
  devices.clear();
  for (const PlayedDevice& device : machine.front().devices) devices.push_back(device.id);
  connect();
}

cl_command_queue Host::new_queue(cl_command_queue_properties bits, std::size_t device) {
  return kept(clCreateCommandQueue(context, devices.at(device), bits, nullptr));
}

cl_mem Host::new_buffer(cl_mem_flags flags, std::size_t bytes, void* from) const {
  return kept(clCreateBuffer(context, flags, bytes, from, nullptr));
}

cl_mem Host::new_image() const {
  const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = shape.image_height = 4;
  return kept(clCreateImage(context, 0, &format, &shape, nullptr, nullptr));
}

cl_program Host::new_program(const char* parameters) const {
  return kept(clCreateProgramWithSource(context, 1, &parameters, nullptr, nullptr));
}

cl_kernel Host::new_kernel(const char* parameters, const char* name) const {
  cl_program program = new_program(parameters);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  return kept(clCreateKernel(program, name, nullptr));
}

cl_kernel Host::kernel_on(cl_mem memory, const char* parameter) const {
  cl_kernel kernel = new_kernel(parameter);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory);
  return kernel;
}

cl_event Host::new_gate() const {
  return kept(clCreateUserEvent(context, nullptr));
}

cl_event Host::launch(cl_kernel kernel, size_t global, size_t local) const {
  cl_event event = nullptr;
  clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, &local, 0, nullptr, &event);
  return kept(event);
}

cl_event Host::read(cl_bool blocking, void* to, std::size_t bytes) {
  cl_event event = nullptr;
  clEnqueueReadBuffer(queue, buffer, blocking, 0, bytes, to != nullptr ? to : data.data(), 0,
                      nullptr, &event);
  return kept(event);
}

cl_event Host::write(cl_bool blocking, const void* from) {
  cl_event event = nullptr;
  clEnqueueWriteBuffer(queue, buffer, blocking, 0, kBytes, from != nullptr ? from : data.data(), 0,
                       nullptr, &event);
  return kept(event);
}

cl_event Host::fill(cl_command_queue in, const Events& after) const {
  const int pattern = 7;
  cl_event event = nullptr;
  clEnqueueFillBuffer(in, buffer, &pattern, sizeof pattern, 0, kBytes,
                      static_cast<cl_uint>(after.size()), after.empty() ? nullptr : after.data(),
                      &event);
  return kept(event);
}

char* Host::map(cl_map_flags flags, cl_bool blocking) const {
  return static_cast<char*>(
      clEnqueueMapBuffer(queue, buffer, blocking, flags, 0, kBytes, 0, nullptr, nullptr, nullptr));
}

void Host::unmap(void* pointer) const {
  clEnqueueUnmapMemObject(queue, buffer, pointer, 0, nullptr, nullptr);
}

}  // namespace workbook::trace::tests
