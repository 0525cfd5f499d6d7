// SOLUTION
// How many of the first k outputs come from a.
int co_rank(global const int* a, global const int* b, int m, int n, int k) {
  int low = max(0, k - n);
  int high = min(k, m);
  while (low < high) {
    const int i = (low + high) / 2;
    // If a[i] goes before the last key that this guess takes from b, the guess is too small.
    if (a[i] <= b[k - i - 1]) {
      low = i + 1;
    } else {
      high = i;
    }
  }
  return low;
}
// SKELETON
//: // TODO: write a function that finds how many of the first k outputs come from a.
// END

// Merges the sorted arrays a and b, which have m and n keys. Each work-item writes `share` outputs.
// origin gets i for a[i], and m + j for b[j].
kernel void merge_path(global const int* a, global const int* b, global int* out,
                       global int* origin, int m, int n, int share) {
  // SOLUTION
  const int start = get_global_id(0) * share;
  const int end = min(start + share, m + n);
  if (start >= end) return;

  int i = co_rank(a, b, m, n, start);
  int j = start - i;
  for (int k = start; k < end; ++k) {
    if (j == n || (i < m && a[i] <= b[j])) {
      origin[k] = i;
      out[k] = a[i++];
    } else {
      origin[k] = m + j;
      out[k] = b[j++];
    }
  }
  // SKELETON
  //: // TODO: find where this work-item's share starts in a and in b, and merge from there.
  // END
}
