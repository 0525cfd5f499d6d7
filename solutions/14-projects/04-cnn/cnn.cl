// In each kernel, one work-item writes one output, and an array's last index runs fastest.

// in[count][in_channels][height][width]      filters[out_channels][in_channels][3][3]
// out[count][out_channels][height][width]    bias[out_channels]
kernel void convolve(global const float* in, global const float* filters, global const float* bias,
                     global float* out, int width, int height, int in_channels, int out_channels,
                     int count) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int out_plane = get_global_id(2);
  if (x >= width || y >= height || out_plane >= count * out_channels) return;

  const int picture = out_plane / out_channels;
  const int out_channel = out_plane % out_channels;
  float sum = bias[out_channel];
  for (int channel = 0; channel < in_channels; ++channel) {
    global const float* plane = &in[(picture * in_channels + channel) * height * width];
    global const float* filter = &filters[(out_channel * in_channels + channel) * 9];
    for (int j = 0; j < 3; ++j) {
      for (int i = 0; i < 3; ++i) {
        const int column = x - 1 + i;
        const int row = y - 1 + j;
        if (column >= 0 && column < width && row >= 0 && row < height) {
          sum += filter[j * 3 + i] * plane[row * width + column];
        }
      }
    }
  }
  out[(out_plane * height + y) * width + x] = fmax(sum, 0.0f);
  // SKELETON
  //: // TODO: find this work-item's picture and output channel, and go on as in conv_layer.
  // END
}

// in[planes][height][width]    out[planes][height / 2][width / 2]
kernel void pool(global const float* in, global float* out, int width, int height, int planes) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int plane = get_global_id(2);
  const int out_width = width / 2;
  const int out_height = height / 2;
  if (x >= out_width || y >= out_height || plane >= planes) return;

  global const float* window = &in[(plane * height + 2 * y) * width + 2 * x];
  const float top = fmax(window[0], window[1]);
  const float bottom = fmax(window[width], window[width + 1]);
  out[(plane * out_height + y) * out_width + x] = fmax(top, bottom);
  // SKELETON
  //: // TODO: keep the largest value of this work-item's 2×2 window.
  // END
}

// in[count][inputs]      weights[outputs][inputs]
// out[count][outputs]    bias[outputs]
kernel void dense(global const float* in, global const float* weights, global const float* bias,
                  global float* out, int inputs, int outputs, int count) {
  // SOLUTION
  const int output = get_global_id(0);
  const int picture = get_global_id(1);
  if (output >= outputs || picture >= count) return;

  float score = bias[output];
  for (int i = 0; i < inputs; ++i) score += weights[output * inputs + i] * in[picture * inputs + i];
  out[picture * outputs + output] = score;
  // SKELETON
  //: // TODO: multiply this picture's inputs by this output's row of weights, and add up.
  // END
}
