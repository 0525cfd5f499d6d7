// Each part is compiled only where the device has its feature.

#ifdef __opencl_c_subgroups
kernel void count_positive(global const int* in, global int* total, int n) {
  const int i = get_global_id(0);
  const int mine = i < n && in[i] > 0 ? 1 : 0;
  const int ours = sub_group_reduce_add(mine);
  if (get_sub_group_local_id() == 0) atomic_add(total, ours);
}
#endif

#ifdef __opencl_c_pipes
kernel void send_odd(write_only pipe int odd, global const int* in, global int* overflowed) {
  const int value = in[get_global_id(0)];
  if (value % 2 == 0) return;
  if (write_pipe(odd, &value) != 0) atomic_inc(overflowed);
}

kernel void add_one_packet(read_only pipe int odd, global int* total) {
  int value = 0;
  if (read_pipe(odd, &value) == 0) atomic_add(total, value);
}
#endif

#ifdef __opencl_c_device_enqueue
void add_to_all(global int* values, int amount) {
  values[get_global_id(0)] += amount;
}

// One work-item. It adds 100 to the values that come before the first 0.
kernel void raise_until_zero(global int* values, global int* failed) {
  int length = 0;
  while (values[length] != 0) ++length;
  if (length == 0) return;
  const int status =
      enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(length), ^{
        add_to_all(values, 100);
      });
  if (status != CLK_SUCCESS) *failed = 1;
}
#endif
