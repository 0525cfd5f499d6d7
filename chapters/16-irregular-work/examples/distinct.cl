// Lists each key once, however often it occurs. seen has a 0 for each possible key, and count[0]
// starts as 0.
kernel void distinct(global const int* keys, global int* seen, global int* list, global int* count,
                     int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const int key = keys[i];
  const bool is_first = atomic_cmpxchg(&seen[key], 0, 1) == 0;
  if (is_first) list[atomic_inc(count)] = key;
}
