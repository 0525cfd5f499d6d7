/// \file
/// A page of Markdown, written so that Doxygen shows what GitHub would.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "course/markdown.hpp"

namespace workbook {

/// Gives the address in the site for a link's target, or "" to leave only the link's text.
using Addresses = std::function<std::string(std::string_view target)>;

/// `blocks` are a page without its title. Doxygen's labels are global, so those of its headings
/// are made from `page`, by section_label().
std::string for_doxygen(const Markdown& blocks, std::string_view page, const Addresses& address_of);

/// Plain text as HTML, with nothing in it that Doxygen would act on.
std::string html_text(std::string_view text);
/// Makes Doxygen copy the HTML into the page as it is.
std::string raw_html(std::string_view html);

/// What follows the # in GitHub's links to a heading: "the-c-bindings" for "The C++ bindings".
std::string heading_slug(std::string_view heading);
std::string section_label(std::string_view page, std::string_view slug);

}  // namespace workbook
