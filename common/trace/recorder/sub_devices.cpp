#include "trace/recorder/sub_devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <list>

#include "trace/recorder/machine.hpp"
#include "trace/recorder/objects.hpp"

namespace workbook::trace {
namespace {

using Properties = std::vector<cl_device_partition_property>;

// A device as far as splitting goes. A sub-device's handle is the address of this.
struct Divisible {
  cl_uint units = 0;
  Properties schemes{};
  cl_device_id parent = nullptr;
  Properties made_by{};
};

std::list<Divisible>& all_sub_devices() {
  static std::list<Divisible> all;
  return all;
}

const Divisible* as_sub_device(cl_device_id device) {
  const Object* object = look_up(device);
  if (object == nullptr || object->type != Type::device) return nullptr;
  return reinterpret_cast<const Divisible*>(device);
}

Divisible divisible(cl_device_id device) {
  if (const Divisible* part = as_sub_device(device)) {
    use(device, Type::device);
    return *part;
  }
  const PlayedDevice& played = device_of(device);
  if (device != settings().device) return {played.compute_units, played.partitions};
  const auto query = DRIVER(clGetDeviceInfo);
  const auto listed = ask<std::array<cl_device_partition_property, 16>>(
      query, device, CL_DEVICE_PARTITION_PROPERTIES);
  return {ask<cl_uint>(query, device, CL_DEVICE_MAX_COMPUTE_UNITS),
          {listed.begin(), std::find(listed.begin(), listed.end(), 0)}};
}

std::vector<cl_uint> equal_parts(cl_device_partition_property units, cl_uint in_all) {
  if (units <= 0) refuse(CL_INVALID_VALUE, "A part needs at least one compute unit.");
  if (units > static_cast<cl_device_partition_property>(in_all)) {
    refuse(CL_DEVICE_PARTITION_FAILED,
           fmt::format("Each part is to have {} compute units, but the device has only {}.", units,
                       in_all));
  }
  std::vector<cl_uint> parts(in_all / units, static_cast<cl_uint>(units));
  return parts;
}

std::vector<cl_uint> counted_parts(const cl_device_partition_property* counts, cl_uint in_all) {
  std::vector<cl_uint> parts;
  for (cl_uint left = in_all; *counts != CL_DEVICE_PARTITION_BY_COUNTS_LIST_END; ++counts) {
    if (*counts < 0 || *counts > static_cast<cl_device_partition_property>(left))
      refuse(CL_INVALID_DEVICE_PARTITION_COUNT);
    left -= parts.emplace_back(static_cast<cl_uint>(*counts));
  }
  if (parts.empty()) refuse(CL_INVALID_DEVICE_PARTITION_COUNT, "The list of counts is empty.");
  return parts;
}

// Up to the place where their closing 0 belongs.
Properties one_scheme(const cl_device_partition_property* properties) {
  const cl_device_partition_property* last = properties + 1;
  while (*properties == CL_DEVICE_PARTITION_BY_COUNTS && *last != 0) ++last;
  return {properties, last + 2};
}

}  // namespace

cl_device_id root_of(cl_device_id device) {
  const Divisible* part = as_sub_device(device);
  return part != nullptr ? root_of(part->parent) : device;
}

std::vector<cl_uint> plan_split(cl_device_id device,
                                const cl_device_partition_property* properties) {
  const Divisible whole = divisible(device);
  const cl_device_partition_property scheme = properties != nullptr ? *properties : 0;
  if (scheme < CL_DEVICE_PARTITION_EQUALLY || scheme > CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN) {
    refuse(CL_INVALID_VALUE,
           "The properties must start with a scheme, such as CL_DEVICE_PARTITION_EQUALLY.");
  }
  if (std::count(whole.schemes.begin(), whole.schemes.end(), scheme) == 0) {
    forbid(CL_INVALID_VALUE, Kind::portability,
           fmt::format("clCreateSubDevices is called on a device that cannot be split{}\n"
                       "Ask first: CL_DEVICE_PARTITION_PROPERTIES lists the schemes that a device "
                       "offers. On many GPUs it holds only a 0.",
                       whole.schemes.empty() ? "" : " in this way"));
  }
  // A played device has two of every kind of affinity domain.
  std::vector<cl_uint> parts =
      scheme == CL_DEVICE_PARTITION_BY_COUNTS ? counted_parts(properties + 1, whole.units)
      : scheme == CL_DEVICE_PARTITION_EQUALLY ? equal_parts(properties[1], whole.units)
                                              : equal_parts(whole.units / 2, whole.units);
  if (one_scheme(properties).back() != 0) {
    refuse(CL_INVALID_VALUE,
           "The properties must end with a 0, which is how the driver knows their length.");
  }
  return parts;
}

cl_device_id add_sub_device(cl_device_id parent, cl_uint units,
                            const cl_device_partition_property* properties) {
  Divisible& part = all_sub_devices().emplace_back(Divisible{
      units, units > 1 ? divisible(parent).schemes : Properties{}, parent, one_scheme(properties)});
  add_object(&part, Type::device, nullptr);
  return reinterpret_cast<cl_device_id>(&part);
}

bool reply_with_partitions(cl_device_id device, cl_device_info what, const Reply& reply) {
  if (!machine_shown() || device == settings().device) return false;
  const Divisible self = divisible(device);
  const bool by_affinity = std::count(self.schemes.begin(), self.schemes.end(),
                                      CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN) > 0;
  if (what == CL_DEVICE_MAX_COMPUTE_UNITS) {
    reply.with(self.units);
  } else if (what == CL_DEVICE_PARTITION_MAX_SUB_DEVICES) {
    reply.with(self.schemes.empty() ? cl_uint{0} : self.units);
  } else if (what == CL_DEVICE_PARTITION_PROPERTIES) {
    reply.list(self.schemes.empty() ? Properties{0} : self.schemes);
  } else if (what == CL_DEVICE_PARTITION_AFFINITY_DOMAIN) {
    reply.with<cl_device_affinity_domain>(
        by_affinity ? CL_DEVICE_AFFINITY_DOMAIN_NUMA | CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE
                    : 0);
  } else if (what == CL_DEVICE_PARTITION_TYPE) {
    reply.list(self.made_by);
  } else if (what == CL_DEVICE_PARENT_DEVICE) {
    reply.with(self.parent);
  } else if (what == CL_DEVICE_REFERENCE_COUNT) {
    reply.with<cl_uint>(self.parent != nullptr ? references_to(device) : 1);
  } else {
    return false;
  }
  return true;
}

}  // namespace workbook::trace
