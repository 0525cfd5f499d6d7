#include "book/pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <deque>
#include <set>

#include "book/markdown.hpp"
#include "ocl/error_reference.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// Paths are from the course's root, with forward slashes.
constexpr const char* kFrontPage = "README.md";
constexpr const char* kErrorPage = "docs/errors.md";  // Only the book has it.
constexpr const char* kNoBreakSpace = "\xC2\xA0";

struct BookPage {
  std::string path{};
  std::string title{};
  Markdown blocks{};     ///< What follows the title.
  std::string parent{};  ///< The path of the page that it is listed under.
};

std::string lesson_path(std::string_view chapter) {
  return fmt::format("chapters/{}/README.md", chapter);
}

// 6 for "06-pooling".
int number_of(std::string_view folder) {
  return std::atoi(std::string(folder).c_str());
}

// "chapters-06-pooling" for that chapter's README.md. It is safe as a label and as a file's name.
std::string name_in_book(std::string_view path) {
  if (path == kFrontPage) return "index";
  for (const std::string_view ending : {"/README.md", ".md"}) {
    if (path.ends_with(ending)) path.remove_suffix(ending.size());
  }
  std::string name;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80) {
      name += fmt::format("{:x}", byte);
    } else if (std::isalnum(byte) != 0 || c == '_') {
      name += c;
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return name;
}

std::string error_entries() {
  std::string text;
  for (const ocl::KnownError& error : ocl::known_errors()) {
    text += fmt::format("\n## {} ({})\n\n{}\n\n- {}\n", error.name, error.code,
                        escape_markdown(error.meaning), escape_markdown(error.cause));
    for (const std::string_view cause : error.other_causes) {
      if (!cause.empty()) text += fmt::format("- {}\n", escape_markdown(cause));
    }
    if (error.chapter.empty()) continue;
    text += fmt::format("\nLesson: [chapter {}, {}](../{}#{})\n", number_of(error.chapter),
                        escape_markdown(error.section), lesson_path(error.chapter),
                        heading_slug(error.section));
  }
  return text;
}

class BookCollector {
 public:
  explicit BookCollector(const Course& course) : course_(course) {
    add_page(kFrontPage, read(kFrontPage), "");
    add_chapters();
    add_start();
    add_docs();
  }

  BookContents collect() {
    // Following a page's links may add pages, which a deque takes without moving the others.
    for (std::size_t i = 0; i < pages_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const BookPage& page = pages_[i];
      const std::string name = name_in_book(page.path);
      contents_.pages[name] =
          fmt::format("# {} {{#{}}}\n", page.title, page.parent.empty() ? "mainpage" : name) +
          for_doxygen(page.blocks, name,
                      [&](std::string_view target) { return address(page, target); });
    }
    for (const BookPage& page : pages_) contents_.pages[name_in_book(page.path)] += ending(page);
    return contents_;
  }

 private:
  [[nodiscard]] std::string read(const std::string& path) const {
    return read_file(course_.root / to_path(path));
  }

  BookPage& add_page(const std::string& path, std::string_view text, const std::string& parent) {
    BookPage page{path, to_text(to_path(path).stem()), parse_markdown(text), parent};
    if (!page.blocks.empty() && page.blocks.front().type == MarkdownType::heading &&
        page.blocks.front().number == 1) {
      page.title = plain_text(page.blocks.front().children);
      page.blocks.erase(page.blocks.begin());
    }
    return pages_.emplace_back(std::move(page));
  }

  void add_listing(const std::string& path, std::string_view code, const std::string& parent,
                   std::string_view remark = "") {
    const fs::path file = to_path(path);
    const bool coloured = std::set<fs::path>{".cl", ".cpp", ".hpp"}.contains(file.extension());
    add_page(path,
             fmt::format("# {}\n\n`{}`{}\n\n`````{}\n{}\n`````\n",
                         escape_markdown(to_text(file.filename())), path, remark,
                         coloured ? "cpp" : "", trim(code)),
             parent);
  }

  void add_chapters() {
    for (const Exercise& exercise : course_.exercises) {
      if (exercise.own) continue;  // It joins the book of a hand-out.
      const std::string lesson = lesson_path(exercise.chapter);
      if (!has_page(lesson)) {
        std::string& title = add_page(lesson, read(lesson), kFrontPage).title;
        const std::string number = fmt::format("{}.", number_of(exercise.chapter));
        if (title.starts_with(number + " ")) title.erase(0, number.size() + 1);
        // With an ordinary space, Doxygen would take the title for a list, and number it 1.
        title.insert(0, number + kNoBreakSpace);
        reading_order_.push_back(&pages_.back());
      }
      add_task(exercise, lesson);
    }
  }

  void add_task(const Exercise& exercise, const std::string& lesson) {
    const std::string folder = "chapters/" + exercise.folder + "/";
    BookPage& task = add_page(folder + "README.md", read(folder + "README.md"), lesson);
    task.title.insert(0, fmt::format("{}.{} ", number_of(exercise.chapter),
                                     number_of(to_text(to_path(exercise.folder).filename()))));
    reading_order_.push_back(&task);
    std::string files;
    for (const auto& [name, skeleton] : exercise.skeleton()) {
      add_listing(folder + name, skeleton, task.path, ", as it is before you edit it.");
      files += fmt::format("- Yours to edit: [`{0}{1}`]({1})\n", folder, name);
    }
    if (exercise.has_host_code())
      files += fmt::format("- Given: [`{0}.hpp`]({0}.hpp)\n", exercise.id);
    const Markdown section = parse_markdown(
        fmt::format("## Files\n\n{}\n```sh\n./workbook check {}\n```\n", files, exercise.id));
    task.blocks.insert(find_heading(task.blocks, "Hints"), section.begin(), section.end());
  }

