#define SIZE 64     // The floats of one query, key or value.
#define QUERIES 64  // For each group.

// q, k, v and out are [heads][n][SIZE]. Group (i, h) has the queries from QUERIES * i on, of head h.
// The host launches groups of the size that the attribute names: 64, 128 or 256.
kernel __attribute__((reqd_work_group_size(64, 1, 1))) void flash_attention(
    global const float* q, global const float* k, global const float* v, global float* out, int n) {
  // TODO: load this work-item's query into private memory.
  // TODO: for each tile of keys and values: load it as a group, and update the running softmax.
  // TODO: divide the sums by the total, and write them.
}
