#include "trace/model/api.hpp"

#include <cstring>
#include <utility>

namespace workbook::trace {

void return_error(cl_int code, std::string_view rule, Fields fields) {
  throw CallError{code, rule, std::move(fields)};
}

void require_success(cl_int status) {
  if (status != CL_SUCCESS) throw CallError{.code = status, .is_final = true};
}

void Reply::bytes(const void* data, std::size_t size) const {
  if (value != nullptr && room < size)
    return_error(CL_INVALID_VALUE, "query-room-too-small", {{"size", size}, {"room", room}});
  if (value != nullptr && size > 0) std::memcpy(value, data, size);
  if (size_out != nullptr) *size_out = size;
}

}  // namespace workbook::trace