  void add_start() {
    if (reading_order_.empty()) return;
    const BookPage& first = *reading_order_.front();
    const Markdown start = parse_markdown(
        fmt::format(fmt::runtime(read("docs/book/start.md.in")),
                    fmt::arg("title", escape_markdown(first.title)), fmt::arg("path", first.path)));
    Markdown& front = pages_.front().blocks;
    front.insert(front.begin(), start.begin(), start.end());
  }

  // In the order in which the front page mentions them, and the others after those.
  void add_docs_in(const std::string& folder, const std::string& parent) {
    const std::string front = read(kFrontPage);
    std::set<std::pair<std::size_t, std::string>> found;
    std::error_code absent;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(course_.root / to_path(folder), absent)) {
      const std::string name = to_text(entry.path().filename());
      const std::string path = fmt::format("{}/{}", folder, name);
      if (name.ends_with(".md") && !name.starts_with('.') && !has_page(path))
        found.emplace(front.rfind(path + ")"), path);
    }
    for (const auto& [place, path] : found) add_page(path, read(path), parent);
  }

  void add_docs() {
    for (const char* reader : {"student", "instructor", "maintainer"}) {
      const std::string folder = fmt::format("docs/{}", reader);
      BookPage& group = add_page(folder + "/README.md", "", kFrontPage);
      group.title = fmt::format("For {}s", reader);
      add_docs_in(folder, group.path);
      std::string list;
      for (const BookPage& page : pages_) {
        if (page.parent == group.path)
          list += fmt::format("- [{}](<../../{}>)\n", escape_markdown(page.title), page.path);
      }
      group.blocks = parse_markdown(list);
    }
    add_docs_in("docs", kFrontPage);
    add_page(kErrorPage, read("docs/book/errors.md") + error_entries(), kFrontPage);
    add_page("search.md", read("docs/book/search.md"), kFrontPage);
  }

  [[nodiscard]] bool has_page(const std::string& path) const {
    return std::any_of(pages_.begin(), pages_.end(),
                       [&](const BookPage& page) { return page.path == path; });
  }

  // Adds the target to the book if it belongs there.
  std::string address(const BookPage& from, std::string_view target) {
    if (contains(target, "://") || target.starts_with("mailto:")) return std::string(target);
    const std::size_t hash = std::min(target.find('#'), target.size());
    const fs::path file = (to_path(from.path).parent_path() / to_path(target.substr(0, hash)));
    std::string path = hash == 0 ? from.path : to_text(file.lexically_normal());
    const bool folder = fs::is_directory(course_.root / to_path(path));
    if (folder) path = to_text((file / "README.md").lexically_normal());

    if (!has_page(path)) {
      // The solutions, and the known answers in tests/, stay out.
      if (folder || !(path.starts_with("chapters/") || path.starts_with("docs/"))) return "";
      if (!fs::exists(course_.root / to_path(path))) {
        // A hand-out may lack whole chapters.
        if (fs::exists(course_.root / "solutions"))
          contents_.warnings.push_back(
              fmt::format("{} links to {}, which is not there", from.path, path));
        return "";
      }
      if (std::set<fs::path>{".svg", ".png", ".jpg", ".gif"}.contains(file.extension())) {
        std::string picture = name_in_book(path) + to_text(file.extension());
        contents_.pictures[picture] = course_.root / to_path(path);
        return picture;
      }
      if (path.ends_with(".md")) {
        add_page(path, read(path), from.path);
      } else {
        add_listing(path, read(path), from.path);
      }
    }
    const std::string name = name_in_book(path);
    const bool section = hash < target.size() && path.ends_with(".md");
    return name + ".html" + (section ? "#" + section_label(name, target.substr(hash + 1)) : "");
  }

  // Where to go on, and the list from which Doxygen makes the tree of pages.
  [[nodiscard]] std::string ending(const BookPage& page) const {
    const auto link = [](const char* side, const BookPage* to) {
      return fmt::format(R"(<a href="{}.html" class="{}">{}</a> )", name_in_book(to->path), side,
                         html_text(to->title));
    };
    std::string text;
    const auto here = std::find(reading_order_.begin(), reading_order_.end(), &page);
    if (here != reading_order_.end()) {
      if (here != reading_order_.begin()) text += link("previous", *(here - 1));
      if (here + 1 != reading_order_.end()) text += link("next", *(here + 1));
      text = raw_html(R"(<div class="neighbours">)" + text + "</div>");
    }
    text += "\n<div class=\"subpages\">\n";
    for (const BookPage& child : pages_) {
      if (child.parent == page.path) text += "\\subpage " + name_in_book(child.path) + "\n";
    }
    return text + "</div>\n";
  }

  const Course& course_;
  std::deque<BookPage> pages_;
  std::vector<const BookPage*> reading_order_;  // The lessons, each followed by its tasks.
  BookContents contents_;
};

}  // namespace

BookContents book_contents(const Course& course) {
  return BookCollector(course).collect();
}

}  // namespace workbook
