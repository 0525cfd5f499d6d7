kernel void count_up(global int* values) {
  values[get_global_id(0)] = get_global_id(0);
}
