// Moves n bodies on by the time dt. A body is (x, y, z, mass), and a velocity (x, y, z, 0).
// tile has room for a body from each work-item. softening is above 0.
kernel void nbody_step(global const float4* in, global float4* out, global float4* velocities,
                       local float4* tile, int n, float dt, float softening) {
  // TODO: add up the pull of all bodies on this one, a tile at a time.
  // TODO: change its velocity, and then move it.
}
