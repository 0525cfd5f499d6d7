#include "book/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

// Escapes what Doxygen would act on, apart from the characters in `kept`.
std::string escaped_for_doxygen(std::string_view text, std::string_view kept) {
  std::string safe;
  while (!text.empty()) {
    std::size_t length = 0;
    for (const std::string_view run : {"---", "--", "::"}) {
      if (length == 0 && text.starts_with(run)) length = run.size();
    }
    const std::string_view part = text.substr(0, std::max<std::size_t>(length, 1));
    const bool special = length > 0 || contains("\\@&$#<>%|*_[]`", part);
    if (special && !contains(kept, part)) safe += '\\';
    // Between plain quotes, escaped or not, Doxygen stops reading Markdown.
    safe += part == "\"" ? "&quot;" : part;
    text.remove_prefix(part.size());
  }
  return safe;
}

// Text for an attribute or an element that Doxygen copies, though it would expand a $(NAME).
std::string escaped_for_html(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (contains("&<>\"|\\@$\t", {&c, 1})) {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else {
      safe += c == '\n' ? ' ' : c;
    }
  }
  return safe;
}

std::string raw_html(std::string_view html) {
  return fmt::format("\\htmlonly{}\\endhtmlonly", html);
}

std::string_view attribute_of(std::string_view tag, std::string_view name) {
  const std::size_t at = tag.find(fmt::format("{}=\"", name));
  if (at == kNowhere) return {};
  tag.remove_prefix(at + name.size() + 2);
  return tag.substr(0, tag.find('"'));
}

// Rewrites what lies within paragraphs, lists and tables, and leaves their structure to Doxygen.
// Each take_ function consumes its construct if the rest of the text starts with one.
class InlineRewriter {
 public:
  InlineRewriter(std::string_view text, const Addresses& address_of)
      : rest_(text), address_of_(address_of) {}

  std::string rewrite() {
    while (!rest_.empty()) {
      if (take_escape() || take_code() || take_bold() || take_link() || take_tag() || take_rule())
        continue;
      const std::size_t end = std::min(rest_.find_first_of("\\`*![<&\n", 1), rest_.size());
      emit(escaped_for_doxygen(rest_.substr(0, end), "*_|"), end);
    }
    return bold_ ? done_ + "</b>" : done_;
  }

 private:
  bool emit(std::string_view text, std::size_t consumed) {
    done_ += text;
    rest_.remove_prefix(std::min(consumed, rest_.size()));
    return true;
  }

  bool take_escape() {
    if (rest_.size() < 2 || rest_[0] != '\\') return false;
    return std::ispunct(static_cast<unsigned char>(rest_[1])) != 0 &&
           emit(doxygen_text(rest_.substr(1, 1)), 2);
  }

  // The dashes under a table's head, and the mark of a quotation, are structure.
  bool take_rule() {
    if (rest_.starts_with("\n>")) return emit("\n>", 2);
    const std::string_view line = rest_.substr(0, rest_.find('\n', 1));
    return line.starts_with('\n') && contains(line, "--") &&
           line.find_first_not_of("\n|-: ") == kNowhere && emit(line, line.size());
  }

  bool take_code() {
    const std::string_view ticks = rest_.substr(0, rest_.find_first_not_of('`'));
    const std::size_t end = ticks.empty() ? kNowhere : rest_.find(ticks, ticks.size());
    if (end == kNowhere) return false;
    std::string code(trim(rest_.substr(ticks.size(), end - ticks.size())));
    std::replace(code.begin(), code.end(), '\n', ' ');
    const std::size_t line = done_.rfind('\n');
    const bool in_table = line != kNowhere && done_.compare(line, 2, "\n|") == 0;
    for (std::size_t at = 0; in_table && (at = code.find("\\|", at)) != kNowhere;)
      code.erase(at, 1);
    return emit("<code>" + doxygen_text(code) + "</code>", end + ticks.size());
  }

  // Doxygen misses the stars around code or a link.
  bool take_bold() {
    if (!rest_.starts_with("**")) return false;
    if (!bold_ && (rest_.starts_with("** ") || !contains(rest_.substr(2), "**"))) return false;
    bold_ = !bold_;
    return emit(bold_ ? "<b>" : "</b>", 2);
  }

  bool take_link() {
    const bool image = rest_.starts_with("![");
    if (!image && !rest_.starts_with('[')) return false;
    const std::size_t start = image ? 2 : 1;
    std::size_t middle = start;
    for (int depth = 1; middle < rest_.size(); ++middle) {
      if (rest_[middle] == '[') ++depth;
      if (rest_[middle] == ']' && --depth == 0) break;
    }
    const std::size_t end = rest_.find(')', middle);
    if (end == kNowhere || rest_[middle + 1] != '(') return false;
    const std::string_view text = rest_.substr(start, middle - start);
    const std::string_view target = rest_.substr(middle + 2, end - middle - 2);
    const std::string address = address_of_(target.substr(0, target.find(" \"")));
    if (image) return emit(picture(address, text), end + 1);
    const std::string shown = InlineRewriter(text, address_of_).rewrite();
    return emit(address.empty() ? shown : fmt::format("<a href=\"{}\">{}</a>", address, shown),
                end + 1);
  }

