kernel void row_sums(global const float* matrix, global float* sums, int columns) {
  // SOLUTION
  const int row = get_global_id(0);
  float sum = 0.0f;
  for (int column = 0; column < columns; ++column) sum += matrix[row * columns + column];
  sums[row] = sum;
  // SKELETON
  //: // TODO: add up this work-item's row.
  // END
}
