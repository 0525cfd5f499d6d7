// Mixes the bits of x. These steps and constants are the last step of the MurmurHash3 hash.
uint mix_bits(uint x) {
  x = (x ^ (x >> 16)) * 0x85EBCA6Bu;
  x = (x ^ (x >> 13)) * 0xC2B2AE35u;
  return x ^ (x >> 16);
}

// Throw number k gives the same result, whichever work-item computes it.
kernel void roll(global int* dice, int n, uint seed) {
  for (int k = get_global_id(0); k < n; k += get_global_size(0)) {
    const uint bits = mix_bits(mix_bits(seed) + k);
    dice[k] = 1 + mul_hi(bits, 6u);
  }
}
