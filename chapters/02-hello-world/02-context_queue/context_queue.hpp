#pragma once

#include "ocl/api.hpp"
#include "ocl/errors.hpp"

// What a program needs in order to give one device work.
struct Connection {
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
};

// Creates a context for this device alone, and an in-order queue in it. The caller owns both.
// Throws ocl::Error if either cannot be created, and then leaves nothing behind.
Connection open_connection(cl_device_id device);

// Releases what open_connection has created.
void close_connection(Connection connection);
