// One step of a sorting network. Index i is paired with i ^ mask, and the smaller key of each pair
// goes to the lower index.
kernel void order_pairs(global int* keys, int n, int mask) {
  // TODO: if this work-item is the lower index of a pair, put the pair's keys in order.
}
