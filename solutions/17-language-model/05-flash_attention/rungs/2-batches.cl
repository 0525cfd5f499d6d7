// From the solution: eight scores at a time, so the sums shrink at most once for eight keys.
#define QUERIES 64  // For each group, and one for each work-item.
#define QUADS 16    // A row of 64 floats is 16 float4s.
#define TILE 16     // The keys and values that the group holds in local memory.
#define BATCH 8     // The scores that a work-item holds in registers.

// A work-item keeps its query and its weighted sum of values in registers, and the keys and values
// pass by in tiles. No score is ever written to memory.
kernel __attribute__((reqd_work_group_size(QUERIES, 1, 1))) void flash_attention(
    global const float* q, global const float* k, global const float* v, global float* out, int n) {
  local float4 keys[TILE][QUADS];
  local float4 values[TILE][QUADS];
  const int item = get_local_id(0);
  const int row = get_global_id(0);
  // Rows have 64 floats, so every float4 of them is aligned.
  const size_t head = get_group_id(1) * n * QUADS;
  global const float4* q4 = (global const float4*)q + head;
  global const float4* k4 = (global const float4*)k + head;
  global const float4* v4 = (global const float4*)v + head;
  global float4* out4 = (global float4*)out + head;

  // A work-item beyond the last row must still reach the barriers. It repeats the last query.
  float4 query[QUADS], sum[QUADS];
#pragma unroll
  for (int d = 0; d < QUADS; ++d) {
    query[d] = q4[min(row, n - 1) * QUADS + d] * 0.125f;
    sum[d] = 0.0f;
  }
  float top = -INFINITY;  // The largest score so far.
  float total = 0.0f;     // The sum of the weights so far, each of them exp(score - top).

  // No query of this group sees a key after the group's last row.
  const int end = min(n, ((int)get_group_id(0) + 1) * QUERIES);
  for (int start = 0; start < end; start += TILE) {
#pragma unroll
    for (int step = 0; step < TILE; step += QUERIES / QUADS) {
      const int j = step + item / QUADS;
      const int d = item % QUADS;
      const int at = min(start + j, n - 1) * QUADS + d;
      keys[j][d] = k4[at];
      values[j][d] = v4[at];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 1
    for (int first = 0; first < TILE; first += BATCH) {
      // All work-items read the same key at the same time, which local memory serves as one read.
      float scores[BATCH] = {0.0f};
#pragma unroll
      for (int d = 0; d < QUADS; ++d) {
#pragma unroll
        for (int j = 0; j < BATCH; ++j) {
          const float4 key = keys[first + j][d];
          scores[j] += query[d].x * key.x;
          scores[j] += query[d].y * key.y;
          scores[j] += query[d].z * key.z;
          scores[j] += query[d].w * key.w;
        }
      }
      // Later keys get no weight. Every query sees key 0, so `top` is finite from the first batch on.
      float new_top = top;
#pragma unroll
      for (int j = 0; j < BATCH; ++j) {
        if (start + first + j > row) scores[j] = -INFINITY;
        new_top = fmax(new_top, scores[j]);
      }
      // A new maximum shrinks all the earlier weights by the same factor.
      if (new_top > top) {
        const float shrink = exp(top - new_top);
        top = new_top;
        total *= shrink;
#pragma unroll
        for (int d = 0; d < QUADS; ++d) sum[d] *= shrink;
      }
#pragma unroll
      for (int j = 0; j < BATCH; ++j) {
        const float weight = exp(scores[j] - top);
        total += weight;
#pragma unroll
        for (int d = 0; d < QUADS; ++d) sum[d] += weight * values[first + j][d];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row >= n) return;
#pragma unroll
  for (int d = 0; d < QUADS; ++d) out4[row * QUADS + d] = sum[d] * (1.0f / total);
}
