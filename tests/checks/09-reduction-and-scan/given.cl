// Stand-ins for the answers' kernels, to try their host code alone. They use their arguments as the
// real ones do, but compute something a little different, which tells a result of the device's from
// one of the host's. They loop where an answer needs a tree. The checks define STEP, so that this
// file is no answer to an exercise.

// Ignores the values' signs.
kernel void sum_groups(global const float* in, global float* partial, local float* scratch, int n) {
  const int i = get_global_id(0);
  scratch[get_local_id(0)] = i < n ? fabs(in[i]) : 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) != 0) return;
  float sum = 0.0f;
  for (size_t k = 0; k < get_local_size(0); ++k) sum += scratch[k];
  partial[get_group_id(0)] = sum;
}

// Ignores the values' signs.
kernel void scan_tiles(global const int* in, global int* out, global int* totals,
                       local int* scratch, int n) {
  const int i = get_global_id(0);
  scratch[get_local_id(0)] = i < n ? (int)abs(in[i]) : 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) != 0) return;
  int sum = 0;
  for (int k = 0; k < (int)get_local_size(0) && i + k < n; ++k) {
    out[i + k] = sum;
    sum += scratch[k];
  }
  totals[get_group_id(0)] = sum;
}

kernel void add_offsets(global int* out, global const int* offsets, int n) {
  if ((int)get_global_id(0) < n) out[get_global_id(0)] += offsets[get_group_id(0)];
}

// Flags the values below the limit.
kernel void mark(global const float* in, global int* flags, float limit, int n) {
  if ((int)get_global_id(0) < n) flags[get_global_id(0)] = in[get_global_id(0)] < limit;
}

kernel void scatter(global const float* in, global const int* flags, global const int* places,
                    global float* out, int n) {
  const int from = get_global_id(0);
  if (from < n && flags[from]) out[places[from]] = in[from];
}

// The scan that compact is handed, for one work-item.
kernel void scan(global const int* flags, global int* places, int n) {
  int sum = 0;
  for (int i = 0; i < n; i += STEP) {
    const int flag = flags[i];
    places[i] = sum;
    sum += flag;
  }
}
