// In each kernel, one work-item writes one output, and an array's last index runs fastest.

// q[heads][n][size]    k[heads][n][size]    scores[heads][n queries][n keys]
kernel void score(global const float* q, global const float* k, global float* scores, int n,
                  int size, int heads) {
  // TODO: compare this work-item's query with its key, unless the key comes later.
}

// shares[heads][n queries][n keys]    v[heads][n][size]    out[heads][n][size]
kernel void blend(global const float* shares, global const float* v, global float* out, int n,
                  int size, int heads) {
  // TODO: multiply this column of each value by the query's share for it, and add up.
}
