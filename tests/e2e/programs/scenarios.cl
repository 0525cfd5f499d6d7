#include "scenarios_helper.h"

kernel void add_one(global const int* in, global int* out, int n) {
  const int i = get_global_id(0);
  if (i < n) out[i] = in[i] + 1;
}

kernel void reverse(global const int* in, global int* out, int n) {
  local int tile[64];
  tile[get_local_id(0)] = in[get_global_id(0)];
  out[get_global_id(0)] = tile[63 - get_local_id(0)];  // race
}

kernel void strays_once(global const int* in, global int* out, int n) {
  const int i = get_global_id(0);
  out[i] = in[i == n / 4 * 3 + 7 ? n : i];  // one work-item
}

kernel void diverges(global const int* in, global int* out, int n) {
  out[get_global_id(0)] = 1;
  if (get_local_id(0) < n % 64 + 64 - in[1]) barrier(CLK_LOCAL_MEM_FENCE);  // diverges
}

kernel void includes(global const int* in, global int* out, int n) {
  out[get_global_id(0)] = next_of(in, get_global_id(0));
}

kernel void prints(global const int* in, global int* out, int n) {
  if (get_global_id(0) == 0) printf("from the kernel\n");
  out[get_global_id(0)] = atomic_inc((global int*)in);
}

kernel void follows(global const ulong* in, global int* out, int n) {
  ((global int*)in[0])[get_global_id(0)] = n;
}
