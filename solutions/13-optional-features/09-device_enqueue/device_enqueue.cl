// SOLUTION
// A work-item for each winner.
void pay(global int* accounts, global const int* winners, int share) {
  accounts[winners[get_global_id(0)]] += share;
}

// One work-item, once the list of winners is complete.
void divide(global int* accounts, global const int* winners, int count, global int* failed,
            int prize) {
  if (count == 0) return;
  const int share = prize / count;
  const int status =
      enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count), ^{
        pay(accounts, winners, share);
      });
  if (status != CLK_SUCCESS) *failed = 1;
}
// SKELETON
//: // TODO: a function for the child that reads the count, and one for the child that pays.
// END

// Adds prize / *count to the account of each player whose score is above the limit.
kernel void share_prize(global const int* scores, global int* accounts, global int* winners,
                        global int* count, global int* failed, int limit, int prize, int n) {
  const int i = get_global_id(0);
  if (i < n && scores[i] > limit) winners[atomic_inc(count)] = i;

  // SOLUTION
  if (i != 0) return;
  // The block keeps the pointer, and reads *count only when it runs.
  const int status =
      enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        divide(accounts, winners, *count, failed, prize);
      });
  if (status != CLK_SUCCESS) *failed = 1;
  // SKELETON
  //: // TODO: have the winners paid, once every work-item has got past the line above.
  // END
}
