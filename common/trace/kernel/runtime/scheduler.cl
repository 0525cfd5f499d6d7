// Which work-item runs next. Groups run one after another, but for those that atomics.cl interrupts.
// A work-item runs until it ends or pauses, and the group's work-items take turns until all of them
// wait at a meeting, which is a barrier or another function that they must all call.

// Beside the fences of a meeting: it counts as a barrier.
#define WB_IS_BARRIER 0x100

WB_SMALL uint wb_sub_group_first(wb_context c) {
  return c->item - c->item % c->header.sub_group_size;
}

WB_SMALL uint wb_sub_group_end(wb_context c) {
  const uint end = wb_sub_group_first(c) + c->header.sub_group_size;
  return end < c->group_size ? end : c->group_size;
}

WB_SMALL size_t wb_global_linear_id(wb_context c) {
  ulong id = 0;
  for (int d = 2; d >= 0; --d)
    id = id * c->header.global_size[d] + c->global_id[d] - c->header.global_offset[d];
  return id;
}

// Whether the work-item pauses. What it brings to the meeting is in its `posted`.
WB_SHARED bool wb_meet(wb_context c, uint site, uint round, uint state, uint fences, uint shadow) {
  __global wb_item* item = WB_ITEM(c->item);
  item->state = state;
  item->site = site;
  item->round = round;
  item->fences = fences;
  item->posted_shadow = shadow;
  return !c->stopped;
}

WB_SMALL void wb_note_return(wb_context c, uint site) {
  WB_ITEM(c->item)->return_site = site + 1;
}

// For a group function, which passes values from one work-item to another.
WB_SMALL __global wb_item* wb_item_at(wb_context c, uint number) {
  c->header.used_group_functions = 1;
  return WB_ITEM(number);
}

// True for one of the work-items that have met, which is the first to go on.
WB_SMALL bool wb_first_back(wb_context c, uint first) {
  const bool is_first = WB_ITEM(first)->first_back;
  WB_ITEM(first)->first_back = 0;
  return is_first;
}

// Only `arrived` of the work-items from `first` up to `end` have come to the meeting.
WB_SMALL void wb_report_missed(wb_context c, uint site, uint arrived, uint first, uint end) {
  if (!wb_report(c, WB_BARRIER_MISSED, site, arrived, end - first)) return;
  __global wb_entry* early = &c->header.faults[WB_BARRIER_MISSED].access;
#pragma nounroll
  for (uint number = first; number < end && early->site == 0; ++number) {
    early->item = number;
    early->site = WB_ITEM(number)->return_site;
  }
}

// Lets those work-items from `first` up to `end` go on that are in `state`. None of them can run.
WB_SHARED bool wb_release(wb_context c, uint first, uint end, uint state) {
  __global wb_item* leader = 0;
  uint arrived = 0;
  uint fences = 0;
  for (uint number = first; number < end; ++number) {
    __global wb_item* item = WB_ITEM(number);
    if (item->state != state) continue;
    c->item = number;
    if (arrived++ == 0) leader = item;
    const bool same_place = item->site == leader->site && item->fences == leader->fences;
    if (!same_place || item->round != leader->round)
      wb_report(c, WB_BARRIER_DIFFERS, item->site, same_place, 0);
    fences |= item->fences;
    item->state = WB_READY;
    item->fence_site = 0;
    item->shared = item->posted;
    item->shared_shadow = item->posted_shadow;
    if (state != WB_AT_SUB_GROUP) continue;
    item->sub_group_phase[WB_GLOBAL] += (item->fences & WB_GLOBAL_FENCE) != 0;
    item->sub_group_phase[WB_LOCAL] += (item->fences & WB_LOCAL_FENCE) != 0;
  }
  if (arrived == 0) return false;
  if (arrived < end - first) wb_report_missed(c, leader->site, arrived, first, end);
  WB_ITEM(first)->first_back = 1;
  if (state == WB_AT_SUB_GROUP) return true;
  c->barriers += (fences & WB_IS_BARRIER) != 0;
  if (fences & WB_IS_BARRIER) c->barrier_site = leader->site + 1;
  c->phase[WB_GLOBAL] += (fences & WB_GLOBAL_FENCE) != 0;
  c->phase[WB_LOCAL] += (fences & WB_LOCAL_FENCE) != 0;
  return true;
}

