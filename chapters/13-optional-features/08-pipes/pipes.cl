// Sends the packet (i, in[i]) for each reading above the limit. *lost counts those that do not fit.
kernel void send_alarms(write_only pipe int2 alarms, global const int* in, global int* lost,
                        int limit, int n) {
  // TODO: if this work-item's reading is an alarm, send it, or count it as lost.
}

// Empties the pipe. summary has the number of alarms, the lowest index and the highest reading.
kernel void take_alarms(read_only pipe int2 alarms, global int* summary) {
  // TODO: take packets for as long as there are any, and bring each into the summary.
}
