// SOLUTION
// From 4-vectors, for a GPU: a work-item has 16 × 8 outputs, and there are two sets of tiles. While
// the group multiplies one, it loads the floats for the other.
#define SIDE 128
#define DEPTH 8

// Four floats of a matrix's row, with zeros outside it. `column` is a multiple of 4.
float4 load4(global const float* matrix, int row, int column, int rows, int columns) {
  if (row >= rows || column >= columns) return 0.0f;
  global const float* at = matrix + row * columns + column;
  // A pointer to a vector gives one wide load, but only an aligned address may be used so.
  if (columns % 4 == 0) return *(global const float4*)at;
  const int left = columns - column;
  return (float4)(at[0], left > 1 ? at[1] : 0.0f, left > 2 ? at[2] : 0.0f, left > 3 ? at[3] : 0.0f);
}

void store4(float4 values, global float* matrix, int row, int column, int rows, int columns) {
  if (row >= rows || column >= columns) return;
  global float* at = matrix + row * columns + column;
  if (columns % 4 == 0) {
    *(global float4*)at = values;
    return;
  }
  at[0] = values.x;
  if (column + 1 < columns) at[1] = values.y;
  if (column + 2 < columns) at[2] = values.z;
  if (column + 3 < columns) at[3] = values.w;
}

// a's tile is stored transposed, so that four rows are one load. The padding avoids bank conflicts.
typedef struct {
  float4 a[DEPTH][SIDE / 4 + 1];
  float4 b[DEPTH][SIDE / 4];
} Tiles;

// Each of the 128 work-items stores two float4s of each tile.
void put(local Tiles* tiles, int item, const float4* next_a, const float4* next_b) {
#pragma unroll
  for (int e = 0; e < 2; ++e) {
    const int row = item / 2 + 64 * e, column = item % 2 * 4;
    ((local float*)tiles->a[column])[row] = next_a[e].x;
    ((local float*)tiles->a[column + 1])[row] = next_a[e].y;
    ((local float*)tiles->a[column + 2])[row] = next_a[e].z;
    ((local float*)tiles->a[column + 3])[row] = next_a[e].w;
    tiles->b[item / 32 + 4 * e][item % 32] = next_b[e];
  }
}

// Six loads serve 128 multiply-adds.
void add_products(float8* sums, local const Tiles* tiles, int x, int y) {
#pragma unroll
  for (int i = 0; i < DEPTH; ++i) {
    const float8 from_b = (float8)(tiles->b[i][x], tiles->b[i][x + 16]);
#pragma unroll
    for (int r = 0; r < 4; ++r) {
      const float4 from_a = tiles->a[i][y + 8 * r];
      sums[4 * r] += from_a.x * from_b;
      sums[4 * r + 1] += from_a.y * from_b;
      sums[4 * r + 2] += from_a.z * from_b;
      sums[4 * r + 3] += from_a.w * from_b;
    }
  }
}

// A group computes SIDE × SIDE outputs. A work-item has eight blocks of 4 × 4, spread evenly.
kernel __attribute__((reqd_work_group_size(16, 8, 1))) void multiply(global const float* a,
                                                                     global const float* b,
                                                                     global float* c, int m, int n,
                                                                     int k) {
  local Tiles tiles[2];
  const int x = get_local_id(0), y = get_local_id(1);
  const int item = y * 16 + x;
  const int left = get_group_id(0) * SIDE;
  const int top = get_group_id(1) * SIDE;
  const int a_row = top + item / 2, a_column = item % 2 * 4;
  const int b_row = item / 32, b_column = left + item % 32 * 4;

  float8 sums[16];
#pragma unroll
  for (int r = 0; r < 16; ++r) sums[r] = 0.0f;
  float4 next_a[2], next_b[2];
#pragma unroll
  for (int e = 0; e < 2; ++e) {
    next_a[e] = load4(a, a_row + 64 * e, a_column, m, k);
    next_b[e] = load4(b, b_row + 4 * e, b_column, k, n);
  }
  // While the next tiles lie wholly inside aligned matrices, their loads need no tests.
  const bool inside = top + SIDE <= m && left + SIDE <= n && k % 4 == 0 && n % 4 == 0;
  int next = DEPTH, set = 0;
  for (; next + DEPTH <= (inside ? k : 0); next += DEPTH, set = 1 - set) {
    put(&tiles[set], item, next_a, next_b);
    // One barrier in each step is enough: a work-item that is ahead writes to the other set.
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int e = 0; e < 2; ++e) {
      next_a[e] = *(global const float4*)(a + (a_row + 64 * e) * k + next + a_column);
      next_b[e] = *(global const float4*)(b + (next + b_row + 4 * e) * n + b_column);
    }
    add_products(sums, &tiles[set], x, y);
  }
  // The same with the tests, for the last steps and for the groups at the edges.
  for (; next < k + DEPTH; next += DEPTH, set = 1 - set) {
    put(&tiles[set], item, next_a, next_b);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int e = 0; e < 2; ++e) {
      next_a[e] = load4(a, a_row + 64 * e, next + a_column, m, k);
      next_b[e] = load4(b, next + b_row + 4 * e, b_column, k, n);
    }
    add_products(sums, &tiles[set], x, y);
  }
#if defined(__x86_64__) || defined(__aarch64__)
#pragma unroll 1  // PoCL needs several times as long to build these stores unrolled.
#else
#pragma unroll
#endif
  for (int r = 0; r < 16; ++r) {
    const int row = top + r / 4 * 32 + 4 * y + r % 4;
    store4(sums[r].lo, c, row, left + 4 * x, m, n);
    store4(sums[r].hi, c, row, left + SIDE / 2 + 4 * x, m, n);
  }
}
// SKELETON
//: // TODO: write the kernel that fast_matmul.cpp launches. Its name and parameters are yours.
//: kernel void multiply(global const float* a, global const float* b, global float* c, int m, int n,
//:                      int k) {}
// END
