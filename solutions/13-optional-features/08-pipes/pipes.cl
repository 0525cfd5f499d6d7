// Sends the packet (i, in[i]) for each reading above the limit. *lost counts those that do not fit.
kernel void send_alarms(write_only pipe int2 alarms, global const int* in, global int* lost,
                        int limit, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  if (i >= n || in[i] <= limit) return;
  const int2 alarm = (int2)(i, in[i]);
  if (write_pipe(alarms, &alarm) != 0) atomic_inc(lost);
  // SKELETON
  //: // TODO: if this work-item's reading is an alarm, send it, or count it as lost.
  // END
}

// Empties the pipe. summary has the number of alarms, the lowest index and the highest reading.
kernel void take_alarms(read_only pipe int2 alarms, global int* summary) {
  // SOLUTION
  int2 alarm = 0;
  while (read_pipe(alarms, &alarm) == 0) {
    atomic_inc(&summary[0]);
    atomic_min(&summary[1], alarm.x);
    atomic_max(&summary[2], alarm.y);
  }
  // SKELETON
  //: // TODO: take packets for as long as there are any, and bring each into the summary.
  // END
}
