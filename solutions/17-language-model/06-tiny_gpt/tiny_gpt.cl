#define EPSILON 1e-5f

// What multiply does with a row's sum.
#define STORE 0  // out = sum
#define RELU 1   // out = sum, or 0 if that is negative
#define ADD 2    // out += sum

// SOLUTION
// Returns the sum of the group's values to every work-item. No kernel here uses scratch afterwards.
float group_sum(float value, local float* scratch) {
  const int item = get_local_id(0);
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
    if (item < gap) scratch[item] += scratch[item + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return scratch[0];
}
// SKELETON
//: // TODO: helper functions, if you want some, go here.
// END

// letters[alphabet][width]    positions[context][width]    x[width]
// One work-item for each element of x.
kernel void embed(global const half* letters, global const half* positions, global float* x,
                  int letter, int position, int width) {
  // SOLUTION
  const int i = get_global_id(0);
  if (i >= width) return;
  x[i] = vload_half(letter * width + i, letters) + vload_half(position * width + i, positions);
  // SKELETON
  //: // TODO: add the letter's row and the position's row.
  // END
}

// x[width]    gain[width]    out[width]
// One group. scratch has a float for each work-item.
kernel void normalise(global const float* x, global const float* gain, global float* out, int width,
                      local float* scratch) {
  // SOLUTION
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  float squares = 0.0f;
  for (int i = item; i < width; i += size) squares += x[i] * x[i];
  const float factor = rsqrt(group_sum(squares, scratch) / width + EPSILON);
  for (int i = item; i < width; i += size) out[i] = x[i] * factor * gain[i];
  // SKELETON
  //: // TODO: do the same as in rms_norm, for one row and without an update.
  // END
}

// weights[rows][columns]    scales[rows][columns / block]    in[columns]
// One group for each row, whose result goes to out[first + row]. scratch is as in normalise.
kernel void multiply(global const char* weights, global const half* scales, global const float* in,
                     global float* out, int columns, int block, int first, int ending,
                     local float* scratch) {
  // SOLUTION
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int row = get_group_id(0);
  float sum = 0.0f;
  for (int column = item; column < columns; column += size) {
    const int i = row * columns + column;
    sum += vload_half(i / block, scales) * weights[i] * in[column];
  }
  sum = group_sum(sum, scratch);

  if (item != 0) return;
  if (ending == RELU) sum = fmax(sum, 0.0f);
  if (ending == ADD) sum += out[first + row];
  out[first + row] = sum;
  // SKELETON
  //: // TODO: do the same as in quantised_matvec, and end as `ending` says.
  // END
}

// query[width]    keys[context][width]    values[context][width]    out[width]    scores[count]
// Group h is head h, and has the head_size columns from h * head_size on, of each of those rows.
// Only the first `count` rows of keys and values have been written.
kernel void attend(global const float* query, global const float* keys, global const float* values,
                   global float* out, int count, int width, int head_size, local float* scores) {
  // SOLUTION
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int first = get_group_id(0) * head_size;
  const int end = first + head_size;

  // First the work-items divide the keys among themselves, and then the columns.
  for (int row = item; row < count; row += size) {
    float sum = 0.0f;
    for (int i = first; i < end; ++i) sum += query[i] * keys[row * width + i];
    scores[row] = sum * rsqrt((float)head_size);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int column = first + item; column < end; column += size) {
    float largest = -INFINITY;
    for (int row = 0; row < count; ++row) largest = fmax(largest, scores[row]);
    float total = 0.0f;
    float sum = 0.0f;
    for (int row = 0; row < count; ++row) {
      const float term = exp(scores[row] - largest);
      total += term;
      sum += term * values[row * width + column];
    }
    out[column] = sum / total;
  }
  // SKELETON
  //: // TODO: as a group, fill scores.
  //: // TODO: for each of this work-item's columns, blend the values by the softmax of the scores.
  // END
}
