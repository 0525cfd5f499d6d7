typedef struct {
  global const int* price;
  int amount;
  int cost;
} Order;

kernel void work_out_cost(global Order* order) {
  order->cost = order->amount * *order->price;
}

#if __OPENCL_C_VERSION__ >= 300 && defined(__opencl_c_atomic_order_acq_rel) && \
    defined(__opencl_c_atomic_scope_device)
// Two groups of one work-item each. *arrived starts at 0.
kernel void add_parts(global int* parts, global atomic_int* arrived, global int* total) {
  const int me = get_group_id(0);
  parts[me] = me == 0 ? 40 : 2;
  const int before_me =
      atomic_fetch_add_explicit(arrived, 1, memory_order_acq_rel, memory_scope_device);
  if (before_me == 1) *total = parts[0] + parts[1];
}
#endif
