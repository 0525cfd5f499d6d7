#include "check/inputs_used.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "check/host.hpp"
#include "trace/kernel/atomic_order.hpp"
#include "trace/kernel/provenance.hpp"

namespace workbook::check {
namespace {

constexpr std::size_t kMostListedParts = 6;

// An array, as the check calls and divides it.
struct NamedArray {
  std::string name{};
  Shape shape{};
  std::size_t element = 0;
  bool is_input = false;
};

struct NotedBuffers {
  std::size_t first_command = 0;
  std::map<cl_mem, NamedArray> arrays{};
};

NotedBuffers& noted_buffers() {
  static NotedBuffers noted;
  return noted;
}

// The launches of the answer's kernels since the latest call() or note_buffers(), newest first.
std::vector<const trace::Command*> latest_launches() {
  const std::vector<trace::Command>& called = last_call().commands;
  const std::size_t first =
      std::max(noted_buffers().first_command, called.empty() ? 0 : called.front().id);
  std::vector<const trace::Command*> launches;
  for (std::size_t id = trace::command_count(); id > first; --id) {
    const trace::Command& command = trace::command_at(id - 1);
    if (command.trace && !command.kernel_file.empty()) launches.push_back(&command);
  }
  return launches;
}

NamedArray named(const trace::Command& launch, int index) {
  const trace::Array& array = launch.trace->arrays[index];
  if (array.argument >= 0) {
    const auto noted = noted_buffers().arrays.find(launch.buffers[array.argument]);
    if (noted != noted_buffers().arrays.end() &&
        noted->second.element * noted->second.shape.count() == array.bytes)
      return noted->second;
  }
  const std::size_t element = array.element != 0 ? array.element : 4;
  Shape shape{static_cast<int>(array.bytes / element)};
  if (array.lengths.size() == 2)
    shape = {static_cast<int>(array.lengths[1]), static_cast<int>(array.lengths[0])};
  return {array.name, shape, element};
}

// The store that has left the wrong value.
struct WrongStore {
  const trace::Command* launch = nullptr;
  const trace::Access* access = nullptr;
  std::int64_t address = 0;
};

// The host may have copied a result under any name, so its place and its bits must tell.
std::optional<WrongStore> store_of(const WrongOutput& output) {
  for (const trace::Command* launch : latest_launches()) {
    const trace::Trace& seen = *launch->trace;
    for (int i = 0; i < std::ssize(seen.arrays); ++i) {
      if (seen.arrays[i].space == trace::Space::local || seen.arrays[i].is_image) continue;
      const auto address =
          static_cast<std::int64_t>(seen.arrays[i].origin + output.index * output.bytes.size());
      const trace::Access* store = seen.last_write_to(i, address);
      if (store == nullptr) continue;
      const std::string_view stored = seen.bytes_of(*store);
      const auto lane = static_cast<std::size_t>(address - store->address);
      const bool is_it =
          store->op == trace::Op::atomic
              ? named(*launch, i).name == output.name
              : lane < stored.size() && stored.substr(lane).starts_with(output.bytes);
      if (is_it) return WrongStore{launch, store, address};
    }
  }
  return std::nullopt;
}

// Elements of a launch's arrays, each as the array's index in the trace and its own.
using Element = std::pair<int, std::int64_t>;
using Elements = std::set<Element>;

// Compares what an output was made from with what it should be made from.
class InputComparison {
 public:
  InputComparison(const WrongStore& store, const WrongOutput& output)
      : launch_(*store.launch),
        trace_(*launch_.trace),
        store_(*store.access),
        made_(provenance_of(trace_, store_, store.address, static_cast<int>(output.bytes.size()))) {
    for (int i = 0; i < std::ssize(trace_.arrays); ++i) arrays_.push_back(named(launch_, i));
  }

  // Where the check does not say which inputs are the right ones.
  [[nodiscard]] Evidence alone() const {
    Elements used = elements_of(made_.inputs);
    const auto is_another_output = [&](const trace::Access& access) {
      return access.item == store_.item && access.op == trace::Op::write &&
             access.array == store_.array && access.address != store_.address;
    };
    if (std::none_of(trace_.accesses.begin(), trace_.accesses.end(), is_another_output))
      used.merge(elements_of(made_.possible));
    return {used.empty() ? Fields{} : made_from(used)};
  }

