// `count` increasing limits divide temperatures into count + 1 bands, and each band has a shade.
// TODO: move the two tables to constant memory.
kernel void constant_lookup(global const float* in, global const float* limits,
                            global const float* shades, global float* out, int count, int n) {
  // TODO: find the band of this work-item's temperature, and write that band's shade.
}
