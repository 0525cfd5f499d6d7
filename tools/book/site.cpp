// Runs Doxygen in a scratch folder, where every path is plain and relative, and moves the site to
// the cache only when it is whole.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "book/commands.hpp"
#include "book/pages.hpp"
#include "cli/browser.hpp"
#include "cli/display.hpp"
#include "engine/process.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::runtime_error missing_package(std::string_view package, std::string_view advice = "") {
  return std::runtime_error(
      fmt::format("the book needs {0}, which is missing. On Debian and Ubuntu, run:\n"
                  "    sudo apt-get install {0}{1}",
                  package, advice));
}

void require_program(const std::vector<std::string>& command, std::string_view package) {
  try {
    if (run({.command = command}).succeeded()) return;
  } catch (const std::runtime_error&) {
    // It cannot be started, which the error below says better.
  }
  throw missing_package(package);
}

// conda-forge has no package of it, so there the book keeps Doxygen's own look.
fs::path find_theme(const Installation& installation) {
  std::vector<std::string> folders = {os::environment("WORKBOOK_THEME_DIR")};
  if (folders[0].empty() && !installation.conda.empty()) return {};
  if (folders[0].empty()) {
    folders = {"/usr/share/doxygen-awesome-css", "/usr/local/share/doxygen-awesome-css"};
  }
  for (const std::string& folder : folders) {
    if (fs::exists(to_path(folder) / "doxygen-awesome.css")) return to_path(folder);
  }
  throw missing_package("doxygen-awesome-css",
                        "\nElsewhere, set WORKBOOK_THEME_DIR to the folder with its CSS files.");
}

// Copies bytes but not permissions, since the originals may be read-only.
void copy_files(const fs::path& from, const fs::path& to, std::string_view ending = "") {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
    if (entry.is_regular_file() && to_text(entry.path()).ends_with(ending)) {
      write_file(to / entry.path().lexically_relative(from), read_file(entry.path()));
    }
  }
}

// Doxygen's own search knows only how titles and names begin. search.js looks through all the text,
// which it gets as a script, since a page from file:// may not fetch other files.
void write_search_data(const fs::path& site) {
  nlohmann::json pages = nlohmann::json::object();
  for (const fs::directory_entry& entry : fs::directory_iterator(site)) {
    // Besides its page, each Markdown file gets an empty one, which nothing links to.
    const std::string name = to_text(entry.path().filename());
    if (!name.ends_with(".html") || name.ends_with("_8md.html")) continue;
    const std::string html = read_file(entry.path());
    const std::size_t start = html.find("<div class=\"header\">");
    if (start == std::string::npos) continue;
    pages[name] = html.substr(start, html.find("<!-- doc-content -->") - start);
  }
  write_file(site / "search-data.js",
             fmt::format("const bookPages = {};\n",
                         pages.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)));
}

// Returns the folder of the site, which is inside `work`.
fs::path build_site(const Course& course, const fs::path& theme, const fs::path& work) {
  // docs/book/Doxyfile names these folders.
  for (const char* name : {"doxygen-awesome.css", "doxygen-awesome-sidebar-only.css"})
    write_file(work / "theme" / name, theme.empty() ? "" : read_file(theme / name));
  copy_files(course.root / "docs" / "book", work);
  for (const char* ending : {".hpp", ".inc"})
    copy_files(course.root / "common", work / "common", ending);
  fs::path site = work / "site";
  BookContents contents = book_contents(course);
  for (const auto& [name, text] : contents.pages) write_file(work / "pages" / (name + ".md"), text);
  for (const auto& [name, file] : contents.pictures) write_file(site / name, read_file(file));

  const Outcome doxygen = run({.command = {"doxygen", "Doxyfile"}, .folder = work});
  if (!doxygen.succeeded()) {
    throw std::runtime_error(
        fmt::format("Doxygen could not build the book:\n{}", trim(doxygen.tail)));
  }
  // Another version of Doxygen may well warn, which is no reason to go without the book.
  for (const std::string_view line : lines_of(doxygen.output)) contents.warnings.emplace_back(line);
  for (const std::string& warning : contents.warnings) {
    fmt::print(stderr, "{}\n", printable(warning));
  }
  write_search_data(site);
  return site;
}

}  // namespace

int open_book(Engine& engine) {
  require_program({"doxygen", "--version"}, "doxygen");
  require_program({"dot", "-V"}, "graphviz");
  const ScratchFolder work;
  const fs::path site = build_site(engine.course(), find_theme(engine.installation()), work.path());
  const fs::path& cache = engine.installation().cache;
  fs::create_directories(cache);
  {
    const os::FileLock lock(cache / "book.lock");
    fs::remove_all(cache / "book");
    copy_files(site, cache / "book");
  }
  fmt::print("{}\n", open_page(cache / "book" / "index.html"));
  return 0;
}

}  // namespace workbook
