#define SIZE 64     // The floats of one query, key or value.
#define QUERIES 64  // For each group.
// SOLUTION
#define QUADS (SIZE / 4)
#define TILE 32  // Keys in local memory at a time.
// SKELETON
// END

// q, k, v and out are [heads][n][SIZE]. Group (i, h) has the queries from QUERIES * i on, of head h.
// The host launches groups of the size that the attribute names: 64, 128 or 256.
kernel __attribute__((reqd_work_group_size(64, 1, 1))) void flash_attention(
    global const float* q, global const float* k, global const float* v, global float* out, int n) {
  // SOLUTION
  local float4 keys[TILE * QUADS];
  local float4 values[TILE * QUADS];
  const int item = get_local_id(0);
  const int first_query = get_group_id(0) * QUERIES;
  const int query = first_query + item;
  const int head_start = get_group_id(1) * n * SIZE;
  const bool has_query = query < n;

  // All that a work-item needs to remember of the keys so far.
  float largest = -INFINITY;
  float total = 0.0f;
  float4 sums[QUADS];
  float4 own[QUADS];
  for (int i = 0; i < QUADS; ++i) {
    sums[i] = 0.0f;
    own[i] = has_query ? vload4(i, &q[head_start + query * SIZE]) : 0.0f;
  }

  const int end = min(first_query + QUERIES, n);  // No query of the group sees a later key.
  for (int start = 0; start < end; start += TILE) {
    const int count = min(TILE, end - start);
    for (int slot = item; slot < count * QUADS; slot += QUERIES) {
      keys[slot] = vload4(slot, &k[head_start + start * SIZE]);
      values[slot] = vload4(slot, &v[head_start + start * SIZE]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const int visible = has_query ? min(count, query - start + 1) : 0;
    for (int j = 0; j < visible; ++j) {
      float score = 0.0f;
      for (int i = 0; i < QUADS; ++i) score += dot(own[i], keys[j * QUADS + i]);
      score *= 0.125f;

      const float new_largest = fmax(largest, score);
      const float shrink = exp(largest - new_largest);
      const float term = exp(score - new_largest);
      largest = new_largest;
      total = total * shrink + term;
      for (int i = 0; i < QUADS; ++i) sums[i] = sums[i] * shrink + term * values[j * QUADS + i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // All have used the tiles, so they may be filled again.
  }

  if (!has_query) return;
  for (int i = 0; i < QUADS; ++i) vstore4(sums[i] / total, i, &out[head_start + query * SIZE]);
  // SKELETON
  //: // TODO: load this work-item's query into private memory.
  //: // TODO: for each tile of keys and values: load it as a group, and update the running softmax.
  //: // TODO: divide the sums by the total, and write them.
  // END
}