  Evidence beside(const std::vector<Part>& parts, bool has_cause) {
    // What an earlier launch has left cannot be compared with the inputs.
    if (std::any_of(made_.inputs.begin(), made_.inputs.end(), [&](const trace::ReadBytes& bytes) {
          return !arrays_[bytes.read->array].is_input &&
                 !trace_.arrays[bytes.read->array].is_declared;
        }))
      return alone();
    for (const Part& part : parts) add(part);
    const Elements certain = elements_of(made_.inputs);
    const Elements possible = elements_of(made_.possible);
    Elements used;
    std::copy_if(certain.begin(), certain.end(), std::inserter(used, used.end()),
                 [&](Element one) { return needed_.contains(one) || is_stray(one); });
    std::set_intersection(possible.begin(), possible.end(), needed_.begin(), needed_.end(),
                          std::inserter(used, used.end()));
    const bool lacks_none = std::includes(used.begin(), used.end(), needed_.begin(), needed_.end());
    if (used == needed_ || (lacks_none && made_.is_shared)) {
      const bool is_sure = std::includes(certain.begin(), certain.end(), used.begin(), used.end());
      if (has_cause || !is_sure || needed_.empty() || made_.is_shared) return {};
      return {{{"right_inputs", list(needed_)}}};
    }
    Evidence evidence{made_from(used), launch_.kernel_file};
    evidence.fields.push_back(needed_.empty() ? Field("needs_none", "")
                                              : Field("should_use", list(needed_)));
    blame(used, evidence);
    return evidence;
  }

 private:
  [[nodiscard]] Elements elements_of(const std::vector<trace::ReadBytes>& all) const {
    Elements elements;
    for (const auto& [read, address, size] : all) {
      const auto element = static_cast<std::int64_t>(arrays_[read->array].element);
      const std::int64_t start =
          address - static_cast<std::int64_t>(trace_.arrays[read->array].origin);
      for (std::int64_t at = start / element; at * element < start + size; ++at)
        elements.emplace(read->array, at);
    }
    return elements;
  }

  [[nodiscard]] Elements elements_of(const trace::Access& access) const {
    return elements_of({{&access, access.address, access.size}});
  }

  void add(const Part& part) {
    for (int array = 0; array < std::ssize(arrays_); ++array) {
      if (!arrays_[array].is_input || arrays_[array].name != part.name) continue;
      compared_.insert(array);
      const Shape whole = arrays_[array].shape;
      const auto covers = [](int at, int start, int count) {
        return at >= start && at < start + count;
      };
      for (int i = 0; i < whole.count(); ++i) {
        const Index at = whole.index_at(i);
        if (covers(at.x, part.corner.x, part.size.width) &&
            covers(at.y, part.corner.y, std::max(part.size.height, 1)) &&
            covers(at.z, part.corner.z, std::max(part.size.depth, 1)))
          (part.is_optional ? optional_ : needed_).emplace(array, i);
      }
    }
  }

  [[nodiscard]] bool is_stray(Element element) const {
    return compared_.contains(element.first) && !needed_.contains(element) &&
           !optional_.contains(element);
  }

  [[nodiscard]] std::string list(const Elements& elements) const {
    std::map<int, std::set<std::int64_t>> by_array;
    for (const auto& [array, index] : elements) by_array[array].insert(index);
    std::vector<std::string> lists;
    lists.reserve(by_array.size());
    for (const auto& [array, indexes] : by_array)
      lists.push_back(list_elements(arrays_[array].name, arrays_[array].shape, indexes));
    return fmt::format("{}", fmt::join(lists, ", "));
  }

  [[nodiscard]] Fields made_from(const Elements& used) const {
    if (used.empty()) return {{"uses_none", ""}};
    Fields fields = {{"made_from", list(used)}};
    fields.push_back(made_.is_shared       ? Field("with_others", "")
                     : made_.local.empty() ? Field("directly", "")
                                           : Field("through", list(elements_of(made_.local))));
    return fields;
  }

  [[nodiscard]] bool is_read_by_group(Element element) const {
    return std::any_of(trace_.accesses.begin(), trace_.accesses.end(),
                       [&](const trace::Access& read) {
                         return read.op == trace::Op::read && read.array == element.first &&
                                (read.group == store_.group || store_.op == trace::Op::atomic) &&
                                elements_of(read).contains(element);
                       });
  }

  // Through local memory, the load that fills it is to blame only if it misses an input.
  void blame(const Elements& used, Evidence& evidence) const {
    const auto unread = std::find_if(needed_.begin(), needed_.end(), [&](Element one) {
      return !used.contains(one) && !is_read_by_group(one);
    });
    if (unread != needed_.end() && !made_.local.empty())
      evidence.fields.emplace_back("unread", list({*unread}));
    const trace::ReadBytes* stray = nullptr;
    for (const trace::ReadBytes& bytes : made_.inputs) {
      if (is_stray(*elements_of({bytes}).begin()) && (stray == nullptr || bytes.read < stray->read))
        stray = &bytes;
    }
    if (stray != nullptr && !made_.is_shared && (made_.local.empty() || unread != needed_.end())) {
      evidence.fields.emplace_back("stray", list(elements_of({*stray})));
      evidence.line = stray->read->line;
    } else if (unread != needed_.end() && !made_.fillers.empty()) {
      blame_filler(evidence);
    }
  }