// After each has had a turn. False if the group has ended.
WB_SMALL bool wb_group_goes_on(wb_context c) {
  bool goes_on = false;
#if WB_PAUSES
#pragma nounroll
  for (uint first = 0; c->waiting && first < c->group_size; first += c->header.sub_group_size) {
    c->item = first;
    const uint end = wb_sub_group_end(c);
    bool can_run = false;
#pragma nounroll
    for (uint number = first; number < end; ++number) can_run |= WB_ITEM(number)->state == WB_READY;
    goes_on |= can_run || wb_release(c, first, end, WB_AT_SUB_GROUP);
  }
  if (goes_on) return true;
  goes_on = c->waiting && wb_release(c, 0, c->group_size, WB_AT_GROUP);
#endif
#if WB_HAS_COPIES
  wb_finish_copies(c, !goes_on);
#endif
  return goes_on;
}

WB_SMALL wb_context wb_own_slice(__global uchar* scratch) {
  return (wb_context)(scratch + get_group_id(0) * ((wb_context)scratch)->header.slice_bytes);
}

// The first group and the last, their neighbours, and two in the middle.
WB_SMALL bool wb_may_be_sampled(wb_context c, ulong group) {
  return group < 2 || group + 2 >= c->groups || group - c->groups / 2 < 2 ||
         group == c->group_counts[0];
}

// The first and the last always are, and the others while the log is short.
WB_SMALL bool wb_is_sampled(wb_context c) {
  if (c->group == 0 || c->group + 1 == c->groups) return true;
  return c->header.entries < c->header.entries_of_a_sample && wb_may_be_sampled(c, c->group);
}

// Moves on to the next group of this slice, or to the end.
WB_SMALL void wb_skip_other_slices(wb_context c) {
#pragma nounroll
  for (; c->groups_begun < c->groups; ++c->groups_begun) {
    const ulong next = c->groups_begun;
    const ulong owner = wb_may_be_sampled(c, next) ? 0 : next * c->header.slices / c->groups;
    if (owner == c->header.slice) break;
  }
}

// Which of `count` groups or work-items has this place in the order.
WB_SMALL ulong wb_in_order(wb_context c, ulong place, ulong count) {
  return c->header.order == WB_BACKWARDS ? count - 1 - place : place;
}

WB_SMALL void wb_begin_group(wb_context c) {
  const bool is_first = c->own_groups++ == 0;
  c->group = c->groups_begun++;
  wb_skip_other_slices(c);
  ulong id = (wb_in_order(c, c->group, c->groups) + c->header.first_group) % c->groups;
#pragma nounroll
  for (uint d = 0; d < 3; ++d) {
    c->group_id[d] = id % c->group_counts[d];
    id /= c->group_counts[d];
  }
  // The first group shows whether all of them would fit into the log.
  const ulong expected = c->header.entries * (c->group == 1 ? c->groups : 1);
  if (c->groups > c->header.groups_always_logged && expected > c->header.entries_of_a_whole_log)
    c->header.whole = 0;
  c->recording = c->header.whole || wb_is_sampled(c);
  c->holds_up = c->recording && c->header.has_atomics && c->group % 2 == 0;
  c->phase[WB_GLOBAL] = c->phase[WB_LOCAL] = c->barriers = c->barrier_site = c->someone_gave_way =
      0;
  c->copies_issued = c->copies_done = c->first_unset.size = c->position = c->waiting = 0;
  c->pauses = 0;
  if (c->thinning || is_first)
    wb_fill(WB_AT(uchar, c->counts), (ulong)c->group_size * c->header.site_count, 0);
  c->thinning = 0;
  wb_fill(WB_AT(uchar, c->items), c->group_size * sizeof(wb_item), 0);
#pragma nounroll
  for (uint number = 1; number < c->header.region_count; ++number) {
    __global wb_region* region = WB_REGION(number);
    if (region->space != WB_LOCAL) continue;
    wb_fill(WB_AT(uchar, region->states), region->size, WB_NEVER_WRITTEN);
    // What the driver has left there would make runs differ.
#pragma nounroll
    for (ulong i = 0; is_first && i < region->size; ++i)
      *(__local uchar*)(size_t)(region->base + i) = 0;
  }
}

