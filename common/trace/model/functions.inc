// Every core function of OpenCL 1.0 to 3.0, with its parameters and their names.
//
// Before you include this file, define WORKBOOK_FUNCTION(Result, name, parameters, arguments), or
// these four macros:
//   WORKBOOK_CALL     the function returns an error code.
//   WORKBOOK_CREATE   it returns a handle. Its last parameter, for the error code, is left out here.
//   WORKBOOK_POINTER  it returns a pointer, and has no error code.
//   WORKBOOK_VOID     it returns nothing.
// `WORKBOOK_LIST parameters` is the list without its parentheses.
#define WORKBOOK_LIST(...) __VA_ARGS__
#ifdef WORKBOOK_FUNCTION
#define WORKBOOK_CALL(...) WORKBOOK_FUNCTION(void, __VA_ARGS__)
#define WORKBOOK_CREATE WORKBOOK_FUNCTION
#define WORKBOOK_POINTER(...) WORKBOOK_FUNCTION(void*, __VA_ARGS__)
#define WORKBOOK_VOID WORKBOOK_CALL
#endif

WORKBOOK_CALL(clGetPlatformIDs, (cl_uint num_entries, cl_platform_id* platforms,
  cl_uint* num_platforms), (num_entries, platforms, num_platforms))
WORKBOOK_CALL(clGetPlatformInfo, (cl_platform_id platform, cl_platform_info what, size_t room,
  void* value, size_t* size_out), (platform, what, room, value, size_out))
WORKBOOK_CALL(clGetDeviceIDs, (cl_platform_id platform, cl_device_type device_type,
  cl_uint num_entries, cl_device_id* devices, cl_uint* num_devices), (platform, device_type,
  num_entries, devices, num_devices))
WORKBOOK_CALL(clGetDeviceInfo, (cl_device_id device, cl_device_info what, size_t room, void* value,
  size_t* size_out), (device, what, room, value, size_out))
WORKBOOK_CALL(clCreateSubDevices, (cl_device_id in_device,
  const cl_device_partition_property* properties, cl_uint num_devices, cl_device_id* out_devices,
  cl_uint* num_devices_ret), (in_device, properties, num_devices, out_devices, num_devices_ret))
WORKBOOK_CALL(clRetainDevice, (cl_device_id device), (device))
WORKBOOK_CALL(clReleaseDevice, (cl_device_id device), (device))
WORKBOOK_CREATE(cl_context, clCreateContext, (const cl_context_properties* properties,
  cl_uint num_devices, const cl_device_id* devices,
  void(CL_CALLBACK* pfn_notify)(const char*, const void*, size_t, void*), void* user_data),
  (properties, num_devices, devices, pfn_notify, user_data))
WORKBOOK_CREATE(cl_context, clCreateContextFromType, (const cl_context_properties* properties,
  cl_device_type device_type,
  void(CL_CALLBACK* pfn_notify)(const char*, const void*, size_t, void*), void* user_data),
  (properties, device_type, pfn_notify, user_data))
WORKBOOK_CALL(clRetainContext, (cl_context context), (context))
WORKBOOK_CALL(clReleaseContext, (cl_context context), (context))
WORKBOOK_CALL(clGetContextInfo, (cl_context context, cl_context_info what, size_t room, void* value,
  size_t* size_out), (context, what, room, value, size_out))
WORKBOOK_CALL(clRetainCommandQueue, (cl_command_queue queue), (queue))
WORKBOOK_CALL(clReleaseCommandQueue, (cl_command_queue queue), (queue))
WORKBOOK_CALL(clGetCommandQueueInfo, (cl_command_queue queue, cl_command_queue_info what,
  size_t room, void* value, size_t* size_out), (queue, what, room, value, size_out))
WORKBOOK_CREATE(cl_mem, clCreateBuffer, (cl_context context, cl_mem_flags flags, size_t size,
  void* host_ptr), (context, flags, size, host_ptr))
