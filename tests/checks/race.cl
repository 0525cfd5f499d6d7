// A kernel that lacks its barrier, with which the workbook proves its detectors.
kernel void race(global int* out) {
  local int tile[2];
  const int item = get_local_id(0);
  tile[item] = item;
  out[item] = tile[1 - item];
}
