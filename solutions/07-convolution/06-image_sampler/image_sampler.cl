// in and out have the same size. The sampler takes coordinates in pixels, and decides what lies
// outside the image. One work-item writes one pixel.
kernel void sharpen(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  // The sampler handles out-of-bounds reads, but a write needs this guard.
  if (x >= get_image_width(out) || y >= get_image_height(out)) return;

  const float4 centre = read_imagef(in, sampler, (int2)(x, y));
  const float4 left = read_imagef(in, sampler, (int2)(x - 1, y));
  const float4 right = read_imagef(in, sampler, (int2)(x + 1, y));
  const float4 above = read_imagef(in, sampler, (int2)(x, y - 1));
  const float4 below = read_imagef(in, sampler, (int2)(x, y + 1));
  write_imagef(out, (int2)(x, y), 5.0f * centre - (left + right + above + below));
  // SKELETON
  //: // TODO: write five times this pixel, minus its four neighbours. Read through the sampler.
  // END
}
