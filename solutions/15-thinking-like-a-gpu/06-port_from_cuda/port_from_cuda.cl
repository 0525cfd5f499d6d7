// SOLUTION
// In OpenCL C 1.2 the host cannot fill a variable of the program, so codes is a parameter.
int nearest(uint word, constant uint* codes, int k) {
  int best = 0;
  for (int c = 1; c < k; ++c) {
    if (popcount(word ^ codes[c]) < popcount(word ^ codes[best])) best = c;
  }
  return best;
}
// SKELETON
//: // TODO: translate the function nearest.
// END

// Adds to counts[c] how many of the n words are nearest to codes[c]. own holds k ints.
kernel void tally(global const uint* words, constant uint* codes, global int* counts, int n, int k,
                  local int* own) {
  // SOLUTION
  const int item = get_local_id(0);
  const int group_size = get_local_size(0);
  for (int c = item; c < k; c += group_size) own[c] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    atomic_inc(&own[nearest(words[i], codes, k)]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int c = item; c < k; c += group_size) atomic_add(&counts[c], own[c]);
  // SKELETON
  //: // TODO: translate the body of the kernel tally.
  // END
}
