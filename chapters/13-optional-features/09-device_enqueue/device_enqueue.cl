// TODO: a function for the child that reads the count, and one for the child that pays.

// Adds prize / *count to the account of each player whose score is above the limit.
kernel void share_prize(global const int* scores, global int* accounts, global int* winners,
                        global int* count, global int* failed, int limit, int prize, int n) {
  const int i = get_global_id(0);
  if (i < n && scores[i] > limit) winners[atomic_inc(count)] = i;

  // TODO: have the winners paid, once every work-item has got past the line above.
}
