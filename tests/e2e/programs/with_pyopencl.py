"""Sums squares with PyOpenCL. With an argument, it then forgets a dependency."""

import sys

import numpy
import pyopencl
import pyopencl.array

context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices()[:1])
queue = pyopencl.CommandQueue(context)
values = pyopencl.array.to_device(queue, numpy.arange(5000, dtype=numpy.int32) % 10)
print(pyopencl.array.sum(values * values).get())

if len(sys.argv) > 1:
    source = "kernel void zero(global int* v) {\n  v[get_global_id(0)] = 0;\n}"
    pyopencl.Program(context, source).build().zero(queue, (5000,), None, values.data)
    result = numpy.empty(5000, dtype=numpy.int32)
    pyopencl.enqueue_copy(pyopencl.CommandQueue(context), result, values.data)  # copy
    queue.finish()
