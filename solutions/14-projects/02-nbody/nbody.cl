// Moves n bodies on by the time dt. A body is (x, y, z, mass), and a velocity (x, y, z, 0).
// tile has room for a body from each work-item. softening is above 0.
kernel void nbody_step(global const float4* in, global float4* out, global float4* velocities,
                       local float4* tile, int n, float dt, float softening) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);

  // A spare work-item has no body, but stays: the others need it to load its share of each tile.
  const float4 me = i < n ? in[i] : (float4)(0.0f);
  float3 pull = (float3)(0.0f);
  for (int first = 0; first < n; first += size) {
    // Bodies without mass fill up the last tile.
    tile[item] = first + item < n ? in[first + item] : (float4)(0.0f);
    barrier(CLK_LOCAL_MEM_FENCE);  // All have loaded.
    for (int k = 0; k < size; ++k) {
      const float4 other = tile[k];
      const float3 d = other.xyz - me.xyz;
      const float inverse = rsqrt(dot(d, d) + softening * softening);
      pull += d * (other.w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // All are done with this tile.
  }
  if (i >= n) return;

  const float3 velocity = velocities[i].xyz + pull * dt;
  velocities[i] = (float4)(velocity, 0.0f);
  out[i] = (float4)(me.xyz + velocity * dt, me.w);
  // SKELETON
  //: // TODO: add up the pull of all bodies on this one, a tile at a time.
  //: // TODO: change its velocity, and then move it.
  // END
}
