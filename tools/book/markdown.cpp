#include "book/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "text/text.hpp"

namespace workbook {
namespace {

// For a heading, which cannot hold HTML.
std::string doxygen_text(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (contains("\\@&$#<>%", {&c, 1})) safe += '\\';
    safe += c;
  }
  return safe;
}

// Doxygen's Markdown is not GitHub's, so a page is given to it as HTML. It gets only the headings,
// for its tree of contents, and the blocks of C and C++, for their colours.
class PageWriter {
 public:
  PageWriter(std::string_view page, const Addresses& address_of)
      : page_(page), address_of_(address_of) {}

  std::string write(const Markdown& blocks) {
    add(blocks);
    add_for_doxygen("");
    return done_;
  }

 private:
  void add(const Markdown& nodes) {
    for (const MarkdownNode& node : nodes) add(node);
  }

  void add(const MarkdownNode& node) {
    using Type = MarkdownType;
    static const std::map<Type, const char*> elements = {
        {Type::paragraph, "p"}, {Type::quotation, "blockquote"},
        {Type::code, "code"},   {Type::emphasis, "em"},
        {Type::strong, "b"},    {Type::summary, "summary"}};
    switch (node.type) {
      case Type::heading:
        return add_heading(node);
      case Type::code_block:
        return add_code(node);
      case Type::list:
        return add_list(node);
      case Type::table:
        return add_table(node.children);
      case Type::link:
      case Type::image:
        return add_link_or_image(node);
      case Type::rule:
      case Type::tag:
        html_ += node.type == Type::rule ? "<hr>" : node.text;
        return;
      case Type::text:
        html_ += html_text(node.text);
        return;
      default:
        return add_element(elements.at(node.type), "", node);
    }
  }

  void add_element(std::string_view name, std::string_view attributes, const MarkdownNode& node) {
    html_ += fmt::format("<{}{}>{}", name, attributes, html_text(node.text));
    add(node.children);
    html_ += fmt::format("</{}>", name);
  }

  void add_for_doxygen(const std::string& lines) {
    if (!html_.empty()) done_ += raw_html(std::exchange(html_, ""));
    done_ += lines;
  }

  void add_heading(const MarkdownNode& node) {
    const std::string words = plain_text(node.children);
    std::string slug = heading_slug(words);
    if (const int earlier = slugs_[slug]++; earlier > 0) slug += fmt::format("-{}", earlier);
    add_for_doxygen(fmt::format("\n{} {} {{#{}}}\n\n", std::string(node.number.value_or(1), '#'),
                                doxygen_text(words), section_label(page_, slug)));
  }

  void add_code(const MarkdownNode& node) {
    if ((node.attribute == "c" || node.attribute == "cpp") && !contains(node.text, "endcode")) {
      add_for_doxygen(fmt::format("\\code{{.cpp}}\n{}\\endcode\n", node.text));
    } else {
      add_element("pre", R"( class="fragment")", node);
    }
  }

  void add_list(const MarkdownNode& list) {
    html_ += list.number ? fmt::format(R"(<ol start="{}">)", *list.number) : "<ul>";
    for (const MarkdownNode& item : list.children) {
      html_ += "<li>";
      for (const MarkdownNode& block : item.children)
        list.tight&& block.type == MarkdownType::paragraph ? add(block.children) : add(block);
      html_ += "</li>";
    }
    html_ += list.number ? "</ol>" : "</ul>";
  }

  // The classes are those of Doxygen's own tables, which the theme styles.
  void add_table(const Markdown& rows) {
    static const std::map<std::string, const char*> sides = {
        {"", "None"}, {"l", "Left"}, {"c", "Center"}, {"r", "Right"}};
    html_ += R"(<table class="markdownTable">)";
    for (const MarkdownNode& row : rows) {
      const bool head = &row == &rows.front();
      html_ += head ? R"(<tr class="markdownTableHead">)" : "<tr>";
      for (const MarkdownNode& cell : row.children) {
        add_element(head ? "th" : "td",
                    fmt::format(R"( class="markdownTable{}{}")", head ? "Head" : "Body",
                                sides.at(cell.attribute)),
                    cell);
      }
      html_ += "</tr>";
    }
    html_ += "</table>";
  }

  void add_link_or_image(const MarkdownNode& node) {
    const std::string address = html_text(address_of_(node.attribute));
    if (address.empty()) {
      add(node.children);
    } else if (node.type == MarkdownType::link) {
      add_element("a", fmt::format(R"( href="{}")", address), node);
    } else {
      html_ += fmt::format(R"(<img class="figure" src="{}" alt="{}"/>)", address,
                           html_text(plain_text(node.children)));
    }
  }

  std::string_view page_;
  const Addresses& address_of_;
  std::map<std::string, int> slugs_;
  std::string html_;  // What has not yet joined `done_`.
  std::string done_;
};

}  // namespace

std::string html_text(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (contains("&<>\"|*\\@$\t\n", {&c, 1})) {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else {
      safe += c;
    }
  }
  return safe;
}

std::string raw_html(std::string_view html) {
  return fmt::format("\\htmlonly[block]\n{}\n\\endhtmlonly\n", html);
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

std::string for_doxygen(const Markdown& blocks, std::string_view page,
                        const Addresses& address_of) {
  return PageWriter(page, address_of).write(blocks);
}

}  // namespace workbook