#define WB_MOVE(bytes, count)                   \
  for (ulong i = 0; i < (count); ++i, ++kept) { \
    if (saves) {                                \
      *kept = (bytes)[i];                       \
    } else {                                    \
      (bytes)[i] = *kept;                       \
    }                                           \
  }

// Saves all that belongs to the running group, or brings it back.
WB_SHARED void wb_move_group(wb_context c, bool saves) {
  __global uchar* kept = WB_AT(uchar, c->saved_group);
  __global uchar* state = (__global uchar*)&c->group;
#pragma nounroll
  WB_MOVE(state, (__global uchar*)(c + 1) - state)
#pragma nounroll
  WB_MOVE(WB_AT(uchar, c->items), c->group_bytes)
#pragma nounroll
  for (uint number = 1; number < c->header.region_count; ++number) {
    __global wb_region* region = WB_REGION(number);
    if (region->space != WB_LOCAL) continue;
#pragma nounroll
    WB_MOVE((__local uchar*)(size_t)region->base, region->size)
  }
  c->interrupts = saves;
}

// A variable of the source. An argument's size and space come from the host.
WB_SHARED void wb_add_variable(wb_context c, uint number, uint space, ulong base, ulong size) {
  WB_REGION(number)->space = space;
  WB_REGION(number)->base = base;
  WB_REGION(number)->size = size;
}

WB_SMALL void wb_set_alignment(wb_context c, uint number, uint alignment) {
  WB_REGION(number)->flags |= alignment << WB_ALIGNMENT_SHIFT;
}

WB_SMALL void wb_add_local(wb_context c, uint number, ulong memory, ulong size) {
  const ulong base = (memory + c->header.local_used + 127) & ~(ulong)127;
  c->header.local_used = base - memory + size;
  c->header.local_declared += size;
  wb_add_variable(c, number, WB_LOCAL, base, size);
}

// The host has left there how far behind the region's start the argument points.
WB_SMALL void wb_add_argument(wb_context c, uint number, ulong pointer) {
  WB_REGION(number)->base = pointer - WB_REGION(number)->base;
}

// False if the scratch buffer or the local memory is too small, or if the slice has no group.
WB_SHARED bool wb_begin(wb_context c, ulong frame_bytes) {
  c->groups = c->group_size = 1;
#pragma nounroll
  for (uint d = 0; d < 3; ++d) {
    c->group_counts[d] = c->header.global_size[d] / c->header.local_size[d];
    c->groups *= c->group_counts[d];
    c->group_size *= c->header.local_size[d];
  }
  c->items = wb_take(c, c->group_size * sizeof(wb_item));
  c->counts = wb_take(c, (ulong)c->group_size * c->header.site_count);
  c->frame_bytes = frame_bytes;
  c->frames = wb_take(c, c->group_size * frame_bytes);
#if WB_HAS_COPIES
  c->copies = wb_take(c, WB_MOST_COPIES * sizeof(wb_copy));
#endif
#pragma nounroll
  for (uint number = 1; number < c->header.region_count; ++number) {
    __global wb_region* region = WB_REGION(number);
    if (region->space == WB_LOCAL) region->states = wb_take(c, region->size);
  }
  // Work-items that pause need states of their own for their private variables.
  const ulong private_start = wb_take(c, 0);
#pragma nounroll
  for (uint number = 1; number < c->header.region_count; ++number) {
    __global wb_region* region = WB_REGION(number);
    if (region->space != WB_PRIVATE) continue;
    region->states = c->header.free;
    c->header.free += region->size;
  }
  c->private_bytes = frame_bytes != 0 ? c->header.free - private_start : 0;
  c->header.free += (c->group_size - 1) * c->private_bytes;
  // Local memory has as many bytes as states, which are among the group's bytes.
  c->group_bytes = c->header.free - c->items;
  if (WB_OVERLAPS) c->saved_group = wb_take(c, sizeof(wb_state) + 2 * c->group_bytes);
  wb_skip_other_slices(c);
  return c->header.free <= c->header.end && c->header.local_used <= c->header.local_bytes &&
         c->groups_begun < c->groups;
}

