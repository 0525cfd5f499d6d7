// Laid over the image like tiles on a floor: THRESHOLDS[y % 4][x % 4] belongs to the pixel (x, y).
constant uchar THRESHOLDS[4][4] = {
    {8, 136, 40, 168},
    {200, 72, 232, 104},
    {56, 184, 24, 152},
    {248, 120, 216, 88},
};

// src and dst have rows × cols pixels of three bytes. Steps and offsets count bytes. One work-item
// writes one pixel.
kernel void dither(global const uchar* src, int src_step, int src_offset, global uchar* dst,
                   int dst_step, int dst_offset, int rows, int cols) {
  // TODO: find this pixel in src and in dst, and set each of its channels to 0 or 255.
}
