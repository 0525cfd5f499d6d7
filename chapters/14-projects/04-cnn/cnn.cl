// In each kernel, one work-item writes one output, and an array's last index runs fastest.

// in[count][in_channels][height][width]      filters[out_channels][in_channels][3][3]
// out[count][out_channels][height][width]    bias[out_channels]
kernel void convolve(global const float* in, global const float* filters, global const float* bias,
                     global float* out, int width, int height, int in_channels, int out_channels,
                     int count) {
  // TODO: find this work-item's picture and output channel, and go on as in conv_layer.
}

// in[planes][height][width]    out[planes][height / 2][width / 2]
kernel void pool(global const float* in, global float* out, int width, int height, int planes) {
  // TODO: keep the largest value of this work-item's 2×2 window.
}

// in[count][inputs]      weights[outputs][inputs]
// out[count][outputs]    bias[outputs]
kernel void dense(global const float* in, global const float* weights, global const float* bias,
                  global float* out, int inputs, int outputs, int count) {
  // TODO: multiply this picture's inputs by this output's row of weights, and add up.
}
