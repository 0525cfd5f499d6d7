// flags[i] is 1 if in[i] is greater than limit, and otherwise 0.
kernel void mark(global const float* in, global int* flags, float limit, int n) {
  // TODO: write this work-item's flag.
}

// Copies each flagged element of in to its place in out. places is the exclusive scan of flags, and
// out has room for the flagged elements only.
kernel void scatter(global const float* in, global const int* flags, global const int* places,
                    global float* out, int n) {
  // TODO: if this work-item's element is flagged, copy it to its place.
}
