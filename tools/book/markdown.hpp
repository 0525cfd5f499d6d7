/// \file
/// GitHub's Markdown, rewritten so that Doxygen shows what GitHub would.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace workbook {

/// Gives the address in the site for a link's target, or "" to leave only the link's text.
using Addresses = std::function<std::string(std::string_view target)>;

/// `markdown` is a page without its title. Doxygen's labels are global, so those of its headings
/// are made from `page`, by section_label().
std::string for_doxygen(std::string_view markdown, std::string_view page,
                        const Addresses& address_of);

/// Plain text, with all that Doxygen would take for a command or for markup escaped.
std::string doxygen_text(std::string_view text);

/// What follows the # in GitHub's links to a heading: "the-c-bindings" for "The C++ bindings".
std::string heading_slug(std::string_view heading);
std::string section_label(std::string_view page, std::string_view slug);

}  // namespace workbook
