// The checks' own ends of a pipe.

// One work-item writes the packets, so that they are in the pipe in this order.
kernel void fill(write_only pipe int2 to, global const int2* packets, int n) {
  for (int i = 0; i < n; ++i) {
    const int2 packet = packets[i];
    write_pipe(to, &packet);
  }
}

kernel void send_ids(write_only pipe int2 to, int n) {
  const int2 packet = (int2)((int)get_global_id(0), -1);
  if (packet.x < n) write_pipe(to, &packet);
}

// tally gets how many packets were read, how many the pipe can hold, and how many it has held.
kernel void drain(read_only pipe int2 from, global int2* packets, global int* tally, int room) {
  if (get_global_id(0) > 0) return;
  tally[2] = get_pipe_num_packets(from);
  int count = 0;
  for (int2 packet; read_pipe(from, &packet) == 0; ++count) {
    if (count < room) packets[count] = packet;
  }
  tally[0] = count;
  tally[1] = get_pipe_max_packets(from);
}
