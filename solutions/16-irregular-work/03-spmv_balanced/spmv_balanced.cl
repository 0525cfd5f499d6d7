// SOLUTION
// A work-item does a short row alone, and a group shares a long one.
#define GROUP 256
#define LONGEST_SHORT_ROW 32

// Multiplies the short rows, and lists the others. list[0] starts as 0, and counts them. Their
// numbers follow it, in no certain order.
kernel void short_rows(global const int* row_start, global const int* columns,
                       global const float* values, global const float* x, global float* y,
                       global int* list, int rows) {
  const int row = get_global_id(0);
  if (row >= rows) return;
  const int start = row_start[row];
  const int end = row_start[row + 1];
  if (end - start > LONGEST_SHORT_ROW) {
    list[1 + atomic_inc(&list[0])] = row;
    return;
  }
  float sum = 0.0f;
  for (int k = start; k < end; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
}

// The groups take the rows of the list in turn, so any number of groups will do.
kernel void long_rows(global const int* row_start, global const int* columns,
                      global const float* values, global const float* x, global float* y,
                      global const int* list) {
  local float sums[GROUP];
  const int item = get_local_id(0);
  const int count = list[0];
  for (int i = get_group_id(0); i < count; i += get_num_groups(0)) {
    const int row = list[1 + i];
    const int end = row_start[row + 1];
    float sum = 0.0f;
    for (int k = row_start[row] + item; k < end; k += GROUP) sum += values[k] * x[columns[k]];

    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int gap = GROUP / 2; gap > 0; gap /= 2) {
      if (item < gap) sums[item] += sums[item + gap];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) y[row] = sums[0];
  }
}
// SKELETON
//: // TODO: write the kernels that spmv_balanced.cpp launches. Their names and parameters are yours.
//: kernel void short_rows(global const int* row_start, global const int* columns,
//:                        global const float* values, global const float* x, global float* y,
//:                        global int* list, int rows) {}
// END
