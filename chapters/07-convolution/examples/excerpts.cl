// A one-dimensional correlation over the valid region: out has n - count + 1 floats.
kernel void correlate(global const float* in, constant float* weights, global float* out, int n,
                      int count) {
  const int i = get_global_id(0);
  if (i + count > n) return;

  float sum = 0.0f;
  for (int k = 0; k < count; ++k) sum += weights[k] * in[i + k];
  out[i] = sum;
}

// For a launch of one group: records in each cell of its tile which work-item would load it.
kernel void who_loads(global int* loader, int radius) {
  const int local_x = get_local_id(0);
  const int local_y = get_local_id(1);
  const int group_width = get_local_size(0);
  const int group_height = get_local_size(1);
  const int tile_width = group_width + 2 * radius;
  const int tile_height = group_height + 2 * radius;
  for (int tile_y = local_y; tile_y < tile_height; tile_y += group_height) {
    for (int tile_x = local_x; tile_x < tile_width; tile_x += group_width) {
      loader[tile_y * tile_width + tile_x] = local_y * group_width + local_x;
    }
  }
}
