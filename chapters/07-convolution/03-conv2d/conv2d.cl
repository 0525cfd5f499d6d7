// in and out are width × height. filter is square, with 2 * radius + 1 weights in each row.
// One work-item writes one output.
kernel void conv2d(global const float* in, constant float* filter, global float* out, int width,
                   int height, int radius) {
  // TODO: centre the filter on this work-item's pixel, and add up each weight times the pixel
  // under it. Pixels outside the image count as 0.
}
