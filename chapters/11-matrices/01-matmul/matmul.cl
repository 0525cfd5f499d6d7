// c = a × b. a has m rows of k floats, b has k rows of n, and c has m rows of n.
kernel void matmul(global const float* a, global const float* b, global float* c, int m, int n,
                   int k) {
  // TODO: find this work-item's row and column of c. It may have none.
  // TODO: multiply that row of a with that column of b, term by term, and store the sum.
}
