#include "check/programs.hpp"

#include <fmt/format.h>

#include <map>
#include <tuple>
#include <variant>

#include "check/check.hpp"
#include "check/session.hpp"
#include "check/signature.hpp"
#include "text/text.hpp"
#include "trace/kernel/language/review.hpp"
#include "verdict/build_log.hpp"
#include "verdict/kernel_errors.hpp"

namespace workbook::check {
namespace {

constexpr const char* kNoDouble = "double_is_optional";  // What no_double.cl renames it to.

// It ends by making the compiler name the student's file.
std::string preamble(const std::string& file, const Dialect& dialect, bool has_double) {
  return fmt::format("{}{}{}#line 1 \"{}\"\n", has_double ? "" : given_source("no_double.cl"),
                     given_source("preamble.cl"), dialect.prelude, file);
}

std::string build_log(const cl::Program& program) {
  return program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device());
}

Finding or_uses_double(Finding error) {
  const bool names_double = contains(error.field("error"), kNoDouble);
  return names_double ? finding_for("uses-double", {}, error.file, error.line) : std::move(error);
}

// It comes before the driver's build, on which some mistakes crash. If clang cannot read the file,
// the tracer says so later.
trace::LanguageReview review(const fs::path& path, const Dialect& dialect, bool has_double) {
  const std::string clang = clang_for_tracing();
  if (clang.empty() || in_kernel_debugger()) return {};
  try {
    trace::LanguageReview found = trace::review_language(
        {std::string(without_bom(read_file(path))), to_text(path.filename()), dialect.options,
         (has_double ? "" : given_source("no_double.cl")) + dialect.prelude},
        clang);
    if (found.mistake) found.mistake = or_uses_double(*found.mistake);
    for (const Finding& note : found.notes) report({ReportEntry::Type::note, note.message});
    return found;
  } catch (const std::runtime_error&) {
    return {};
  }
}

// Ends the check unless the file is OpenCL C, or the run goes on after such a finding. Returns
// whether the file needs double for that.
bool require_opencl_c(const fs::path& path, const Dialect& dialect, bool has_double = false) {
  static std::map<std::tuple<fs::path, std::string, bool>, trace::LanguageReview> reviews;
  const std::tuple key{path, dialect.options + "\n" + dialect.prelude, has_double};
  if (!reviews.contains(key)) reviews[key] = review(path, dialect, has_double);
  const std::optional<Finding>& mistake = reviews[key].mistake;
  if (!mistake) return has_double;
  if (severity_of(*mistake) == Severity::wrong_output) stop(*mistake);
  report_finding(*mistake);
  stop_if_failed();
  if (has_double || mistake->rule != "uses-double") return has_double;
  return require_opencl_c(path, dialect, true);
}

std::variant<cl::Program, Finding> build(const std::string& source, const std::string& file,
                                         const Dialect& dialect, bool has_double) {
  // Oclgrind's debugger lists the source as it is given, whatever #line says.
  const std::string before =
      in_kernel_debugger() ? dialect.prelude : preamble(file, dialect, has_double);
  cl::Program program(context(), before + std::string(without_bom(source)) + "\n");
  try {
    program.build(dialect.options.c_str());
    const std::string warning = first_warning(build_log(program), file);
    if (!warning.empty()) report({ReportEntry::Type::note, warning});
    trace::keep(program());
    return program;
  } catch (const cl::BuildError&) {
    return or_uses_double(with_its_fix(first_build_error(build_log(program), file),
                                       {source, contains(dialect.options, "-cl-std=CL2") ||
                                                    contains(dialect.options, "-cl-std=CL3")}));
  }
}

cl::Program program_from(const fs::path& path, const Dialect& dialect,
                         bool has_double = plain_run()) {
  static std::map<std::tuple<fs::path, std::string, bool>, std::variant<cl::Program, Finding>>
      built;
  const std::tuple key{path, dialect.options + "\n" + dialect.prelude, has_double};
  if (!built.contains(key)) {
    auto outcome = build(read_file(path), to_text(path.filename()), dialect, has_double);
    built[key] = std::move(outcome);
  }
  const Finding* finding = std::get_if<Finding>(&built[key]);
  if (finding == nullptr) return std::get<cl::Program>(built[key]);
  if (has_double || !tolerates(*finding)) stop(*finding);
  report_finding(*finding);
  return program_from(path, dialect, true);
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
  const fs::path path = answers_folder() / file;
  cl::Program program = program_from(path, dialect, require_opencl_c(path, dialect) || plain_run());
  trace::set_answer_file(program(), file);
  return program;
}

cl::Kernel answer_kernel(const std::string& id, const std::string& name, std::string_view signature,
                         const Dialect& dialect) {
  const std::string file = id + ".cl";
  const cl::Program program = answer_program(id, dialect);
  const std::string names = program.getInfo<CL_PROGRAM_KERNEL_NAMES>();
  if (!contains(";" + names + ";", ";" + name + ";")) {
    const Field others = names.empty() ? Field("none", "") : Field("others", shorten(names, 200));
    stop(finding_for("kernel-missing", {{"kernel", name}, {"signature", signature}, others}, file));
  }
  cl::Kernel kernel(program, name.c_str());
  if (auto mismatch = find_mismatch(name, trace::parameters_of(kernel()), signature)) {
    mismatch->file = file;
    stop(*mismatch);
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
