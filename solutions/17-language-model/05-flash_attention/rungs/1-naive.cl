// A running softmax, but no tiles: each work-item reads its keys and values from global memory.
#define SIZE 64
#define QUADS (SIZE / 4)

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void flash_attention(
    global const float* q, global const float* k, global const float* v, global float* out, int n) {
  const int query = get_global_id(0);
  const int head_start = get_group_id(1) * n * SIZE;
  if (query >= n) return;

  float largest = -INFINITY;
  float total = 0.0f;
  float4 sums[QUADS];
  float4 own[QUADS];
  for (int i = 0; i < QUADS; ++i) {
    sums[i] = 0.0f;
    own[i] = vload4(i, &q[head_start + query * SIZE]);
  }

  for (int key = 0; key <= query; ++key) {
    const int start = head_start + key * SIZE;
    float score = 0.0f;
    for (int i = 0; i < QUADS; ++i) score += dot(own[i], vload4(i, &k[start]));
    score *= 0.125f;

    const float new_largest = fmax(largest, score);
    const float shrink = exp(largest - new_largest);
    const float term = exp(score - new_largest);
    largest = new_largest;
    total = total * shrink + term;
    for (int i = 0; i < QUADS; ++i) sums[i] = sums[i] * shrink + term * vload4(i, &v[start]);
  }
  for (int i = 0; i < QUADS; ++i) vstore4(sums[i] / total, i, &out[head_start + query * SIZE]);
}
