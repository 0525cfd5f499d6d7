#include "trace/kernel/rewrite/types.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>
#include <vector>

#include "text/text.hpp"
#include "trace/kernel/rewrite/syntax_tree.hpp"

namespace workbook::trace {
namespace {

using Form = ClType::Form;

constexpr auto kSpaceNames =
    std::to_array<const char*>({"__global", "__local", "__constant", "__private", "__generic"});

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' ||
         character == '$' || static_cast<unsigned char>(character) >= 0x80;
}

// OpenCL's own name for one of C's.
std::optional<std::string> number_named(const std::string& words) {
  static const std::map<std::string, std::string> names = {
      {"bool", "bool"},
      {"_Bool", "bool"},
      {"char", "char"},
      {"signed char", "char"},
      {"unsigned char", "uchar"},
      {"short", "short"},
      {"unsigned short", "ushort"},
      {"int", "int"},
      {"unsigned int", "uint"},
      {"long", "long"},
      {"unsigned long", "ulong"},
      {"half", "half"},
      {"__fp16", "half"},
      {"float", "float"},
      {"double", "double"},
      {"__size_t", "size_t"},
      {"__ptrdiff_t", "ptrdiff_t"},
      {"event_t", "uint"}};  // The runtime makes the copies itself, and numbers them.
  const auto found = names.find(words);
  return found != names.end() ? std::optional(found->second) : std::nullopt;
}

ClType array_of(const ClType& element, std::size_t length) {
  return {.form = Form::array,
          .inner = std::make_shared<const ClType>(element),
          .length = length,
          .space = element.space,
          .is_const = element.is_const,
          .is_volatile = element.is_volatile};
}

// False if the word is no qualifier.
bool qualify(ClType& type, std::string_view word) {
  const auto* space = std::find(kSpaceNames.data(), kSpaceNames.data() + kSpaceNames.size(), word);
  if (space != kSpaceNames.data() + kSpaceNames.size()) {
    type.space = static_cast<int>(space - kSpaceNames.data());
  } else if (word == "const" || word == "volatile") {
    (word == "const" ? type.is_const : type.is_volatile) = true;
  } else {
    return word == "restrict" || word == "__restrict";
  }
  if (type.is(Form::array)) {
    ClType element = *type.inner;
    qualify(element, word);
    type.inner = std::make_shared<const ClType>(element);
  }
  return true;
}

}  // namespace

class TypeReader {
 public:
  TypeReader(const TypeNames& names, std::string_view text) : names_(names), whole_(text) {
    for (std::size_t at = 0; at < text.size();) at = read_token(text, at);
  }

  ClType read() {
    std::vector<std::string> qualifiers;
    std::string words;
    for (; next_ < tokens_.size() && is_word_character(tokens_[next_].front()); ++next_) {
      ClType any;
      if (qualify(any, tokens_[next_])) {
        qualifiers.push_back(tokens_[next_]);
      } else {
        words += (words.empty() ? "" : " ") + tokens_[next_];
      }
    }
    ClType type = type_named(words);
    if (lanes_ > 1 && type.is(Form::number)) type.lanes = lanes_;
    for (const std::string& word : qualifiers) qualify(type, word);
    type = declarator(type);
    if (next_ != tokens_.size()) reject();
    return type;
  }

 private:
  [[noreturn]] void reject() const { throw Untraceable("the type " + std::string(whole_)); }

  // Where the parenthesis at `open` is closed.
  [[nodiscard]] std::size_t closing(std::string_view text, std::size_t open) const {
    int depth = 0;
    for (std::size_t at = open; at < text.size(); ++at) {
      depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
      if (depth == 0) return at;
    }
    reject();
  }

