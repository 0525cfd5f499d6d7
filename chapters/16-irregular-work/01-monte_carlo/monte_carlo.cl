#define MULTIPLIER 0xD256D193u
#define KEY_STEP 0x9E3779B9u
#define RADIUS 32768u

// Philox2x32-10: two random words, which depend only on the counter and the key.
uint2 philox(uint2 counter, uint key) {
  // TODO: mix the counter with the key, in ten rounds.
  return counter;
}

// The check tests philox with this kernel. Leave it as it is.
kernel void random_words(global uint* words, uint x, uint y, uint key) {
  vstore2(philox((uint2)(x, y), key), 0, words);
}

// Each work-item throws its share of the darts, and writes how many of them hit the circle.
kernel void throw_darts(global int* hits, int darts, uint stream, uint seed) {
  // TODO: throw this work-item's darts, and write its number of hits.
}
