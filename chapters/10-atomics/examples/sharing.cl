// In each kernel there is a work-item for each of the n pixels.

#define BRIGHT 128

// Wrong: the work-items race for *count.
kernel void count_racing(global const uchar* pixels, global uint* count, int n) {
  const int i = get_global_id(0);
  if (i < n && pixels[i] >= BRIGHT) *count += 1;
}

kernel void count_atomically(global const uchar* pixels, global uint* count, int n) {
  const int i = get_global_id(0);
  if (i < n && pixels[i] >= BRIGHT) atomic_inc(count);
}

kernel void count_by_group(global const uchar* pixels, global uint* count, int n) {
  local uint own;
  const int i = get_global_id(0);
  const bool first = get_local_id(0) == 0;

  if (first) own = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (i < n && pixels[i] >= BRIGHT) atomic_inc(&own);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (first && own > 0) atomic_add(count, own);
}

// Lists where the bright pixels are, in any order. places has room for n.
kernel void list_bright(global const uchar* pixels, global uint* count, int n, global int* places) {
  const int i = get_global_id(0);
  if (i < n && pixels[i] >= BRIGHT) {
    const uint ticket = atomic_inc(count);
    places[ticket] = i;
  }
}

void multiply_atomically(volatile global uint* product, uint factor) {
  uint found = atomic_or(product, 0);
  uint expected;
  do {
    expected = found;
    found = atomic_cmpxchg(product, expected, expected * factor);
  } while (found != expected);
}

// Triples *product for each bright pixel. Like any uint, it wraps around on overflow.
kernel void triple(global const uchar* pixels, global uint* product, int n) {
  const int i = get_global_id(0);
  if (i < n && pixels[i] >= BRIGHT) multiply_atomically(product, 3);
}

// Reads a float that other work-items may be updating.
float read_atomically(volatile global float* number) {
  volatile global uint* bits = (volatile global uint*)number;
  return as_float(atomic_or(bits, 0));
}
