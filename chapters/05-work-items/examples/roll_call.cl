// Each work-item writes its ids to its own line. There is exactly one work-item for each line.
kernel void roll_call(global int4* roll) {
  const int id = get_global_id(0);
  const int line = id - get_global_offset(0);
  roll[line] = (int4)(id, get_group_id(0), get_local_id(0), get_local_size(0));
}
