// Every group gets the same number of entries, whatever rows they are in. The parts of a row that
// crosses from one chunk into the next are added in any order, so its last bits can vary.
#define GROUP 256
#define EACH 8
#define CHUNK (GROUP * EACH)

// first_row[c] becomes the first row that starts in chunk c or later, or `rows` if there is none.
kernel void find_rows(global const int* row_start, global int* first_row, global float* y, int rows,
                      int chunks) {
  const int row = get_global_id(0);
  if (row > rows) return;
  const int from = row == 0 ? 0 : row_start[row - 1] / CHUNK + 1;
  const int to = row == rows ? chunks : row_start[row] / CHUNK;
  for (int chunk = from; chunk <= to; ++chunk) first_row[chunk] = row;
  // The row before is the last to start in its chunk. Several groups may add to it.
  if (row > 0 && from <= to) y[row - 1] = 0.0f;
}

// An atomic addition of floats. Take the total out and leave 0, then put the new
// total in. If that replaces what another work-item has put there meanwhile, add that too.
void add_atomically(volatile global float* total, float value) {
  while (value != 0.0f) value = atomic_xchg(total, atomic_xchg(total, 0.0f) + value);
}

// The sum of the products from `from` up to `to`: sums of eight, and up to 7 more at each end.
float sum_of(local const float* products, local const float* eights, int from, int to) {
  const int head_end = min((from + 7) & ~7, to);
  const int tail = max(to & ~7, head_end);
  float sum = 0.0f;
#pragma unroll
  for (int i = 0; i < 7; ++i) {
    if (from + i < head_end) sum += products[from + i];
    if (tail + i < to) sum += products[tail + i];
  }
  for (int i = head_end >> 3; i < tail >> 3; ++i) sum += eights[i];
  return sum;
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void multiply(
    global const int* restrict row_start, global const int* restrict columns,
    global const float* restrict values, global const float* restrict x,
    global const int* restrict first_row, global float* restrict y, int rows) {
  local float4 quads[CHUNK / 4];
  local float eights[CHUNK / 8];
  local float* products = (local float*)quads;
  const int item = get_local_id(0);
  const int chunk = get_group_id(0);
  const int begin = chunk * CHUNK;
  const int count = min(CHUNK, row_start[rows] - begin);
  const int first = first_row[chunk];
  const int end = first_row[chunk + 1];

  // First the products, with no regard to rows. All loads start before the first is needed.
  int column[EACH];
  float value[EACH];
#pragma unroll
  for (int e = 0; e < EACH; ++e) {
    const int i = item + e * GROUP;
    column[e] = i < count ? columns[begin + i] : 0;
    value[e] = i < count ? values[begin + i] : 0.0f;
  }
#pragma unroll
  for (int e = 0; e < EACH; ++e) {
    const int i = item + e * GROUP;
    products[i] = i < count ? value[e] * x[column[e]] : 0.0f;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Then the sum of every eight, so that a long row takes its work-item an eighth of the steps.
  for (int i = item; i < CHUNK / 8; i += GROUP) {
    const float4 pairs = quads[2 * i] + quads[2 * i + 1];
    eights[i] = pairs.x + pairs.y + pairs.z + pairs.w;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Then a work-item for each row. The first and the last may have parts in other chunks.
  for (int row = max(first - 1, 0) + item; row < end; row += GROUP) {
    const int from = max(row_start[row] - begin, 0);
    const int to = min(row_start[row + 1] - begin, count);
    const float sum = sum_of(products, eights, from, to);
    if (row < first || row == end - 1) {
      add_atomically(y + row, sum);
    } else {
      y[row] = sum;
    }
  }
}
