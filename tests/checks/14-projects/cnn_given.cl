// Stand-ins for the answer's kernels, to try its host code alone. Each has a formula of its own,
// which tells a result of the device's from one of the host's, and reaches the end of every array.

kernel void convolve(global const float* in, global const float* filters, global const float* bias,
                     global float* out, int width, int height, int in_channels, int out_channels,
                     int count) {
  const int z = get_global_id(2);
  if (get_global_id(0) >= width || get_global_id(1) >= height || z >= count * out_channels) return;
  const int pixel = get_global_id(1) * width + get_global_id(0);
  float sum = bias[z % out_channels];
  for (int c = 0; c < in_channels; ++c) {
    sum += filters[(z % out_channels * in_channels + c) * 9 + 8] *
           in[(z / out_channels * in_channels + c) * height * width + pixel];
  }
  out[z * height * width + pixel] = sum;
}

kernel void pool(global const float* in, global float* out, int width, int height, int planes) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int z = get_global_id(2);
  if (x >= width / 2 || y >= height / 2 || z >= planes) return;
  const int corner = (z * height + 2 * y) * width + 2 * x;
  out[(z * (height / 2) + y) * (width / 2) + x] = in[corner] + in[corner + width + 1];
}

kernel void dense(global const float* in, global const float* weights, global const float* bias,
                  global float* out, int inputs, int outputs, int count) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= outputs || y >= count) return;
  float sum = -bias[x];
  for (int i = 0; i < inputs; ++i) sum += weights[x * inputs + i] * in[y * inputs + i];
  out[y * outputs + x] = sum;
}
