// The state of a traced launch, and its faults.
//
// One real work-item runs all the work-items of a group, one at a time, so nothing here needs an
// atomic function. With one slice it runs all the groups too, and every run does the same.

#define WB_SHARED __attribute__((noinline)) static
#define WB_SMALL __attribute__((always_inline)) static inline

// In the result of wb_access(): the access must not be made.
#define WB_SKIP 0x80000000u

// CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE, as clang has replaced them.
enum { WB_LOCAL_FENCE = 1, WB_GLOBAL_FENCE = 2 };

enum { WB_NEW, WB_READY, WB_AT_SUB_GROUP, WB_AT_GROUP, WB_DONE };

typedef struct {
  long steps;
  uint state;
  // Where it waits, and what it has brought along.
  uint site, round, fences;
  ulong posted, shared;
  uint posted_shadow, shared_shadow;
  uint first_back;  // In the first lane: nobody has gone on since the latest meeting.
  uint sub_group_phase[2];
  uint fence_site;
  // One more than the site of the `return` by which it has left the kernel before a meeting.
  uint return_site;
  uint copies;
  // Its latest atomic function, and the other accesses before the latest two.
  ulong polled, polled_value, between[2];
  uint polls, gave_way, missed;
  uint read_unset;
  wb_entry first_unset;
} wb_item;

typedef struct {
  wb_header header;
  long steps;  // What the running work-item has left.
  ulong global_id[3], local_id[3], group_counts[3];
  ulong groups, groups_begun, own_groups;
  uint item, group_size;
  uint started, stopped, faulty, paused, held_up, overtaking;
  uint interrupted, interrupts;  // The group is to wait for another; it is that other.
  uint returned;                 // The shadow of a function's result.
  uint forced_entries;
  ulong items, frames, frame_bytes, private_bytes, private_states, counts, copies;
  ulong group_bytes, saved_group;  // So many bytes from `items` on belong to the running group.
  ulong unsettled, latest;         // Entries of the log.
  wb_entry atomic;
  ulong found, between;

  // So does all from here to the end.
  ulong group, group_id[3], pauses;
  uint position, waiting, recording, thinning, holds_up, someone_gave_way;
  uint phase[2], barriers, barrier_site;
  uint copies_issued, copies_done;
  wb_entry first_unset;
} wb_state;

typedef __global wb_state* wb_context;

#define WB_AT(type, place) ((__global type*)((__global uchar*)c + (place)))
#define WB_REGION(number) (WB_AT(wb_region, c->header.regions) + (number))
#define WB_ITEM(number) (WB_AT(wb_item, c->items) + (number))

// Once a mistake is known, an endless loop that follows from it need not run for long.
#define WB_STEPS_AFTER_A_FAULT 2000000

WB_SMALL void wb_note_mistake(wb_context c) {
  c->faulty = 1;
  if (c->steps > WB_STEPS_AFTER_A_FAULT) c->steps = WB_STEPS_AFTER_A_FAULT;
}

// False if it is not the first of its kind.
WB_SHARED bool wb_report(wb_context c, uint kind, uint site, long a, long b) {
  __global wb_fault* fault = c->header.faults + kind;
  if (fault->happened || c->stopped) return false;
  if (kind != WB_WAITED) wb_note_mistake(c);
  fault->happened = 1;
  fault->site = site;
  fault->group = c->group;
  fault->item = c->item;
  fault->a = a;
  fault->b = b;
  return true;
}

// From now on no access is made, and every loop ends.
WB_SMALL void wb_stop(wb_context c) {
  c->stopped = 1;
  c->steps = -1;
  c->header.whole = c->header.whole && c->group + 1 == c->groups;
}

WB_SHARED void wb_report_unset(wb_context c, uint site, uint use) {
  if (!wb_report(c, WB_UNSET_USED, site, use, 0)) return;
  __global wb_entry* origin = &c->header.faults[WB_UNSET_USED].access;
  if (c->item == WB_WHOLE_GROUP) {
    *origin = c->first_unset;
  } else if (WB_ITEM(c->item)->read_unset) {
    __global wb_entry* own = &WB_ITEM(c->item)->first_unset;
    *origin = *(own->size != 0 ? own : &c->first_unset);
  }
}

WB_SMALL void wb_use(wb_context c, uint site, uint shadow, uint use) {
  if (shadow & WB_LANES) wb_report_unset(c, site, use);
}

// The index, or 0 if it cannot be used.
WB_SMALL long wb_index(wb_context c, uint site, long index, uint shadow, ulong length) {
  if (shadow & WB_LANES) {
    wb_report_unset(c, site, WB_AS_INDEX);
  } else if ((ulong)index >= length) {
    wb_report(c, WB_BAD_INDEX, site, index, length);
  } else {
    return index;
  }
  return 0;
}

// Each loop around the place calls this as it ends. The one that has turned most is to blame.
WB_SHARED void wb_out_of_steps(wb_context c, uint site, uint turns) {
  __global wb_fault* fault = c->header.faults + WB_ENDLESS;
  __global wb_item* item = WB_ITEM(c->item);
  wb_report(c, WB_ENDLESS, site, turns,
            !item->gave_way ? WB_REPEATS_NO_ATOMIC
            : item->missed  ? WB_REPEATS_A_MISS
                            : WB_REPEATS_AN_ATOMIC);
  if (fault->happened && turns > fault->a) {
    fault->site = site;
    fault->a = turns;
  }
  wb_stop(c);
}

// A round is a hash of the turn of each loop, and of each call, around a place.
WB_SMALL uint wb_round(uint outer, uint turn) {
  return (outer ^ (outer >> 15)) * 0x85EBCA6Bu + 0x9E3779B9u + turn;
}

WB_SMALL size_t wb_pick(__global ulong* three, uint dimension, ulong otherwise) {
  return dimension < 3 ? three[dimension] : otherwise;
}

WB_SMALL ulong wb_take(wb_context c, ulong bytes) {
  const ulong place = (c->header.free + 127) & ~(ulong)127;
  c->header.free = place + bytes;
  return place;
}

WB_SMALL void wb_fill(__global uchar* bytes, ulong count, uchar value) {
  for (ulong i = 0; i < count; ++i) bytes[i] = value;
}

WB_SMALL void wb_fill_shadows(__private uint* shadows, ulong count, uint value) {
  for (ulong i = 0; i < count; ++i) shadows[i] = value;
}

WB_SMALL void wb_copy_private(__private uchar* to, __private uchar* from, ulong count) {
  for (ulong i = 0; i < count; ++i) to[i] = from[i];
}
