#include "check/programs.hpp"

#include <fmt/format.h>

#include <map>
#include <variant>

#include "check/check.hpp"
#include "check/session.hpp"
#include "check/signature.hpp"
#include "text/text.hpp"
#include "verdict/build_log.hpp"

namespace workbook::check {
namespace {

constexpr const char* kNoDouble = "double_is_optional";  // What no_double.cl renames it to.

// It ends by making the compiler name the student's file.
std::string preamble(const std::string& file, const Dialect& dialect) {
  return fmt::format("{}{}{}#line 1 \"{}\"\n", plain_run() ? "" : given_source("no_double.cl"),
                     given_source("preamble.cl"), dialect.prelude, file);
}

std::string build_log(const cl::Program& program) {
  return program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device());
}

std::variant<cl::Program, Finding> build(const std::string& source, const std::string& file,
                                         const Dialect& dialect) {
  // Oclgrind's debugger lists the source as it is given, whatever #line says.
  const std::string before = in_kernel_debugger() ? dialect.prelude : preamble(file, dialect);
  cl::Program program(context(), before + std::string(without_bom(source)) + "\n");
  try {
    program.build(dialect.options.c_str());
    const std::string warning = first_warning(build_log(program), file);
    if (!warning.empty()) report({ReportEntry::Type::note, warning});
    trace::keep(program());
    return program;
  } catch (const cl::BuildError&) {
    Finding finding = first_build_error(build_log(program), file);
    const std::vector<std::string_view> lines = lines_of(source);
    if (finding.line > 0 && finding.line <= std::ssize(lines)) {
      const std::string advice = reserved_word_advice(lines[finding.line - 1]);
      if (!advice.empty()) finding.message += "\n" + advice;
    }
    if (contains(finding.message, kNoDouble)) {
      finding.kind = Kind::portability;
      finding.message = "the kernel uses double, which many GPUs do not have\nUse float.";
    }
    return finding;
  }
}

cl::Program program_from(const fs::path& path, const Dialect& dialect) {
  static std::map<std::pair<fs::path, std::string>, std::variant<cl::Program, Finding>> built;
  const std::pair key{path, dialect.options + "\n" + dialect.prelude};
  if (!built.contains(key)) {
    auto outcome = build(read_file(path), to_text(path.filename()), dialect);
    built[key] = std::move(outcome);
  }
  if (const Finding* finding = std::get_if<Finding>(&built[key])) stop(*finding);
  return std::get<cl::Program>(built[key]);
}

[[noreturn]] void stop_for_missing_kernel(const std::string& file, const std::string& name,
                                          std::string_view signature, const std::string& others) {
  stop({.kind = Kind::wrong_signature,
        .message = fmt::format("there is no kernel named {0}{1}\nThe check launches\n"
                               "    kernel void {0}({2})",
                               name, others.empty() ? "" : ", only " + others, signature),
        .file = file});
}

}  // namespace

cl::Device device() {
  return context().getInfo<CL_CONTEXT_DEVICES>().front();
}

cl::Context context() {
  static const cl::Context shared = [] {
    cl::Context made{cl::Device(trace::recorded_device())};
    trace::keep(made());
    return made;
  }();
  return shared;
}

cl::CommandQueue make_queue(cl_command_queue_properties properties) {
  if ((properties & ~device().getInfo<CL_DEVICE_QUEUE_PROPERTIES>()) != 0) {
    skip("out-of-order queues");
  }
  return {context(), device(), properties};
}

void require_images() {
  if (device().getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE) skip("images");
}

cl::Program answer_program(const std::string& id, const Dialect& dialect) {
  const std::string file = id + ".cl";
  cl::Program program = program_from(answers_folder() / file, dialect);
  trace::set_answer_file(program(), file);
  return program;
}

cl::Kernel answer_kernel(const std::string& id, const std::string& name, std::string_view signature,
                         const Dialect& dialect) {
  const std::string file = id + ".cl";
  const cl::Program program = answer_program(id, dialect);
  const std::string names = program.getInfo<CL_PROGRAM_KERNEL_NAMES>();
  if (!contains(";" + names + ";", ";" + name + ";")) {
    stop_for_missing_kernel(file, name, signature, shorten(names, 200));
  }
  cl::Kernel kernel(program, name.c_str());
  if (auto misfit = find_misfit(trace::parameters_of(kernel()), parse_signature(signature))) {
    stop({.kind = Kind::wrong_signature,
          .message = fmt::format("{} {}\nThe check launches\n    kernel void {}({})", name, *misfit,
                                 name, signature),
          .file = file});
  }
  return kernel;
}

std::string given_source(const std::string& path) {
  return read_file(given_file(path));
}

cl::Program given_program(const std::string& path, const Dialect& dialect) {
  return program_from(given_file(path), dialect);
}

cl::Kernel given_kernel(const std::string& path, const std::string& name, const Dialect& dialect) {
  return {given_program(path, dialect), name.c_str()};
}

}  // namespace workbook::check
