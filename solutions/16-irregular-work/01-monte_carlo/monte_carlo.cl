#define MULTIPLIER 0xD256D193u
#define KEY_STEP 0x9E3779B9u
#define RADIUS 32768u

// Philox2x32-10: two random words, which depend only on the counter and the key.
uint2 philox(uint2 counter, uint key) {
  // SOLUTION
  for (int i = 0; i < 10; ++i) {
    const uint high = mul_hi(MULTIPLIER, counter.x);
    const uint low = MULTIPLIER * counter.x;
    counter = (uint2)(high ^ key ^ counter.y, low);
    key += KEY_STEP;
  }
  return counter;
  // SKELETON
  //: // TODO: mix the counter with the key, in ten rounds.
  //: return counter;
  // END
}

// The check tests philox with this kernel. Leave it as it is.
kernel void random_words(global uint* words, uint x, uint y, uint key) {
  vstore2(philox((uint2)(x, y), key), 0, words);
}

// Each work-item throws its share of the darts, and writes how many of them hit the circle.
kernel void throw_darts(global int* hits, int darts, uint stream, uint seed) {
  // SOLUTION
  const int i = get_global_id(0);
  int count = 0;
  for (int k = i; k < darts; k += get_global_size(0)) {
    // With 15 bits each, the sum of the squares fits into a uint.
    const uint2 point = philox((uint2)(k, stream), seed) >> 17;
    if (point.x * point.x + point.y * point.y < RADIUS * RADIUS) ++count;
  }
  hits[i] = count;
  // SKELETON
  //: // TODO: throw this work-item's darts, and write its number of hits.
  // END
}
