// Work-item k finds the row that has entry k of a matrix in CSR.
kernel void row_of_entry(global const int* row_start, global int* found, int rows) {
  const int k = get_global_id(0);
  if (k >= row_start[rows]) return;
  int low = 0;
  int high = rows - 1;
  while (low < high) {
    const int guess = (low + high) / 2;
    if (row_start[guess + 1] <= k) {
      low = guess + 1;  // That row ends before entry k, so the guess is too small.
    } else {
      high = guess;
    }
  }
  found[k] = low;
}
