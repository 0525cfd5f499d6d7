// TODO: write a function that finds how many of the first k outputs come from a.

// Merges the sorted arrays a and b, which have m and n keys. Each work-item writes `share` outputs.
// origin gets i for a[i], and m + j for b[j].
kernel void merge_path(global const int* a, global const int* b, global int* out,
                       global int* origin, int m, int n, int share) {
  // TODO: find where this work-item's share starts in a and in b, and merge from there.
}
