// `count` increasing limits divide temperatures into count + 1 bands, and each band has a shade.
// SOLUTION
kernel void constant_lookup(global const float* in, constant float* limits, constant float* shades,
                            global float* out, int count, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;

  // All work-items read the same limit in the same turn, which suits constant memory.
  const float temperature = in[i];
  int band = 0;
  for (int k = 0; k < count; ++k) {
    if (temperature >= limits[k]) ++band;
  }
  out[i] = shades[band];
}
// SKELETON
//: // TODO: move the two tables to constant memory.
//: kernel void constant_lookup(global const float* in, global const float* limits,
//:                             global const float* shades, global float* out, int count, int n) {
//:   // TODO: find the band of this work-item's temperature, and write that band's shade.
//: }
// END
