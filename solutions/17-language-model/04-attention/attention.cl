// In each kernel, one work-item writes one output, and an array's last index runs fastest.

// q[heads][n][size]    k[heads][n][size]    scores[heads][n queries][n keys]
kernel void score(global const float* q, global const float* k, global float* scores, int n,
                  int size, int heads) {
  // SOLUTION
  const int key = get_global_id(0);
  const int query = get_global_id(1);
  const int head = get_global_id(2);
  if (key >= n || query >= n || head >= heads) return;

  float result = -INFINITY;  // Softmax turns it into a share of 0.
  if (key <= query) {
    global const float* query_row = &q[(head * n + query) * size];
    global const float* key_row = &k[(head * n + key) * size];
    float sum = 0.0f;
    for (int i = 0; i < size; ++i) sum += query_row[i] * key_row[i];
    result = sum * rsqrt((float)size);
  }
  scores[(head * n + query) * n + key] = result;
  // SKELETON
  //: // TODO: compare this work-item's query with its key, unless the key comes later.
  // END
}

// shares[heads][n queries][n keys]    v[heads][n][size]    out[heads][n][size]
kernel void blend(global const float* shares, global const float* v, global float* out, int n,
                  int size, int heads) {
  // SOLUTION
  const int column = get_global_id(0);
  const int query = get_global_id(1);
  const int head = get_global_id(2);
  if (column >= size || query >= n || head >= heads) return;

  // The shares of later keys are 0.
  float sum = 0.0f;
  for (int key = 0; key <= query; ++key) {
    sum += shares[(head * n + query) * n + key] * v[(head * n + key) * size + column];
  }
  out[(head * n + query) * size + column] = sum;
  // SKELETON
  //: // TODO: multiply this column of each value by the query's share for it, and add up.
  // END
}
