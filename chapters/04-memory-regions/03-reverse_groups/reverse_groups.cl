// Each group reverses its own part of the n values. tile has an int for each of its work-items.
kernel void reverse_groups(global const int* in, global int* out, local int* tile, int n) {
  // TODO: put your value into the tile, wait for the group, and read your partner's value.
}
