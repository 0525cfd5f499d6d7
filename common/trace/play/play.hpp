/// \file
/// The layers that show what a check has made up. The one real device does all the work.
#pragma once

#include <map>

#include "trace/model/model.hpp"
#include "trace/play/played.hpp"

namespace workbook::trace {

/// A device as far as splitting goes.
struct Divisible {
  cl_uint units = 0;
  std::vector<cl_device_partition_property> schemes{};
  cl_device_id parent = nullptr;
  std::vector<cl_device_partition_property> made_by{};
};

/// What is being played. At first, that is one platform with only the real device.
class Script {
 public:
  Script(Api& driver, cl_device_id real_device);

  /// Shows this machine, and returns it with its handles.
  PlayedMachine play(PlayedMachine played, Objects& objects);

  /// These make the call fail if the handle is not one of the machine's. A sub-device counts as the
  /// device of which it is a part.
  [[nodiscard]] const PlayedPlatform& platform_of(cl_platform_id platform) const;
  [[nodiscard]] const PlayedPlatform& platform_of(cl_device_id device) const;
  [[nodiscard]] const PlayedDevice& device_of(cl_device_id device) const;
  /// The device that does the work of this one.
  [[nodiscard]] cl_device_id real_for(cl_device_id device) const;

  [[nodiscard]] PlayedKernel kernel_for(cl_kernel kernel) const;
  [[nodiscard]] cl_ulong time_of(const Command& command, cl_profiling_info moment) const;

  /// It stays usable, though unlisted, while another machine is played: checks have a context on it.
  PlayedPlatform real;
  PlayedMachine machine;
  std::map<cl_device_id, Divisible> sub_devices;
  std::map<cl_kernel, PlayedKernel> kernels;
  Durations durations;

  struct Failure {
    std::string function{};
    int calls_left = 0;
    cl_int code = CL_SUCCESS;
  };
  std::vector<Failure> failures;

 private:
  [[nodiscard]] cl_device_id root_of(cl_device_id device) const;
};

/// What a played binary stands for.
struct Compiled {
  std::string source;
  std::string options;
  std::string device;
  std::string driver;
};

/// All that have been handed out, by their bytes. An answer may keep one from check to check.
using PlayedBinaries = std::map<std::string, Compiled>;

// Each of these adds one layer, and its file says what that does. Add them in this order.
void add_played_platforms(LayerStack& stack, Script& script);
void add_played_sub_devices(LayerStack& stack, Script& script);
void add_played_binaries(LayerStack& stack, Script& script, PlayedBinaries& binaries);
void add_played_outcomes(LayerStack& stack, Script& script);

/// Replies if `what` concerns the device's version or its optional features, and returns whether it
/// did. The call fails, as with a driver, if the query is newer than the device.
bool reply_with_features(const PlayedDevice& device, cl_device_info what, const Reply& reply);

/// A layer that follows the script.
class PlayLayer : public Layer {
 public:
  PlayLayer(Api& next, Model& model, Script& script) : Layer(next, model), script_(script) {}

 protected:
  Script& script_;
};

}  // namespace workbook::trace
