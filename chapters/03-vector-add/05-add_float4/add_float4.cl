// a, b and c hold n floats each. There is a work-item for every four, and perhaps a few more.
kernel void add_float4(global const float* a, global const float* b, global float* c, int n) {
  // TODO: add this work-item's four elements as one float4, or one by one if there are fewer.
}
