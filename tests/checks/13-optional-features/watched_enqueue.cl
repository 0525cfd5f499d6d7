// Goes before an answer, to note the launches that it makes on the device, and to play a queue that
// is full. A device that can enqueue has variables at program scope too.

// The fields of DeviceEnqueue::Watch.
enum { WORKBOOK_ROOM, WORKBOOK_CALLS, WORKBOOK_EARLY, WORKBOOK_WIDEST, WORKBOOK_FIELDS };
global int workbook_watch[WORKBOOK_FIELDS];

kernel void workbook_swap_watch(global int* watch) {
  for (int i = 0; i < WORKBOOK_FIELDS; ++i) {
    const int noted = workbook_watch[i];
    workbook_watch[i] = watch[i];
    watch[i] = noted;
  }
}

bool workbook_has_room(int flags) {
  const int earlier = atomic_inc(&workbook_watch[WORKBOOK_CALLS]);
  if (earlier == 0) workbook_watch[WORKBOOK_EARLY] = flags != CLK_ENQUEUE_FLAGS_WAIT_KERNEL;
  return earlier < workbook_watch[WORKBOOK_ROOM];
}

// An empty launch would crash Intel's runtime before the check could say what is wrong.
size_t workbook_note_size(size_t items) {
  atomic_max(&workbook_watch[WORKBOOK_WIDEST], (int)items);
  // After a division by this number, the optimiser would take it to be above 0.
  const volatile size_t opaque = items;
  return max(opaque, (size_t)1);
}

#define enqueue_kernel(queue, flags, ...) \
  (workbook_has_room(flags) ? enqueue_kernel(queue, flags, __VA_ARGS__) : CLK_ENQUEUE_FAILURE)

// The global size comes first, unless there is an offset before it.
#define WORKBOOK_SIZE(items) workbook_note_size(items)
#define WORKBOOK_SIZES(items, group) workbook_note_size(items), group
#define WORKBOOK_OFFSET_AND_SIZES(offset, items, group) offset, workbook_note_size(items), group
#define WORKBOOK_FOURTH(a, b, c, d, ...) d
#define ndrange_1D(...)                                                              \
  ndrange_1D(WORKBOOK_FOURTH(__VA_ARGS__, WORKBOOK_OFFSET_AND_SIZES, WORKBOOK_SIZES, \
                             WORKBOOK_SIZE, )(__VA_ARGS__))
