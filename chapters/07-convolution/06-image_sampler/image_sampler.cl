// in and out have the same size. The sampler takes coordinates in pixels, and decides what lies
// outside the image. One work-item writes one pixel.
kernel void sharpen(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
  // TODO: write five times this pixel, minus its four neighbours. Read through the sampler.
}
