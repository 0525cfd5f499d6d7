// One step of a sorting network. Index i is paired with i ^ mask, and the smaller key of each pair
// goes to the lower index.
kernel void order_pairs(global int* keys, int n, int mask) {
  // SOLUTION
  const int i = get_global_id(0);
  const int partner = i ^ mask;
  // A missing key counts as larger than all others, so it would stay where it is.
  if (partner < i || partner >= n) return;

  const int first = keys[i];
  const int second = keys[partner];
  keys[i] = min(first, second);
  keys[partner] = max(first, second);
  // SKELETON
  //: // TODO: if this work-item is the lower index of a pair, put the pair's keys in order.
  // END
}
