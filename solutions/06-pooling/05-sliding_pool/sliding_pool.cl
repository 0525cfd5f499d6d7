// out[i] is the largest of in[i - radius] to in[i + radius], as far as those exist.
// tile holds get_local_size(0) + 2 * radius floats, and a group may read no more than that of in.
kernel void sliding_pool(global const float* in, global float* out, int n, int radius,
                         local float* tile) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int group_size = get_local_size(0);

  // tile[0] holds in[tile_start]. Beyond the array, -INFINITY is less than every value.
  const int tile_start = i - item - radius;
  for (int slot = item; slot < group_size + 2 * radius; slot += group_size) {
    const int source = tile_start + slot;
    tile[slot] = source >= 0 && source < n ? in[source] : -INFINITY;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // The guard comes after the barrier, because spare work-items also load a part of the tile.
  if (i >= n) return;
  float largest = tile[item];
  for (int k = 1; k <= 2 * radius; ++k) largest = fmax(largest, tile[item + k]);
  out[i] = largest;
  // SKELETON
  //: // TODO: as a group, load your own elements and the halo on both sides into tile.
  //: // TODO: then find the largest value of this work-item's window, reading only tile.
  // END
}
