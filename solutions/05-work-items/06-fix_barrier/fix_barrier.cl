// Each group smooths its own part of in, `rounds` times. tile has a float per work-item.
kernel void smooth(global const float* in, global float* out, local float* tile, int n,
                   int rounds) {
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int start = i - item;
  const int count = min((int)get_local_size(0), n - start);
  // At either end of that part, the value itself is used instead of its missing neighbour.
  const int left = max(item - 1, 0);
  const int right = min(item + 1, count - 1);

  // SOLUTION
  // Spare work-items must reach the barriers too, so they smooth a value that nobody needs.
  tile[item] = i < n ? in[i] : 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int done = 0; done < rounds; ++done) {
    const float mean = 0.25f * tile[left] + 0.5f * tile[item] + 0.25f * tile[right];
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read the old values.
    tile[item] = mean;
    barrier(CLK_LOCAL_MEM_FENCE);  // All have written the new ones.
  }
  if (i < n) out[i] = tile[item];
  // SKELETON
  //: // TODO: the arithmetic is right, but the lines below break three rules of barriers.
  //: if (i >= n) return;
  //: tile[item] = in[i];
  //: barrier(CLK_GLOBAL_MEM_FENCE);
  //:
  //: for (int done = 0; done < rounds; ++done) {
  //:   tile[item] = 0.25f * tile[left] + 0.5f * tile[item] + 0.25f * tile[right];
  //:   barrier(CLK_LOCAL_MEM_FENCE);
  //: }
  //: out[i] = tile[item];
  // END
}
