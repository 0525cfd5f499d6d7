// Stand-ins for the kernels of life and nbody, to try their host code alone. They use their
// arguments as the real ones do, but compute something else, which tells a result of the device's
// from one of the host's.

// Slides the board one cell to the left and one up.
kernel void life_step(global const int* in, global int* out, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x < width && y < height) out[y * width + x] = in[(y + 1) % height * width + (x + 1) % width];
}

// A spring as stiff as `softening` pulls each body towards the next one.
kernel void nbody_step(global const float4* in, global float4* out, global float4* velocities,
                       local float4* tile, int n, float dt, float softening) {
  const int i = get_global_id(0);
  tile[get_local_id(0)] = in[(i + 1) % n];
  if (i >= n) return;
  const float4 me = in[i];
  const float3 pull = (tile[get_local_id(0)].xyz - me.xyz) * softening;
  const float3 velocity = velocities[i].xyz + pull * dt;
  velocities[i] = (float4)(velocity, 0.0f);
  out[i] = (float4)(me.xyz + velocity * dt, me.w);
}
