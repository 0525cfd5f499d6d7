/// \file
/// The caller's data, which host code must leave unchanged.
#pragma once

#include <string>
#include <vector>

#include "ocl/bindings.hpp"

namespace workbook::check {

namespace detail {

void watch_array(std::string name, const void* start, std::size_t count, std::size_t element);
/// Reports what the latest call has changed, and forgets all that was watched.
void judge_read_only_data();
void forget_read_only_data();

}  // namespace detail

/// The next call() must not change `values`: neither directly, nor by a command that writes to a
/// buffer made with CL_MEM_USE_HOST_PTR, which only some devices would show in the vector.
template <typename T>
void read_only(std::string name, const std::vector<T>& values) {
  detail::watch_array(std::move(name), values.data(), values.size(), sizeof(T));
}

/// The next call() must enqueue no kernel or transfer that writes to `buffer`. What it stores
/// through a map is not seen, so compare the contents where a map is likely.
void read_only(std::string name, const cl::Buffer& buffer);

}  // namespace workbook::check
