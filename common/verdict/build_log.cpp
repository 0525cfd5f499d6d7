#include "verdict/build_log.hpp"

#include <charconv>
#include <vector>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kLongestMessage = 400;
constexpr std::size_t kNowhere = std::string_view::npos;

// The N of "file:N" or "file(N)" in a line of the log, or 0.
int line_number(std::string_view line, const std::string& file) {
  for (std::size_t at = line.find(file); at != kNowhere; at = line.find(file, at + 1)) {
    const std::string_view rest = line.substr(at + file.size());
    const bool whole_name = at == 0 || contains("/\\ \t", line.substr(at - 1, 1));
    int number = 0;
    if (whole_name && (rest.starts_with(':') || rest.starts_with('('))) {
      std::from_chars(rest.data() + 1, rest.data() + rest.size(), number);
    }
    if (number > 0) return number;
  }
  return 0;
}

// What a line says after its place and its `severity`, or "" if it has another.
std::string_view text_after(std::string_view line, const std::string& severity) {
  if (line.starts_with(severity + ": ")) {  // PoCL: "error: FILE:3:5: text"
    line.remove_prefix(severity.size() + 2);
    const std::size_t place_end = line.find(": ");
    return place_end == kNowhere ? line : line.substr(place_end + 2);
  }
  for (const std::string& mark : {": " + severity, ": fatal " + severity}) {
    const std::size_t at = line.find(mark);  // "FILE:3:5: error: text", "FILE(3): error C1: text"
    const std::size_t colon = at == kNowhere ? kNowhere : line.find(": ", at + mark.size());
    if (colon != kNowhere) return line.substr(colon + 2);
  }
  return {};
}

// What follows a linker's words for a missing symbol, or "".
std::string_view symbol_missed_in(std::string_view line) {
  if (line.ends_with("\", referenced from:")) return line.substr(line.find('"') + 1);
  for (const std::string_view mark : {"undefined reference to `", "undefined reference to '",
                                      "undefined symbol: ", "unresolved external symbol \""}) {
    const std::size_t at = line.find(mark);
    if (at == kNowhere) continue;
    const std::string_view symbol = line.substr(at + mark.size());
    constexpr std::string_view kAfterType = "__cdecl ";  // Microsoft's names the result's type too.
    const std::size_t type_end = symbol.find(kAfterType);
    return type_end == kNowhere ? symbol : symbol.substr(type_end + kAfterType.size());
  }
  return {};
}

}  // namespace

Finding first_build_error(std::string_view log, const std::string& file) {
  int place = 0;
  std::string error;
  const std::vector<std::string_view> lines = lines_of(log);
  for (const std::string_view line : lines) {
    const int number = line_number(line, file);
    const std::string_view text = text_after(line, "error");
    if (error.empty()) {
      // Before an error in a header, GCC names the line that led there. Other compilers do after.
      if (contains(line, "warning")) place = 0;
      if (number > 0 && (!text.empty() || contains(line, " from "))) place = number;
      if (number == 0 && !text.empty() && contains(log, ": note: in instantiation"))
        place = 0;  // So far it is only the line of an #include.
      error = shorten(text, kLongestMessage);
    } else if (place == 0) {
      place = number;
    }
    if (!error.empty() && place > 0) break;
  }
  if (!error.empty()) return finding_for("compile-error", {{"error", error}}, file, place);
  return finding_for("build-failed", {{"log", shorten(trim(log), kLongestMessage)}}, file);
}

std::string first_warning(std::string_view log, const std::string& file) {
  for (const std::string_view line : lines_of(log)) {
    const int number = line_number(line, file);
    const std::string_view text = text_after(line, "warning");
    if (number == 0 || text.empty()) continue;
    return "the compiler warns about " + file + ":" + std::to_string(number) + ": " +
           shorten(text, kLongestMessage);
  }
  return "";
}

std::string undefined_function(std::string_view log, std::string_view ours) {
  for (const std::string_view line : lines_of(log)) {
    const std::string_view symbol = symbol_missed_in(line);
    if (!symbol.empty() && !symbol.starts_with(ours))
      return std::string(symbol.substr(0, symbol.find_first_of("(['\"")));
  }
  return "";
}

}  // namespace workbook