  // Padding at the edge of the input is a filler too, so several lines say nothing.
  void blame_filler(Evidence& evidence) const {
    Elements cells;
    for (const trace::Access* filler : made_.fillers) {
      if (filler->line != made_.fillers.front()->line) return;
      cells.merge(elements_of(*filler));
    }
    evidence.fields.emplace_back("filler", list(cells));
    evidence.line = made_.fillers.front()->line;
  }

  const trace::Command& launch_;
  const trace::Trace& trace_;
  const trace::Access& store_;
  trace::Provenance made_;
  std::vector<NamedArray> arrays_;
  std::set<int> compared_;
  Elements needed_;
  Elements optional_;
};

// A block of elements, with both corners included.
struct Block {
  Index first{};
  Index last{};
};

// Joins each block to an earlier one that it continues along `side`.
std::vector<Block> joined_along(int Index::*side, const std::vector<Block>& blocks) {
  std::vector<Block> joined;
  for (const Block& block : blocks) {
    const auto before = std::find_if(joined.rbegin(), joined.rend(), [&](const Block& other) {
      Block moved = block;
      moved.first.*side = other.first.*side;
      --(moved.last.*side);
      return moved.first == other.first && moved.last == other.last;
    });
    if (before != joined.rend()) {
      before->last = block.last;
    } else {
      joined.push_back(block);
    }
  }
  return joined;
}

std::string block_name(const std::string& name, int dimensions, const Block& block) {
  const auto [first, last] = block;
  if (dimensions == 1 && first.x != last.x)
    return fmt::format("{0}[{1}]{2} {0}[{3}]", name, first.x, last.x > first.x + 1 ? " to" : ",",
                       last.x);
  const auto range = [](int from, int to) {
    return from == to ? fmt::format("[{}]", from) : fmt::format("[{} to {}]", from, to);
  };
  return name + (dimensions > 2 ? range(first.z, last.z) : "") +
         (dimensions > 1 ? range(first.y, last.y) : "") + range(first.x, last.x);
}

}  // namespace

void note_buffers(const std::vector<Argument>& arguments, const std::vector<cl::Buffer>& buffers) {
  NotedBuffers& noted = noted_buffers() = {trace::command_count()};
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    const Argument& argument = arguments[i];
    if (buffers[i]() == nullptr) continue;
    noted.arrays[buffers[i]()] = {argument.name, argument.shape, argument.element,
                                  argument.role != Argument::Role::output};
  }
}

std::string list_elements(const std::string& name, Shape shape,
                          const std::set<std::int64_t>& elements) {
  std::vector<Block> blocks;
  for (const std::int64_t element : elements) {
    const Index at = shape.index_at(static_cast<int>(element));
    if (!blocks.empty() && blocks.back().last == Index{at.x - 1, at.y, at.z}) {
      blocks.back().last = at;
    } else {
      blocks.push_back({at, at});
    }
  }
  if (shape.dimensions() > 1) blocks = joined_along(&Index::z, joined_along(&Index::y, blocks));
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(blocks.size(), kMostListedParts); ++i)
    names.push_back(block_name(name, shape.dimensions(), blocks[i]));
  if (blocks.size() > kMostListedParts) names.emplace_back("…");
  return fmt::format("{}", fmt::join(names, ", "));
}

std::optional<Finding> find_lost_update(const WrongOutput& output) {
  const std::optional<WrongStore> store = store_of(output);
  if (!store) return std::nullopt;
  std::optional<Finding> lost = trace::find_lost_update(*store->launch->trace, *store->access);
  if (lost) lost->file = store->launch->kernel_file;
  return lost;
}

Evidence inputs_used_for(const WrongOutput& output) {
  const std::optional<WrongStore> store = store_of(output);
  if (!store || store->launch->trace->has_group_functions) return {};
  InputComparison comparison(*store, output);
  return output.uses ? comparison.beside(*output.uses, output.has_cause) : comparison.alone();
}

Fields elements_written(const std::string& name) {
  const std::vector<const trace::Command*> launches = latest_launches();
  if (launches.size() != 1) return {};
  const trace::Trace& seen = *launches.front()->trace;
  for (int i = 0; i < std::ssize(seen.arrays); ++i) {
    const NamedArray array = named(*launches.front(), i);
    if (array.name != name) continue;
    const auto element = static_cast<std::int64_t>(array.element);
    std::set<std::int64_t> written;
    for (const trace::Access& access : seen.accesses) {
      if (access.array != i || access.op == trace::Op::read || seen.is_stray(access)) continue;
      const std::int64_t start = access.address - static_cast<std::int64_t>(seen.arrays[i].origin);
      for (std::int64_t at = start; at < start + access.size; at += element)
        written.insert(at / element);
    }
    if (written.empty() || std::ssize(written) == array.shape.count()) return {};
    return {{"written", list_elements(name, array.shape, written)}};
  }
  return {};
}

}  // namespace workbook::check
