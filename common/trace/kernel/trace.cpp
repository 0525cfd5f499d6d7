#include "trace/kernel/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"
#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace {
namespace {

// How many bytes of the access lie outside the array.
std::int64_t overhang(const Access& access, const Array& array) {
  const std::int64_t start = access.address - static_cast<std::int64_t>(array.origin);
  return std::max(
      {std::int64_t{0}, -start, start + access.size - static_cast<std::int64_t>(array.bytes)});
}

// "tile[5]", or "tile[1][1]" if the source declares it with rows.
std::string element_name(const Array& array, std::int64_t index) {
  std::string subscripts;
  for (std::size_t d = array.lengths.size(); d > 1; --d) {
    const auto length = static_cast<std::int64_t>(array.lengths[d - 1]);
    const std::int64_t inner = (index % length + length) % length;
    subscripts.insert(0, fmt::format("[{}]", inner));
    index = (index - inner) / length;
  }
  return fmt::format("{}[{}]{}", array.name, index, subscripts);
}

const char* verb_of(Op op) {
  return op == Op::read ? "reads" : "writes";
}

// Whether work-item k moves vector number lanes × k, where it would have meant number k.
bool counts_lanes_twice(const Trace& trace, const Access& access, const Array& array) {
  if (array.element == 0 || access.item == Access::kWholeGroup) return false;
  const auto lanes = access.size / static_cast<std::int64_t>(array.element);
  const auto id = static_cast<std::int64_t>(trace.items[access.item].global[0]);
  return lanes > 1 && id > 0 &&
         access.address - static_cast<std::int64_t>(array.origin) == lanes * id * access.size;
}

const char* rule_for_stray(const Trace& trace, const Access& access, const Array& array) {
  if (array.bytes == 0) return "access-far-outside";
  if (array.is_image) return "access-outside-image";
  if (counts_lanes_twice(trace, access, array)) return "vector-offset-in-elements";
  const bool reads = access.op == Op::read;
  if (access.address < static_cast<std::int64_t>(array.origin))
    return reads ? "negative-index-read" : "negative-index-write";
  return reads ? "out-of-bounds-read" : "out-of-bounds-write";
}

Finding out_of_bounds(const Trace& trace, const Access& access, const Array& array) {
  Fields fields = {{"who", trace.who(access)},
                   {"verb", verb_of(access.op)},
                   {"array", array.name.empty() ? "that array" : array.name}};
  if (array.bytes != 0 && !array.is_image) {
    const bool whole = array.element != 0 && array.bytes % array.element == 0;
    fields.emplace_back("element", trace.where(access));
    fields.emplace_back("length", whole ? count_of(array.bytes / array.element, "element")
                                        : count_of(array.bytes, "byte"));
    if (array.element != 0) fields.emplace_back("lanes", access.size / array.element);
  }
  return finding_for(rule_for_stray(trace, access, array), fields, "", access.line);
}

}  // namespace

std::string describe(const Ids& ids, unsigned dimensions) {
  if (dimensions == 1) return std::to_string(ids[0]);
  if (dimensions == 2) return fmt::format("({}, {})", ids[0], ids[1]);
  return fmt::format("({}, {}, {})", ids[0], ids[1], ids[2]);
}

std::string Trace::who(const Access& access) const {
  if (access.item == Access::kWholeGroup) return "an asynchronous copy";
  return "work-item " + describe(items[access.item].global, dimensions);
}

std::string Trace::where(const Access& access) const {
  const Array& array = arrays[access.array];
  const auto element = static_cast<std::int64_t>(array.element != 0 ? array.element : access.size);
  const std::int64_t start = access.address - static_cast<std::int64_t>(array.origin);
  const std::int64_t first = (start < 0 ? start - element + 1 : start) / element;
  if (array.name.empty()) return fmt::format("element {} of an array without a name", first);
  if (array.is_declared && array.lengths.empty() && start == 0) return array.name;
  if (array.element == 0) return fmt::format("byte {} of {}", start, array.name);
  if (access.size <= element) return element_name(array, first);
  return element_name(array, first) + " to " +
         element_name(array, first + access.size / element - 1);
}

bool Trace::is_stray(const Access& access) const {
  return overhang(access, arrays[access.array]) > 0;
}

const Access* Trace::last_write_to(int array, std::int64_t address) const {
  const auto write = std::find_if(accesses.rbegin(), accesses.rend(), [&](const Access& access) {
    return access.op != Op::read && access.array == array && access.address <= address &&
           address < access.address + access.size && !is_stray(access);
  });
  return write != accesses.rend() ? &*write : nullptr;
}

std::string_view Trace::bytes_of(const Access& access) const {
  return std::string_view(log).substr(access.bytes_at,
                                      std::min<int>(access.size, runtime::WB_MOST_VALUE_BYTES));
}

std::optional<Finding> find_stray_access(const Trace& trace) {
  for (const Access& access : trace.accesses) {
    const Array& array = trace.arrays[access.array];
    if (trace.is_stray(access)) return out_of_bounds(trace, access, array);
    const bool bad_write = access.op != Op::read && !array.may_write;
    const bool bad_read = access.op != Op::write && !array.may_read;
    if (bad_write || bad_read) {
      return finding_for("buffer-flags",
                         {{"who", trace.who(access)},
                          {"verb", bad_write ? "writes" : "reads"},
                          {"element", trace.where(access)},
                          {"flag", bad_write ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY"}},
                         "", access.line);
    }
  }
  return std::nullopt;
}

}  // namespace workbook::trace