  // The HTML that pages may use. Any other tag is shown as text.
  bool take_tag() {
    if (rest_.starts_with("<!--") && contains(rest_, "-->")) return emit("", rest_.find("-->") + 3);
    for (const std::string_view known :
         {"<br>", "<kbd>", "</kbd>", "<sub>", "</sub>", "&nbsp;", "&amp;", "&lt;", "&gt;"}) {
      if (rest_.starts_with(known)) return emit(known, known.size());
    }
    const std::string_view tag = rest_.substr(0, rest_.find('>') + 1);
    if (tag.starts_with("<img ")) {
      return emit(picture(address_of_(attribute_of(tag, "src")), attribute_of(tag, "alt")),
                  tag.size());
    }
    return tag.starts_with("<http") && emit(tag, tag.size());
  }

  static std::string picture(std::string_view address, std::string_view description) {
    if (address.empty()) return doxygen_text(description);
    return raw_html(fmt::format(R"(<img class="figure" src="{}" alt="{}"/>)", address,
                                escaped_for_html(description)));
  }

  std::string_view rest_;
  const Addresses& address_of_;
  std::string done_;
  bool bold_ = false;
};

// `fence` is the line that opens the block, such as "```cpp".
std::string code_block(std::string_view fence, std::string_view code) {
  const std::string_view indent = fence.substr(0, fence.find('`'));
  const std::string_view language = trim(fence.substr(fence.rfind('`') + 1));
  if ((language == "c" || language == "cpp") && !contains(code, "endcode")) {
    return fmt::format("{0}\\code{{.cpp}}\n{1}{0}\\endcode\n", indent, code);
  }
  // Doxygen's \verbatim would turn a Makefile's tabs into spaces.
  std::string html;
  for (const std::string_view line : lines_of(code)) {
    html += escaped_for_html(line.substr(line.starts_with(indent) ? indent.size() : 0)) + "&#10;";
  }
  return fmt::format("{}\\htmlonly[block]<pre class=\"fragment\">{}</pre>\\endhtmlonly\n", indent,
                     html);
}

}  // namespace

std::string doxygen_text(std::string_view text) {
  return escaped_for_doxygen(text, "");
}

std::string heading_slug(std::string_view heading) {
  std::string slug;
  for (const char c : lower_case(trim(heading))) {
    if (c == ' ' || c == '-') slug += '-';
    if (c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0) slug += c;
  }
  return slug;
}

std::string section_label(std::string_view page, std::string_view slug) {
  std::string label = fmt::format("{}_{}", page, heading_slug(slug));
  // Doxygen would make a dash of two hyphens.
  std::replace(label.begin() + std::ssize(page), label.end(), '-', '_');
  return label;
}

std::string for_doxygen(std::string_view markdown, std::string_view page,
                        const Addresses& address_of) {
  std::string done;
  std::string pending;  // A paragraph or a block of code.
  std::string_view fence;
  std::map<std::string, int> slugs;
  const auto flush = [&] {
    done += InlineRewriter("\n" + std::exchange(pending, ""), address_of).rewrite().substr(1);
  };
  for (const std::string_view line : lines_of(markdown)) {
    const std::string_view bare = trim(line);
    const std::size_t level = line.find_first_not_of('#');
    if (!fence.empty() && bare.starts_with("```")) {
      done += code_block(std::exchange(fence, {}), std::exchange(pending, ""));
    } else if (bare.starts_with("```")) {
      flush();
      fence = line;
    } else if (fence.empty() && level > 0 && level != kNowhere && line[level] == ' ') {
      flush();
      std::string slug = heading_slug(line.substr(level));
      if (const int earlier = slugs[slug]++; earlier > 0) slug += fmt::format("-{}", earlier);
      std::string heading(line);
      std::erase(heading, '`');  // Doxygen's headings are plain text.
      done += fmt::format("{} {{#{}}}\n", heading, section_label(page, slug));
    } else if (fence.empty() && (bare.starts_with("<details") || bare.starts_with("<summary>") ||
                                 bare == "</details>")) {
      flush();
      done += fmt::format("\\htmlonly[block]\n{}\n\\endhtmlonly\n", bare);
    } else {
      pending += fmt::format("{}\n", line);
      if (fence.empty() && bare.empty()) flush();
    }
  }
  flush();
  return done;
}

}  // namespace workbook
