// A work-item for each element. The check defines FACTOR.
kernel void scale(global const float* in, global float* out) {
  const size_t i = get_global_id(0);
  out[i] = in[i] * (FACTOR);
}
