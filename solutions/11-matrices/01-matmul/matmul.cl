// c = a × b. a has m rows of k floats, b has k rows of n, and c has m rows of n.
kernel void matmul(global const float* a, global const float* b, global float* c, int m, int n,
                   int k) {
  // SOLUTION
  // Dimension 0 runs along a row, so that a warp's reads of b and writes of c coalesce.
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  if (column >= n || row >= m) return;

  float sum = 0.0f;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
  c[row * n + column] = sum;
  // SKELETON
  //: // TODO: find this work-item's row and column of c. It may have none.
  //: // TODO: multiply that row of a with that column of b, term by term, and store the sum.
  // END
}
