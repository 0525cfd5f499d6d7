#define EPSILON 1e-5f

// What multiply does with a row's sum.
#define STORE 0  // out = sum
#define RELU 1   // out = sum, or 0 if that is negative
#define ADD 2    // out += sum

// TODO: helper functions, if you want some, go here.

// letters[alphabet][width]    positions[context][width]    x[width]
// One work-item for each element of x.
kernel void embed(global const half* letters, global const half* positions, global float* x,
                  int letter, int position, int width) {
  // TODO: add the letter's row and the position's row.
}

// x[width]    gain[width]    out[width]
// One group. scratch has a float for each work-item.
kernel void normalise(global const float* x, global const float* gain, global float* out, int width,
                      local float* scratch) {
  // TODO: do the same as in rms_norm, for one row and without an update.
}

// weights[rows][columns]    scales[rows][columns / block]    in[columns]
// One group for each row, whose result goes to out[first + row]. scratch is as in normalise.
kernel void multiply(global const char* weights, global const half* scales, global const float* in,
                     global float* out, int columns, int block, int first, int ending,
                     local float* scratch) {
  // TODO: do the same as in quantised_matvec, and end as `ending` says.
}

// query[width]    keys[context][width]    values[context][width]    out[width]    scores[count]
// Group h is head h, and has the head_size columns from h * head_size on, of each of those rows.
// Only the first `count` rows of keys and values have been written.
kernel void attend(global const float* query, global const float* keys, global const float* values,
                   global float* out, int count, int width, int head_size, local float* scores) {
  // TODO: as a group, fill scores.
  // TODO: for each of this work-item's columns, blend the values by the softmax of the scores.
}
