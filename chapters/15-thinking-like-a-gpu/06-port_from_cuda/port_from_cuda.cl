// TODO: translate the function nearest.

// Adds to counts[c] how many of the n words are nearest to codes[c]. own holds k ints.
kernel void tally(global const uint* words, constant uint* codes, global int* counts, int n, int k,
                  local int* own) {
  // TODO: translate the body of the kernel tally.
}
