// Splits the real device or a played one. The whole real device does the work of each part.
#include <algorithm>

#include "trace/play/play.hpp"

namespace workbook::trace {
namespace {

class PlayedSubDevices : public PlayLayer {
 public:
  using PlayLayer::PlayLayer;

  void clCreateSubDevices(cl_device_id device, const cl_device_partition_property* properties,
                          cl_uint room, cl_device_id* list, cl_uint* count) override {
    const Divisible whole = divisible(device);
    const std::vector<cl_uint> parts = plan_split(whole, properties);
    if (list != nullptr && room < parts.size()) {
      return_error(CL_INVALID_VALUE, "sub-device-list-too-short",
                   {{"parts", parts.size()}, {"room", room}});
    }
    if (count != nullptr) *count = static_cast<cl_uint>(parts.size());
    if (list == nullptr) return;
    model_.use_host(list, parts.size() * sizeof(void*));
    for (const cl_uint units : parts) {
      *list = static_cast<cl_device_id>(model_.objects.new_handle());
      script_.sub_devices[*list++] = {units, units > 1 ? whole.schemes : Properties{}, device,
                                      one_scheme(properties)};
    }
  }

  void clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override {
    if (device == script_.real.devices.front().id ||
        !reply_with_partitions(divisible(device), what, {room, value, size_out}))
      next_.clGetDeviceInfo(device, what, room, value, size_out);
  }

 private:
  using Properties = std::vector<cl_device_partition_property>;

  Divisible divisible(cl_device_id device) {
    if (script_.sub_devices.contains(device)) return script_.sub_devices.at(device);
    const PlayedDevice& played = script_.device_of(device);
    if (device != script_.real.devices.front().id) return {played.compute_units, played.partitions};
    Properties schemes = ask_list<cl_device_partition_property>(
        next_, &Api::clGetDeviceInfo, device, CL_DEVICE_PARTITION_PROPERTIES);
    std::erase(schemes, 0);
    return {device_info<cl_uint>(next_, device, CL_DEVICE_MAX_COMPUTE_UNITS), schemes};
  }

  static std::vector<cl_uint> equal_parts(cl_device_partition_property units, cl_uint in_all) {
    if (units <= 0) return_error(CL_INVALID_VALUE, "partition-without-units");
    if (units > static_cast<cl_device_partition_property>(in_all)) {
      return_error(CL_DEVICE_PARTITION_FAILED, "partition-too-large",
                   {{"units", units}, {"in_all", in_all}});
    }
    std::vector<cl_uint> parts(in_all / units, static_cast<cl_uint>(units));
    return parts;
  }

  static std::vector<cl_uint> counted_parts(const cl_device_partition_property* counts,
                                            cl_uint in_all) {
    std::vector<cl_uint> parts;
    for (cl_uint left = in_all; *counts != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; ++counts) {
      if (*counts < 0 || *counts > static_cast<cl_device_partition_property>(left))
        return_error(CL_INVALID_DEVICE_PARTITION_COUNT);
      left -= parts.emplace_back(static_cast<cl_uint>(*counts));
    }
    if (parts.empty()) return_error(CL_INVALID_DEVICE_PARTITION_COUNT, "partition-without-counts");
    return parts;
  }

  // Up to the place where their closing 0 belongs.
  static Properties one_scheme(const cl_device_partition_property* properties) {
    const cl_device_partition_property* last = properties + 1;
    while (*properties == CL_DEVICE_PARTITION_BY_COUNTS && *last != 0) ++last;
    return {properties, last + 2};
  }

  // The compute units of each part.
  static std::vector<cl_uint> plan_split(const Divisible& whole,
                                         const cl_device_partition_property* properties) {
    const cl_device_partition_property scheme = properties != nullptr ? *properties : 0;
    if (std::count(whole.schemes.begin(), whole.schemes.end(), scheme) == 0)
      return_error(CL_INVALID_VALUE, "partition-without-scheme");
    // A played device has two of every kind of affinity domain.
    std::vector<cl_uint> parts =
        scheme == CL_DEVICE_PARTITION_BY_COUNTS ? counted_parts(properties + 1, whole.units)
        : scheme == CL_DEVICE_PARTITION_EQUALLY ? equal_parts(properties[1], whole.units)
                                                : equal_parts(whole.units / 2, whole.units);
    if (one_scheme(properties).back() != 0) return_error(CL_INVALID_VALUE, "partition-without-end");
    return parts;
  }

  static bool reply_with_partitions(const Divisible& self, cl_device_info what,
                                    const Reply& reply) {
    const bool by_affinity = std::count(self.schemes.begin(), self.schemes.end(),
                                        CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN) > 0;
    if (what == CL_DEVICE_MAX_COMPUTE_UNITS) {
      reply.with(self.units);
    } else if (what == CL_DEVICE_PARTITION_MAX_SUB_DEVICES) {
      reply.with(self.schemes.empty() ? cl_uint{0} : self.units);
    } else if (what == CL_DEVICE_PARTITION_PROPERTIES) {
      reply.list(self.schemes.empty() ? Properties{0} : self.schemes);
    } else if (what == CL_DEVICE_PARTITION_AFFINITY_DOMAIN) {
      reply.with<cl_device_affinity_domain>(by_affinity
                                                ? CL_DEVICE_AFFINITY_DOMAIN_NUMA |
                                                      CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE
                                                : 0);
    } else if (what == CL_DEVICE_PARTITION_TYPE) {
      reply.list(self.made_by);
    } else if (what == CL_DEVICE_PARENT_DEVICE) {
      reply.with(self.parent);
    } else {
      return false;
    }
    return true;
  }
};

}  // namespace

void add_played_sub_devices(LayerStack& stack, Script& script) {
  stack.push<PlayedSubDevices>(script);
}

}  // namespace workbook::trace
