// SOLUTION
enum { X, Y, Z, VX, VY, VZ, MASS, CHARGE, FIELDS };

// The table has an array of n floats for each field. So the lanes of a warp, which all want the
// same field of neighbouring particles, use neighbouring floats.
int place_of(int field, int particle, int n) {
  return field * n + particle;
}

kernel void pack(global const float* particles, global float* table, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  for (int f = 0; f < FIELDS; ++f) table[place_of(f, i, n)] = particles[i * FIELDS + f];
}

kernel void push(global float* table, int n, float force) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const float vx = table[place_of(VX, i, n)] + force * table[place_of(CHARGE, i, n)];
  table[place_of(VX, i, n)] = vx;
  table[place_of(X, i, n)] += vx;
}

kernel void unpack(global const float* table, global float* particles, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  for (int f = 0; f < FIELDS; ++f) particles[i * FIELDS + f] = table[place_of(f, i, n)];
}
// SKELETON
//: typedef struct {
//:   float x, y, z;
//:   float vx, vy, vz;
//:   float mass, charge;
//: } Particle;
//:
//: // TODO: give table a layout in which push uses all of each sector. It has room for 8 * n floats.
//:
//: kernel void pack(global const Particle* particles, global Particle* table, int n) {
//:   const int i = get_global_id(0);
//:   if (i >= n) return;
//:   table[i] = particles[i];
//: }
//:
//: kernel void push(global Particle* table, int n, float force) {
//:   const int i = get_global_id(0);
//:   if (i >= n) return;
//:   table[i].vx += force * table[i].charge;
//:   table[i].x += table[i].vx;
//: }
//:
//: kernel void unpack(global const Particle* table, global Particle* particles, int n) {
//:   const int i = get_global_id(0);
//:   if (i >= n) return;
//:   particles[i] = table[i];
//: }
// END
