// The pull of one body on another. Each is (x, y, z, mass).
float3 pull_of(float4 other, float4 me, float softening) {
  const float3 d = other.xyz - me.xyz;
  const float inverse = rsqrt(dot(d, d) + softening * softening);
  return d * (other.w * inverse * inverse * inverse);
}

// The pull on each body, with no tiles: every work-item reads all the bodies from global memory.
kernel void pulls(global const float4* bodies, global float4* out, int n, float softening) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const float4 me = bodies[i];
  float3 pull = (float3)(0.0f);
  for (int j = 0; j < n; ++j) pull += pull_of(bodies[j], me, softening);
  out[i] = (float4)(pull, 0.0f);
}
