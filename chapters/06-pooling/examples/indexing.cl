// The reverse of pooling: every value of in, which is width × height, becomes a 2×2 block of out.
kernel void enlarge(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int out_width = 2 * width;
  if (x >= out_width || y >= 2 * height) return;
  out[y * out_width + x] = in[(y / 2) * width + x / 2];
}

// data is NCHW, and gain has a factor for each channel.
kernel void scale_channels(global float* data, constant float* gain, int width, int height,
                           int channels, int batch) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int plane = get_global_id(2);
  if (x >= width || y >= height || plane >= batch * channels) return;
  data[(plane * height + y) * width + x] *= gain[plane % channels];
}

// One work-item finds the column of one row's smallest value. In a tie, the leftmost wins.
kernel void darkest_column(global const float* in, global int* columns, int width, int height) {
  const int y = get_global_id(0);
  if (y >= height) return;
  global const float* row = in + y * width;
  int winner = 0;
  float smallest = row[0];
  for (int x = 1; x < width; ++x) {
    if (row[x] < smallest) {
      smallest = row[x];
      winner = x;
    }
  }
  columns[y] = winner;
}
