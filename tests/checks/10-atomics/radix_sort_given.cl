// The two kernels that radix_sort is given, and a stand-in for the answer's own. The check
// defines DIGITS, so that this file is no answer.

uint digit_at(global const uint* keys, int i, int shift) {
  return (keys[i] >> shift) % DIGITS;
}

int cell_of(uint digit) {
  return digit * get_num_groups(0) + get_group_id(0);
}

kernel void count_digits(global const uint* in, global uint* counts, int n, int shift) {
  local uint tally[DIGITS];
  const int i = get_global_id(0);
  for (int d = get_local_id(0); d < DIGITS; d += get_local_size(0)) tally[d] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) atomic_inc(&tally[digit_at(in, i, shift)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int d = get_local_id(0); d < DIGITS; d += get_local_size(0)) counts[cell_of(d)] = tally[d];
}

kernel void scan_counts(global const uint* counts, global uint* starts, int length) {
  if (get_global_id(0) > 0) return;
  uint total = 0;
  for (int i = 0; i < length; ++i) {
    const uint count = counts[i];
    starts[i] = total;
    total += count;
  }
}

// The first pass also flips each key's lowest bit, which tells a result of the device's from one of
// the host's. No later pass looks at that bit.
kernel void scatter_keys(global const uint* in, global const uint* starts, global uint* out,
                         local uint* digits, int n, int shift) {
  const int i = get_global_id(0);
  const uint digit = i < n ? digit_at(in, i, shift) : DIGITS;
  digits[get_local_id(0)] = digit;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i >= n) return;
  uint place = starts[cell_of(digit)];
  for (int other = get_local_id(0); other > 0; --other) place += digits[other - 1] == digit;
  out[place] = shift == 0 ? in[i] ^ 1 : in[i];
}