// Notes how the latest turn ended, and sets up the next. False if there is none.
WB_SHARED bool wb_next(wb_context c) {
  wb_settle(c);
  if (c->stopped) return false;
  if (c->started) {
    __global wb_item* item = WB_ITEM(c->item);
    if (!c->paused) item->state = WB_DONE;
    if (!c->paused && !c->faulty) c->header.steps_used += c->header.steps_per_item - c->steps;
    c->waiting |= c->paused;
    c->pauses += c->paused;
    item->steps = c->steps;
  }
  bool new_group = !c->started;
  c->started = 1;
  c->paused = 0;
  c->between = 0;
  c->overtaking = 0;
  if (c->held_up) {
    c->held_up = 0;
    --c->position;
    uint place = c->group_size - 1;
    while (WB_ITEM(wb_in_order(c, place, c->group_size))->state > WB_READY) --place;
    c->overtaking = place != c->position;
    c->item = wb_in_order(c, place, c->group_size);
  }
  if (WB_OVERLAPS && c->interrupted) {
    c->interrupted = 0;
    --c->position;
    wb_move_group(c, true);
    new_group = true;
  }
  while (!c->overtaking) {
    if (new_group) wb_begin_group(c);
    new_group = false;
    if (c->position == c->group_size) {
      c->position = 0;
      new_group = !wb_group_goes_on(c);
      if (WB_OVERLAPS && new_group && c->interrupts) {
        wb_move_group(c, false);
        new_group = false;
      }
      if (c->stopped || (new_group && c->groups_begun == c->groups)) return false;
      continue;
    }
    c->item = wb_in_order(c, c->position++, c->group_size);
    if (WB_ITEM(c->item)->state <= WB_READY) break;
  }

  __global wb_item* item = WB_ITEM(c->item);
  c->steps = item->state == WB_NEW ? c->header.steps_per_item : item->steps;
  if (c->faulty) wb_note_mistake(c);
  if (c->pauses > c->header.pauses_per_group >> (c->faulty ? 6 : 0)) c->steps = -1;
  c->private_states = c->item * c->private_bytes;
  const uint width = c->header.local_size[0];
  const uint height = c->header.local_size[1];
  const uint row = c->item < width ? 0 : c->item / width;
  c->local_id[0] = c->item - row * width;
  c->local_id[2] = row < height ? 0 : row / height;
  c->local_id[1] = row - c->local_id[2] * height;
  for (uint d = 0; d < 3; ++d) {
    c->global_id[d] =
        c->header.global_offset[d] + c->group_id[d] * c->header.local_size[d] + c->local_id[d];
  }
  return true;
}

// Whether the work-item that runs now has paused before.
WB_SMALL bool wb_resumes(wb_context c) {
  const bool resumes = WB_ITEM(c->item)->state != WB_NEW;
  WB_ITEM(c->item)->state = WB_READY;
  return resumes;
}

// Where its variables are kept while it pauses.
WB_SMALL __global uchar* wb_saved_frame(wb_context c) {
  return WB_AT(uchar, c->frames + c->item * c->frame_bytes);
}
