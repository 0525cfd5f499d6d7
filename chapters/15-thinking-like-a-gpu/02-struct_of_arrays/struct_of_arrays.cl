typedef struct {
  float x, y, z;
  float vx, vy, vz;
  float mass, charge;
} Particle;

// TODO: give table a layout in which push uses all of each sector. It has room for 8 * n floats.

kernel void pack(global const Particle* particles, global Particle* table, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  table[i] = particles[i];
}

kernel void push(global Particle* table, int n, float force) {
  const int i = get_global_id(0);
  if (i >= n) return;
  table[i].vx += force * table[i].charge;
  table[i].x += table[i].vx;
}

kernel void unpack(global const Particle* table, global Particle* particles, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  particles[i] = table[i];
}