  std::size_t read_token(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("__attribute__(") || rest.starts_with("_Atomic(")) {
      const std::size_t open = text.find('(', at);
      const std::size_t close = closing(text, open);
      const std::string inside(text.substr(open + 1, close - open - 1));
      constexpr std::string_view kVector = "(ext_vector_type(";
      if (rest.starts_with("_Atomic")) {
        tokens_.push_back("atomic_" + names_.parse(inside).name());
      } else if (inside.starts_with(kVector)) {
        lanes_ = static_cast<int>(std::strtol(inside.c_str() + kVector.size(), nullptr, 10));
      } else if (contains(inside, "vector_size")) {
        reject();
      }
      return close + 1;
    }
    if (rest.starts_with("(unnamed") || rest.starts_with("(anonymous")) {
      // "(unnamed union at <stdin>:7:3)"
      const std::size_t close = closing(text, at);
      const std::size_t line = text.rfind(':', text.rfind(':', close) - 1) + 1;
      const auto known = names_.unnamed_.find(text.substr(line, close - line));
      unnamed_ = known != names_.unnamed_.end() ? known->second : "";
      return close + 1;
    }
    std::size_t end = at + 1;
    while (is_word_character(text[at]) && end < text.size() && is_word_character(text[end])) ++end;
    if (text[at] != ' ' && text[at] != ':') tokens_.emplace_back(text.substr(at, end - at));
    return end;
  }

  [[nodiscard]] ClType type_named(const std::string& words) const {
    if (words == "enum" || words.starts_with("enum "))
      return {.form = Form::number, .base = unnamed_ ? "int" : words};
    if (unnamed_) return {.form = Form::record, .base = *unnamed_};
    if (const auto number = number_named(words)) return {.form = Form::number, .base = *number};
    if (words == "void") return {.base = words};
    if (words == "queue_t" || words == "clk_event_t" || words == "reserve_id_t")
      return {.form = Form::handle, .base = words};
    if (const auto known = names_.typedefs_.find(words);
        known != names_.typedefs_.end() && known->second && words != "sampler_t")
      return *known->second;
    if (words.starts_with("struct ") || words.starts_with("union ") || words.starts_with("atomic_"))
      return {.form = Form::record, .base = words};
    if (const std::size_t pipe = words.find("pipe "); pipe != std::string::npos) {
      ClType packet = type_named(words.substr(pipe + 5));
      packet.lanes = std::max(packet.lanes, lanes_);
      return {.form = Form::opaque, .base = words.substr(0, pipe + 5) + packet.name()};
    }
    if (words == "sampler_t" || contains(" " + words, " image"))
      return {.form = Form::opaque, .base = words};
    reject();
  }

  bool takes(std::string_view token) {
    if (next_ == tokens_.size() || tokens_[next_] != token) return false;
    ++next_;
    return true;
  }

  // What follows the words of `type`: "*const", "[4][4]" or "(*)[4]".
  ClType declarator(ClType type) {
    while (takes("*")) {
      type = {.form = Form::pointer, .inner = std::make_shared<const ClType>(type)};
      while (next_ < tokens_.size() && qualify(type, tokens_[next_])) ++next_;
    }
    if (!takes("(")) return with_lengths(type);
    const std::size_t inside = next_;
    if (!takes("*")) reject();
    for (int depth = 1; depth > 0; ++next_) {
      if (next_ == tokens_.size()) reject();
      depth += tokens_[next_] == "(" ? 1 : tokens_[next_] == ")" ? -1 : 0;
    }
    type = with_lengths(type);
    const std::size_t end = std::exchange(next_, inside);
    type = declarator(type);
    if (!takes(")")) reject();
    next_ = end;
    return type;
  }

  ClType with_lengths(const ClType& element) {
    if (!takes("[")) return element;
    std::size_t length = 0;
    if (next_ < tokens_.size() && std::isdigit(static_cast<unsigned char>(tokens_[next_][0])) != 0)
      length = std::strtoull(tokens_[next_++].c_str(), nullptr, 10);
    if (!takes("]")) reject();
    return array_of(with_lengths(element), length);
  }

  const TypeNames& names_;
  std::string_view whole_;
  std::vector<std::string> tokens_;
  std::size_t next_ = 0;
  int lanes_ = 1;
  std::optional<std::string> unnamed_;
};

bool ClType::is_integer() const {
  return is(Form::number) && base != "float" && base != "double" && base != "half";
}

const ClType& ClType::element() const {
  return is(Form::array) ? inner->element() : *this;
}

std::string ClType::name() const {
  if (is(Form::pointer)) return "__typeof__(" + inner->pointer_name() + ")";
  if (is(Form::array))
    return "__typeof__(" + inner->name() + "[" + (length > 0 ? std::to_string(length) : "") + "])";
  if (base.empty()) throw Untraceable("a struct or union whose type has no name");
  return is_vector() ? base + std::to_string(lanes) : base;
}

std::string ClType::pointer_name() const {
  return std::string(is_const ? "const " : "") + (is_volatile ? "volatile " : "") +
         kSpaceNames.at(space) + " " + name() + "*";
}

std::string ClType::zero() const {
  if (is(Form::handle) || is(Form::record) || is(Form::array))
    return is(Form::handle) ? "(struct { " + name() + " only; }){}.only" : "(" + name() + "){}";
  return "(" + name() + ")0";
}

unsigned ClType::all_lanes() const {
  return is(Form::record) ? unsigned{runtime::WB_LANES} : (1U << lanes) - 1;
}

void TypeNames::add_typedef(const std::string& name, std::string_view type) {
  try {
    ClType meant = parse(type);
    // A struct or an enum may have no other name.
    if (contains(meant.base, " ") ? !meant.is(Form::opaque)
                                  : meant.is(Form::record) && meant.base.empty())
      meant.base = name;
    typedefs_[name] = std::make_shared<const ClType>(std::move(meant));
  } catch (const Untraceable&) {
    typedefs_[name] = nullptr;  // It matters only if it is used.
  }
}

void TypeNames::name_unnamed(const std::string& position, const std::string& name) {
  unnamed_[position] = name;
}

ClType TypeNames::parse(std::string_view text) const {
  return TypeReader(*this, text).read();
}

}  // namespace workbook::trace