WORKBOOK_CREATE(cl_mem, clCreateSubBuffer, (cl_mem buffer, cl_mem_flags flags,
  cl_buffer_create_type buffer_create_type, const void* buffer_create_info), (buffer, flags,
  buffer_create_type, buffer_create_info))
WORKBOOK_CREATE(cl_mem, clCreateImage, (cl_context context, cl_mem_flags flags,
  const cl_image_format* image_format, const cl_image_desc* image_desc, void* host_ptr), (context,
  flags, image_format, image_desc, host_ptr))
WORKBOOK_CALL(clRetainMemObject, (cl_mem memobj), (memobj))
WORKBOOK_CALL(clReleaseMemObject, (cl_mem memobj), (memobj))
WORKBOOK_CALL(clGetSupportedImageFormats, (cl_context context, cl_mem_flags flags,
  cl_mem_object_type image_type, cl_uint num_entries, cl_image_format* image_formats,
  cl_uint* num_image_formats), (context, flags, image_type, num_entries, image_formats,
  num_image_formats))
WORKBOOK_CALL(clGetMemObjectInfo, (cl_mem memobj, cl_mem_info what, size_t room, void* value,
  size_t* size_out), (memobj, what, room, value, size_out))
WORKBOOK_CALL(clGetImageInfo, (cl_mem image, cl_image_info what, size_t room, void* value,
  size_t* size_out), (image, what, room, value, size_out))
WORKBOOK_CALL(clSetMemObjectDestructorCallback, (cl_mem memobj,
  void(CL_CALLBACK* pfn_notify)(cl_mem, void*), void* user_data), (memobj, pfn_notify, user_data))
WORKBOOK_CALL(clRetainSampler, (cl_sampler sampler), (sampler))
WORKBOOK_CALL(clReleaseSampler, (cl_sampler sampler), (sampler))
WORKBOOK_CALL(clGetSamplerInfo, (cl_sampler sampler, cl_sampler_info what, size_t room, void* value,
  size_t* size_out), (sampler, what, room, value, size_out))
WORKBOOK_CREATE(cl_program, clCreateProgramWithSource, (cl_context context, cl_uint count,
  const char** strings, const size_t* lengths), (context, count, strings, lengths))
WORKBOOK_CREATE(cl_program, clCreateProgramWithBinary, (cl_context context, cl_uint num_devices,
  const cl_device_id* device_list, const size_t* lengths, const unsigned char** binaries,
  cl_int* binary_status), (context, num_devices, device_list, lengths, binaries, binary_status))
WORKBOOK_CREATE(cl_program, clCreateProgramWithBuiltInKernels, (cl_context context,
  cl_uint num_devices, const cl_device_id* device_list, const char* kernel_names), (context,
  num_devices, device_list, kernel_names))
WORKBOOK_CALL(clRetainProgram, (cl_program program), (program))
WORKBOOK_CALL(clReleaseProgram, (cl_program program), (program))
WORKBOOK_CALL(clBuildProgram, (cl_program program, cl_uint num_devices,
  const cl_device_id* device_list, const char* options,
  void(CL_CALLBACK* pfn_notify)(cl_program, void*), void* user_data), (program, num_devices,
  device_list, options, pfn_notify, user_data))
WORKBOOK_CALL(clCompileProgram, (cl_program program, cl_uint num_devices,
  const cl_device_id* device_list, const char* options, cl_uint num_input_headers,
  const cl_program* input_headers, const char** header_include_names,
  void(CL_CALLBACK* pfn_notify)(cl_program, void*), void* user_data), (program, num_devices,
  device_list, options, num_input_headers, input_headers, header_include_names, pfn_notify,
  user_data))
WORKBOOK_CREATE(cl_program, clLinkProgram, (cl_context context, cl_uint num_devices,
  const cl_device_id* device_list, const char* options, cl_uint num_input_programs,
  const cl_program* input_programs, void(CL_CALLBACK* pfn_notify)(cl_program, void*),
  void* user_data), (context, num_devices, device_list, options, num_input_programs, input_programs,
  pfn_notify, user_data))
