#include "course/markdown.hpp"

#include <cmark-gfm-extension_api.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "text/text.hpp"

// From cmark-gfm-core-extensions.h, which in some releases includes a file that is not installed.
extern "C" void cmark_gfm_core_extensions_ensure_registered();
extern "C" std::uint8_t* cmark_gfm_extensions_get_table_alignments(cmark_node* node);

namespace workbook {
namespace {

std::string or_empty(const char* text) {
  return text != nullptr ? text : "";
}

std::string html_attribute(std::string_view tag, const std::string& name) {
  const std::size_t at = tag.find(" " + name + "=\"");
  if (at == std::string_view::npos) return {};
  tag.remove_prefix(at + name.size() + 3);
  return std::string(tag.substr(0, tag.find('"')));
}

// If `html` starts with something that pages may use, adds that to `nodes`, and returns its length.
std::size_t add_known_html(Markdown& nodes, std::string_view html) {
  const auto up_to = [&](std::string_view end) {
    return html.substr(0, contains(html, end) ? html.find(end) + end.size() : 0);
  };
  if (html.starts_with("<!--")) return up_to("-->").size();
  const std::string_view tag = up_to(">");
  if (const std::string_view whole = up_to("</summary>"); tag == "<summary>" && !whole.empty()) {
    const std::string_view title = whole.substr(tag.size(), whole.rfind('<') - tag.size());
    nodes.push_back({MarkdownType::summary, plain_text(parse_markdown(title))});
    return whole.size();
  }
  if (tag.starts_with("<img ")) {
    nodes.push_back({.type = MarkdownType::image,
                     .attribute = html_attribute(tag, "src"),
                     .children = {{.text = html_attribute(tag, "alt")}}});
    return tag.size();
  }
  for (const std::string_view known : {"<details>", "<details open>", "</details>", "<br>", "<kbd>",
                                       "</kbd>", "<sub>", "</sub>"}) {
    if (tag != known) continue;
    nodes.push_back({MarkdownType::tag, std::string(tag)});
    return tag.size();
  }
  return 0;
}

// The parser leaves HTML as it is. What stands between the known tags is Markdown again.
Markdown from_html(std::string_view html, bool is_block) {
  Markdown nodes;
  const auto append = [&](const Markdown& more) {
    nodes.insert(nodes.end(), more.begin(), more.end());
  };
  std::size_t done = 0;
  for (std::size_t at = 0; (at = html.find('<', std::max(at, done))) != std::string_view::npos;
       ++at) {
    Markdown known;
    const std::size_t length = add_known_html(known, html.substr(at));
    if (length == 0) continue;
    append(parse_markdown(trim(html.substr(done, at - done))));
    append(known);
    done = at + length;
  }
  if (done > 0) {
    append(parse_markdown(trim(html.substr(done))));
    return nodes;
  }
  const MarkdownNode text{.text = std::string(trim(html))};
  return {is_block ? MarkdownNode{.type = MarkdownType::paragraph, .children = {text}} : text};
}

// Without its children.
MarkdownNode from_node(cmark_node* node, std::size_t position) {
  using Type = MarkdownType;
  // An extension's types have no constants that a shared library exports, but they have names.
  static const std::map<std::string, Type> types = {{"paragraph", Type::paragraph},
                                                    {"heading", Type::heading},
                                                    {"code_block", Type::code_block},
                                                    {"block_quote", Type::quotation},
                                                    {"list", Type::list},
                                                    {"item", Type::item},
                                                    {"table", Type::table},
                                                    {"table_header", Type::row},
                                                    {"table_row", Type::row},
                                                    {"table_cell", Type::cell},
                                                    {"thematic_break", Type::rule},
                                                    {"code", Type::code},
                                                    {"emph", Type::emphasis},
                                                    {"strong", Type::strong},
                                                    {"link", Type::link},
                                                    {"image", Type::image}};
  if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK) return {Type::text, " "};
  if (cmark_node_get_type(node) == CMARK_NODE_LINEBREAK) return {Type::tag, "<br>"};
  const auto type = types.find(cmark_node_get_type_string(node));
  MarkdownNode made{type != types.end() ? type->second : Type::text,
                    or_empty(cmark_node_get_literal(node)), or_empty(cmark_node_get_url(node))};
  if (made.type == Type::heading) made.number = cmark_node_get_heading_level(node);
  if (made.type == Type::code_block) made.attribute = or_empty(cmark_node_get_fence_info(node));
  if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST)
    made.number = cmark_node_get_list_start(node);
  made.tight = cmark_node_get_list_tight(node) != 0;
  if (made.type == Type::cell) {
    cmark_node* table = cmark_node_parent(cmark_node_parent(node));
    const auto side = static_cast<char>(cmark_gfm_extensions_get_table_alignments(table)[position]);
    if (side != 0) made.attribute = side;
  }
  return made;
}

Markdown children_of(cmark_node* parent, const std::vector<std::string_view>& lines) {
  Markdown nodes;
  for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
       node = cmark_node_next(node)) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) {
      for (MarkdownNode& part :
           from_html(cmark_node_get_literal(node), type == CMARK_NODE_HTML_BLOCK))
        nodes.push_back(std::move(part));
      continue;
    }
    MarkdownNode made = from_node(node, nodes.size());
    made.children = children_of(node, lines);
    const int line = cmark_node_get_start_line(node);
    made.after_empty_line = line > 1 && line <= std::ssize(lines) &&
                            lines[line - 2].find_first_not_of("> \t") == std::string_view::npos;
    nodes.push_back(std::move(made));
  }
  return nodes;
}

}  // namespace

Markdown parse_markdown(std::string_view source) {
  static std::once_flag registered;
  std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
  source = without_bom(source);
  if (source.empty()) return {};
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  for (const char* extension : {"table", "autolink"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  cmark_parser_feed(parser.get(), source.data(), source.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);
  return children_of(document.get(), lines_of(source));
}

std::string plain_text(const Markdown& nodes) {
  std::string text;
  for (const MarkdownNode& node : nodes)
    text += node.type == MarkdownType::tag ? "" : node.text + plain_text(node.children);
  return text;
}

Markdown::const_iterator find_heading(const Markdown& blocks, std::string_view words) {
  return std::find_if(blocks.begin(), blocks.end(), [&](const MarkdownNode& block) {
    return block.type == MarkdownType::heading && plain_text(block.children) == words;
  });
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (contains("\\*_`[<|&", {&c, 1})) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace workbook
