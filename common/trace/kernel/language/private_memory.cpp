// How much private memory a function declares.
#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

#include "trace/kernel/language/reviewer.hpp"
#include "trace/kernel/parameters.hpp"

namespace workbook::trace {
namespace {

// The specification promises no amount at all. PoCL keeps a whole group's on a stack of 8 MiB, so
// it crashes from twice this on.
constexpr std::size_t kMostPrivateBytes = 16 << 10;

class PrivateMemoryReader {
 public:
  explicit PrivateMemoryReader(Reviewer& reviewer) : reviewer_(reviewer) {
    reviewer.for_each_node([&](const Node& node) { used_.insert(node.referenced_id); });
  }

  void read() {
    for (const Node& node : reviewer_.tree.declarations) {
      largest_ = nullptr;
      largest_bytes_ = total_ = 0;
      visit(node);
      if (node.kind != "FunctionDecl" || total_ <= kMostPrivateBytes) continue;
      Fields fields = {
          {"name", largest_->name}, {"bytes", largest_bytes_}, {"limit", kMostPrivateBytes}};
      if (largest_bytes_ <= kMostPrivateBytes) fields.emplace_back("total", total_);
      reviewer_.mistake(largest_->location, "private-memory-limit", fields);
    }
  }

 private:
  void visit(const Node& node) {
    for (const Node& part : node.inner) visit(part);
    if (node.kind == "RecordDecl" && node.has("FieldDecl")) add_record(node);
    const ClType type = node.kind.ends_with("Decl") ? reviewer_.type_of(node) : ClType{};
    // A typedef may be the only name of the struct before it.
    if (node.kind == "TypedefDecl" && type.is(ClType::Form::record))
      records_[node.name] = bytes_of(type);
    const bool is_aggregate = type.is(ClType::Form::array) || type.is(ClType::Form::record);
    if (node.kind != "VarDecl" || !is_aggregate || type.space != runtime::WB_PRIVATE ||
        !used_.contains(node.id))
      return;
    const std::size_t bytes = bytes_of(type);
    total_ += bytes;
    if (bytes <= largest_bytes_) return;
    largest_ = &node;
    largest_bytes_ = bytes;
  }

  // Without its padding.
  void add_record(const Node& record) {
    const bool is_union = reviewer_.tree.text_of(record).starts_with("union");
    std::size_t bytes = 0;
    for (const Node& field : record.inner) {
      const std::size_t own = field.kind == "FieldDecl" ? bytes_of(reviewer_.type_of(field)) : 0;
      bytes = is_union ? std::max(bytes, own) : bytes + own;
    }
    records_[(is_union ? "union " : "struct ") + record.name] = latest_record_ = bytes;
  }

  [[nodiscard]] std::size_t bytes_of(const ClType& type) const {
    if (type.is(ClType::Form::array)) return type.length * bytes_of(*type.inner);
    if (type.is(ClType::Form::record)) {
      const auto known = records_.find(type.base);
      return known != records_.end() ? known->second : latest_record_;
    }
    if (!type.is(ClType::Form::number)) return sizeof(std::uint64_t);
    return std::max<std::size_t>(size_of_type(type.name()), 1);
  }

  Reviewer& reviewer_;
  std::set<std::string> used_;  // A compiler gives the other variables no room.
  std::map<std::string, std::size_t> records_;
  std::size_t latest_record_ = 0;  // That of a struct without a name.
  const Node* largest_ = nullptr;
  std::size_t largest_bytes_ = 0;
  std::size_t total_ = 0;
};

}  // namespace

void review_private_memory(Reviewer& reviewer) {
  PrivateMemoryReader(reviewer).read();
}

}  // namespace workbook::trace