WORKBOOK_CALL(clUnloadPlatformCompiler, (cl_platform_id platform), (platform))
WORKBOOK_CALL(clGetProgramInfo, (cl_program program, cl_program_info what, size_t room, void* value,
  size_t* size_out), (program, what, room, value, size_out))
WORKBOOK_CALL(clGetProgramBuildInfo, (cl_program program, cl_device_id device,
  cl_program_build_info what, size_t room, void* value, size_t* size_out), (program, device, what,
  room, value, size_out))
WORKBOOK_CREATE(cl_kernel, clCreateKernel, (cl_program program, const char* kernel_name), (program,
  kernel_name))
WORKBOOK_CALL(clCreateKernelsInProgram, (cl_program program, cl_uint num_kernels,
  cl_kernel* kernels, cl_uint* num_kernels_ret), (program, num_kernels, kernels, num_kernels_ret))
WORKBOOK_CALL(clRetainKernel, (cl_kernel kernel), (kernel))
WORKBOOK_CALL(clReleaseKernel, (cl_kernel kernel), (kernel))
WORKBOOK_CALL(clSetKernelArg, (cl_kernel kernel, cl_uint arg_index, size_t arg_size,
  const void* arg_value), (kernel, arg_index, arg_size, arg_value))
WORKBOOK_CALL(clGetKernelInfo, (cl_kernel kernel, cl_kernel_info what, size_t room, void* value,
  size_t* size_out), (kernel, what, room, value, size_out))
WORKBOOK_CALL(clGetKernelArgInfo, (cl_kernel kernel, cl_uint arg_indx, cl_kernel_arg_info what,
  size_t room, void* value, size_t* size_out), (kernel, arg_indx, what, room, value, size_out))
WORKBOOK_CALL(clGetKernelWorkGroupInfo, (cl_kernel kernel, cl_device_id device,
  cl_kernel_work_group_info what, size_t room, void* value, size_t* size_out), (kernel, device,
  what, room, value, size_out))
WORKBOOK_CALL(clWaitForEvents, (cl_uint num_events, const cl_event* event_list), (num_events,
  event_list))
WORKBOOK_CALL(clGetEventInfo, (cl_event event, cl_event_info what, size_t room, void* value,
  size_t* size_out), (event, what, room, value, size_out))
WORKBOOK_CREATE(cl_event, clCreateUserEvent, (cl_context context), (context))
WORKBOOK_CALL(clRetainEvent, (cl_event event), (event))
WORKBOOK_CALL(clReleaseEvent, (cl_event event), (event))
WORKBOOK_CALL(clSetUserEventStatus, (cl_event event, cl_int execution_status), (event,
  execution_status))
WORKBOOK_CALL(clSetEventCallback, (cl_event event, cl_int command_exec_callback_type,
  void(CL_CALLBACK* pfn_notify)(cl_event, cl_int, void*), void* user_data), (event,
  command_exec_callback_type, pfn_notify, user_data))
WORKBOOK_CALL(clGetEventProfilingInfo, (cl_event event, cl_profiling_info what, size_t room,
  void* value, size_t* size_out), (event, what, room, value, size_out))
WORKBOOK_CALL(clFlush, (cl_command_queue queue), (queue))
WORKBOOK_CALL(clFinish, (cl_command_queue queue), (queue))
WORKBOOK_CALL(clEnqueueReadBuffer, (cl_command_queue queue, cl_mem buffer, cl_bool blocking_read,
  size_t offset, size_t size, void* ptr, cl_uint waits, const cl_event* wait_list, cl_event* event),
  (queue, buffer, blocking_read, offset, size, ptr, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueReadBufferRect, (cl_command_queue queue, cl_mem buffer,
  cl_bool blocking_read, const size_t* buffer_origin, const size_t* host_origin,
  const size_t* region, size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
  size_t host_slice_pitch, void* ptr, cl_uint waits, const cl_event* wait_list, cl_event* event),
  (queue, buffer, blocking_read, buffer_origin, host_origin, region, buffer_row_pitch,
  buffer_slice_pitch, host_row_pitch, host_slice_pitch, ptr, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueWriteBuffer, (cl_command_queue queue, cl_mem buffer, cl_bool blocking_write,
  size_t offset, size_t size, const void* ptr, cl_uint waits, const cl_event* wait_list,
  cl_event* event), (queue, buffer, blocking_write, offset, size, ptr, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueWriteBufferRect, (cl_command_queue queue, cl_mem buffer,
  cl_bool blocking_write, const size_t* buffer_origin, const size_t* host_origin,
  const size_t* region, size_t buffer_row_pitch, size_t buffer_slice_pitch, size_t host_row_pitch,
  size_t host_slice_pitch, const void* ptr, cl_uint waits, const cl_event* wait_list,
  cl_event* event), (queue, buffer, blocking_write, buffer_origin, host_origin, region,
  buffer_row_pitch, buffer_slice_pitch, host_row_pitch, host_slice_pitch, ptr, waits, wait_list,
  event))
WORKBOOK_CALL(clEnqueueFillBuffer, (cl_command_queue queue, cl_mem buffer, const void* pattern,
  size_t pattern_size, size_t offset, size_t size, cl_uint waits, const cl_event* wait_list,
  cl_event* event), (queue, buffer, pattern, pattern_size, offset, size, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueCopyBuffer, (cl_command_queue queue, cl_mem src_buffer, cl_mem dst_buffer,
  size_t src_offset, size_t dst_offset, size_t size, cl_uint waits, const cl_event* wait_list,
  cl_event* event), (queue, src_buffer, dst_buffer, src_offset, dst_offset, size, waits, wait_list,
  event))
WORKBOOK_CALL(clEnqueueCopyBufferRect, (cl_command_queue queue, cl_mem src_buffer,
  cl_mem dst_buffer, const size_t* src_origin, const size_t* dst_origin, const size_t* region,
  size_t src_row_pitch, size_t src_slice_pitch, size_t dst_row_pitch, size_t dst_slice_pitch,
  cl_uint waits, const cl_event* wait_list, cl_event* event), (queue, src_buffer, dst_buffer,
  src_origin, dst_origin, region, src_row_pitch, src_slice_pitch, dst_row_pitch, dst_slice_pitch,
  waits, wait_list, event))
WORKBOOK_CALL(clEnqueueReadImage, (cl_command_queue queue, cl_mem image, cl_bool blocking_read,
  const size_t* origin, const size_t* region, size_t row_pitch, size_t slice_pitch, void* ptr,
  cl_uint waits, const cl_event* wait_list, cl_event* event), (queue, image, blocking_read, origin,
  region, row_pitch, slice_pitch, ptr, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueWriteImage, (cl_command_queue queue, cl_mem image, cl_bool blocking_write,
  const size_t* origin, const size_t* region, size_t input_row_pitch, size_t input_slice_pitch,
  const void* ptr, cl_uint waits, const cl_event* wait_list, cl_event* event), (queue, image,
  blocking_write, origin, region, input_row_pitch, input_slice_pitch, ptr, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueFillImage, (cl_command_queue queue, cl_mem image, const void* fill_color,
  const size_t* origin, const size_t* region, cl_uint waits, const cl_event* wait_list,
  cl_event* event), (queue, image, fill_color, origin, region, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueCopyImage, (cl_command_queue queue, cl_mem src_image, cl_mem dst_image,
  const size_t* src_origin, const size_t* dst_origin, const size_t* region, cl_uint waits,
  const cl_event* wait_list, cl_event* event), (queue, src_image, dst_image, src_origin, dst_origin,
  region, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueCopyImageToBuffer, (cl_command_queue queue, cl_mem src_image,
  cl_mem dst_buffer, const size_t* src_origin, const size_t* region, size_t dst_offset,
  cl_uint waits, const cl_event* wait_list, cl_event* event), (queue, src_image, dst_buffer,
  src_origin, region, dst_offset, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueCopyBufferToImage, (cl_command_queue queue, cl_mem src_buffer,
  cl_mem dst_image, size_t src_offset, const size_t* dst_origin, const size_t* region,
  cl_uint waits, const cl_event* wait_list, cl_event* event), (queue, src_buffer, dst_image,
  src_offset, dst_origin, region, waits, wait_list, event))
WORKBOOK_CREATE(void*, clEnqueueMapBuffer, (cl_command_queue queue, cl_mem buffer,
  cl_bool blocking_map, cl_map_flags map_flags, size_t offset, size_t size, cl_uint waits,
  const cl_event* wait_list, cl_event* event), (queue, buffer, blocking_map, map_flags, offset,
  size, waits, wait_list, event))
WORKBOOK_CREATE(void*, clEnqueueMapImage, (cl_command_queue queue, cl_mem image,
  cl_bool blocking_map, cl_map_flags map_flags, const size_t* origin, const size_t* region,
  size_t* image_row_pitch, size_t* image_slice_pitch, cl_uint waits, const cl_event* wait_list,
  cl_event* event), (queue, image, blocking_map, map_flags, origin, region, image_row_pitch,
  image_slice_pitch, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueUnmapMemObject, (cl_command_queue queue, cl_mem memobj, void* mapped_ptr,
  cl_uint waits, const cl_event* wait_list, cl_event* event), (queue, memobj, mapped_ptr, waits,
  wait_list, event))
WORKBOOK_CALL(clEnqueueMigrateMemObjects, (cl_command_queue queue, cl_uint num_mem_objects,
  const cl_mem* mem_objects, cl_mem_migration_flags flags, cl_uint waits, const cl_event* wait_list,
  cl_event* event), (queue, num_mem_objects, mem_objects, flags, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueNDRangeKernel, (cl_command_queue queue, cl_kernel kernel, cl_uint work_dim,
  const size_t* global_work_offset, const size_t* global_work_size, const size_t* local_work_size,
  cl_uint waits, const cl_event* wait_list, cl_event* event), (queue, kernel, work_dim,
  global_work_offset, global_work_size, local_work_size, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueNativeKernel, (cl_command_queue queue, void(CL_CALLBACK* user_func)(void*),
  void* args, size_t cb_args, cl_uint num_mem_objects, const cl_mem* mem_list,
  const void** args_mem_loc, cl_uint waits, const cl_event* wait_list, cl_event* event), (queue,
  user_func, args, cb_args, num_mem_objects, mem_list, args_mem_loc, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueMarkerWithWaitList, (cl_command_queue queue, cl_uint waits,
  const cl_event* wait_list, cl_event* event), (queue, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueBarrierWithWaitList, (cl_command_queue queue, cl_uint waits,
  const cl_event* wait_list, cl_event* event), (queue, waits, wait_list, event))
WORKBOOK_POINTER(clGetExtensionFunctionAddressForPlatform, (cl_platform_id platform,
  const char* func_name), (platform, func_name))
WORKBOOK_CALL(clSetCommandQueueProperty, (cl_command_queue queue,
  cl_command_queue_properties properties, cl_bool enable,
  cl_command_queue_properties* old_properties), (queue, properties, enable, old_properties))
WORKBOOK_CREATE(cl_mem, clCreateImage2D, (cl_context context, cl_mem_flags flags,
  const cl_image_format* image_format, size_t image_width, size_t image_height,
  size_t image_row_pitch, void* host_ptr), (context, flags, image_format, image_width, image_height,
  image_row_pitch, host_ptr))
WORKBOOK_CREATE(cl_mem, clCreateImage3D, (cl_context context, cl_mem_flags flags,
  const cl_image_format* image_format, size_t image_width, size_t image_height, size_t image_depth,
  size_t image_row_pitch, size_t image_slice_pitch, void* host_ptr), (context, flags, image_format,
  image_width, image_height, image_depth, image_row_pitch, image_slice_pitch, host_ptr))
WORKBOOK_CALL(clEnqueueMarker, (cl_command_queue queue, cl_event* event), (queue, event))
WORKBOOK_CALL(clEnqueueWaitForEvents, (cl_command_queue queue, cl_uint num_events,
  const cl_event* event_list), (queue, num_events, event_list))
WORKBOOK_CALL(clEnqueueBarrier, (cl_command_queue queue), (queue))
WORKBOOK_CALL(clUnloadCompiler, (), ())
WORKBOOK_POINTER(clGetExtensionFunctionAddress, (const char* func_name), (func_name))
WORKBOOK_CREATE(cl_command_queue, clCreateCommandQueue, (cl_context context, cl_device_id device,
  cl_command_queue_properties properties), (context, device, properties))
WORKBOOK_CREATE(cl_sampler, clCreateSampler, (cl_context context, cl_bool normalized_coords,
  cl_addressing_mode addressing_mode, cl_filter_mode filter_mode), (context, normalized_coords,
  addressing_mode, filter_mode))
WORKBOOK_CALL(clEnqueueTask, (cl_command_queue queue, cl_kernel kernel, cl_uint waits,
  const cl_event* wait_list, cl_event* event), (queue, kernel, waits, wait_list, event))

#ifdef CL_VERSION_2_0
WORKBOOK_CREATE(cl_command_queue, clCreateCommandQueueWithProperties, (cl_context context,
  cl_device_id device, const cl_queue_properties* properties), (context, device, properties))
WORKBOOK_CREATE(cl_mem, clCreatePipe, (cl_context context, cl_mem_flags flags,
  cl_uint pipe_packet_size, cl_uint pipe_max_packets, const cl_pipe_properties* properties),
  (context, flags, pipe_packet_size, pipe_max_packets, properties))
WORKBOOK_CALL(clGetPipeInfo, (cl_mem pipe, cl_pipe_info what, size_t room, void* value,
  size_t* size_out), (pipe, what, room, value, size_out))
WORKBOOK_POINTER(clSVMAlloc, (cl_context context, cl_svm_mem_flags flags, size_t size,
  cl_uint alignment), (context, flags, size, alignment))
WORKBOOK_VOID(clSVMFree, (cl_context context, void* svm_pointer), (context, svm_pointer))
WORKBOOK_CREATE(cl_sampler, clCreateSamplerWithProperties, (cl_context context,
  const cl_sampler_properties* sampler_properties), (context, sampler_properties))
WORKBOOK_CALL(clSetKernelArgSVMPointer, (cl_kernel kernel, cl_uint arg_index,
  const void* arg_value), (kernel, arg_index, arg_value))
WORKBOOK_CALL(clSetKernelExecInfo, (cl_kernel kernel, cl_kernel_exec_info what, size_t room,
  const void* value), (kernel, what, room, value))
WORKBOOK_CALL(clEnqueueSVMFree, (cl_command_queue queue, cl_uint num_svm_pointers,
  void** svm_pointers, void(CL_CALLBACK* pfn_free_func)(cl_command_queue, cl_uint, void**, void*),
  void* user_data, cl_uint waits, const cl_event* wait_list, cl_event* event), (queue,
  num_svm_pointers, svm_pointers, pfn_free_func, user_data, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueSVMMemcpy, (cl_command_queue queue, cl_bool blocking_copy, void* dst_ptr,
  const void* src_ptr, size_t size, cl_uint waits, const cl_event* wait_list, cl_event* event),
  (queue, blocking_copy, dst_ptr, src_ptr, size, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueSVMMemFill, (cl_command_queue queue, void* svm_ptr, const void* pattern,
  size_t pattern_size, size_t size, cl_uint waits, const cl_event* wait_list, cl_event* event),
  (queue, svm_ptr, pattern, pattern_size, size, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueSVMMap, (cl_command_queue queue, cl_bool blocking_map, cl_map_flags flags,
  void* svm_ptr, size_t size, cl_uint waits, const cl_event* wait_list, cl_event* event), (queue,
  blocking_map, flags, svm_ptr, size, waits, wait_list, event))
WORKBOOK_CALL(clEnqueueSVMUnmap, (cl_command_queue queue, void* svm_ptr, cl_uint waits,
  const cl_event* wait_list, cl_event* event), (queue, svm_ptr, waits, wait_list, event))
#endif

#ifdef CL_VERSION_2_1
WORKBOOK_CALL(clSetDefaultDeviceCommandQueue, (cl_context context, cl_device_id device,
  cl_command_queue queue), (context, device, queue))
WORKBOOK_CALL(clGetDeviceAndHostTimer, (cl_device_id device, cl_ulong* device_timestamp,
  cl_ulong* host_timestamp), (device, device_timestamp, host_timestamp))
WORKBOOK_CALL(clGetHostTimer, (cl_device_id device, cl_ulong* host_timestamp), (device,
  host_timestamp))
WORKBOOK_CREATE(cl_program, clCreateProgramWithIL, (cl_context context, const void* il,
  size_t length), (context, il, length))
WORKBOOK_CREATE(cl_kernel, clCloneKernel, (cl_kernel source_kernel), (source_kernel))
WORKBOOK_CALL(clGetKernelSubGroupInfo, (cl_kernel kernel, cl_device_id device,
  cl_kernel_sub_group_info what, size_t input_value_size, const void* input_value, size_t room,
  void* value, size_t* size_out), (kernel, device, what, input_value_size, input_value, room, value,
  size_out))
WORKBOOK_CALL(clEnqueueSVMMigrateMem, (cl_command_queue queue, cl_uint num_svm_pointers,
  const void** svm_pointers, const size_t* sizes, cl_mem_migration_flags flags, cl_uint waits,
  const cl_event* wait_list, cl_event* event), (queue, num_svm_pointers, svm_pointers, sizes, flags,
  waits, wait_list, event))
#endif

#ifdef CL_VERSION_2_2
WORKBOOK_CALL(clSetProgramReleaseCallback, (cl_program program,
  void(CL_CALLBACK* pfn_notify)(cl_program, void*), void* user_data), (program, pfn_notify,
  user_data))
WORKBOOK_CALL(clSetProgramSpecializationConstant, (cl_program program, cl_uint spec_id,
  size_t spec_size, const void* spec_value), (program, spec_id, spec_size, spec_value))
#endif

#ifdef CL_VERSION_3_0
WORKBOOK_CALL(clSetContextDestructorCallback, (cl_context context,
  void(CL_CALLBACK* pfn_notify)(cl_context, void*), void* user_data), (context, pfn_notify,
  user_data))
WORKBOOK_CREATE(cl_mem, clCreateBufferWithProperties, (cl_context context,
  const cl_mem_properties* properties, cl_mem_flags flags, size_t size, void* host_ptr), (context,
  properties, flags, size, host_ptr))
WORKBOOK_CREATE(cl_mem, clCreateImageWithProperties, (cl_context context,
  const cl_mem_properties* properties, cl_mem_flags flags, const cl_image_format* image_format,
  const cl_image_desc* image_desc, void* host_ptr), (context, properties, flags, image_format,
  image_desc, host_ptr))
#endif

#undef WORKBOOK_CALL
#undef WORKBOOK_CREATE
#undef WORKBOOK_POINTER
#undef WORKBOOK_VOID
#undef WORKBOOK_LIST
#undef WORKBOOK_FUNCTION
