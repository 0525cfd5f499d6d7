// Atomic functions, and who runs after one.
//
// If each work-item ran up to its next barrier, no compare-and-swap would fail, no lock would be
// found taken, and a counter would hand out its numbers in the order of the ids. So in every other
// group that is logged, a work-item is held up after each of its atomic functions, while the last
// one that can run has its whole turn. The groups in between keep the plain order, which shows a
// work-item that waits for a later one. In the order WB_OVERLAPPING, a whole other group also runs
// after each atomic function on global memory. In WB_IN_STEP, the next work-item runs instead, up to
// its own next atomic function.

// So many calls that find nothing new are a wait. The work-item then gives way to the others.
#define WB_POLLS_OF_A_WAIT 10000
#define WB_POLLS_AFTER_A_WAIT 4

// The host follows C11's orders only through groups that run one after another.
#define WB_OVERLAPS (WB_HAS_ATOMICS && !WB_HAS_C11 && c->header.order == WB_OVERLAPPING)

// The log needs no more of such a work-item's calls.
WB_SMALL bool wb_only_repeats(__global wb_item* item) {
  return item->gave_way || item->polls > WB_POLLS_OF_A_WAIT / 10;
}

WB_SHARED ulong wb_atomic_value(wb_context c) {
  __global wb_region* region = WB_REGION(c->atomic.region);
  const ulong address = region->base + c->atomic.offset;
  ulong value = 0;
#pragma nounroll
  for (uint i = 0; i < c->atomic.size; ++i)
    value = value << 8 | wb_byte_at(region->space, address + i);
  return value;
}

WB_SHARED uint wb_before_atomic(wb_context c, uint site, uint pointer, ulong address, uint size,
                                uint how, uint round, uint operands) {
  c->atomic.size = 0;
  c->latest = 0;
  c->steps -= 32;
  const uint shadow = wb_access(c, site, pointer, address, size, how, round, operands & 1);
  wb_settle(c);
  c->found = wb_atomic_value(c);
  return shadow;
}

// Whether the work-item pauses. `missed_how` replaces the entry's flags after a failed swap.
WB_SHARED bool wb_after_atomic(wb_context c, bool missed, uint missed_how) {
  if (c->atomic.size == 0) return false;
  if (missed && c->latest != 0) WB_AT(wb_entry, c->latest)->how = missed_how | WB_MISSED;
  __global wb_item* item = WB_ITEM(c->item);
  const ulong place = (ulong)c->atomic.region << 48 | c->atomic.offset;
  const ulong value = wb_atomic_value(c);
  const bool same_place = item->polled == place;
  const bool news = !same_place || item->polled_value != c->found;
  // A loop that goes through an array is getting somewhere. One turn may have two calls.
  const bool moves_on = c->between != item->between[0] && c->between != item->between[1];
  if (item->gave_way && same_place && news && wb_report(c, WB_WAITED, c->atomic.site, 0, 0))
    c->header.faults[WB_WAITED].access = c->atomic;
  item->polled = place;
  item->polled_value = value;
  item->between[1] = item->between[0];
  item->between[0] = c->between;
  item->missed = missed;
  c->between = 0;
  if (!same_place || value != c->found) item->gave_way = 0;
  if (news || value != c->found) {
    item->polls = 0;
    if (c->overtaking || c->someone_gave_way) return false;
    if (c->header.order == WB_IN_STEP) return c->recording;
    c->interrupted = WB_OVERLAPS && c->recording && !c->interrupts && c->groups_begun < c->groups &&
                     WB_REGION(c->atomic.region)->space == WB_GLOBAL;
    c->held_up = c->holds_up && !c->interrupted;
    return c->held_up || c->interrupted;
  }
  item->polls = moves_on ? 0 : item->polls + 1;
  if (wb_only_repeats(item) && c->latest != 0) {
    c->header.log_used = c->latest - c->header.log;
    --c->header.entries;
  }
  if (item->polls < (c->someone_gave_way ? WB_POLLS_AFTER_A_WAIT : WB_POLLS_OF_A_WAIT))
    return false;
  item->polls = 0;
  item->gave_way = c->someone_gave_way = 1;
  return true;
}

// From clang's numbers for memory_order and memory_scope to those of ordering.hpp.
WB_SMALL uint wb_c11(uint order, uint scope) {
  const uint strength = order == 0 ? 0 : order - 1;
  const uint width = scope == 0 ? 0 : scope == 4 ? 1 : scope + 1;
  return WB_C11 | (strength & 7) << WB_ORDER_SHIFT | (width & 7) << WB_SCOPE_SHIFT;
}

// A fence orders something only beside C11's atomic functions.
WB_SMALL void wb_fence(wb_context c, uint site, uint fences, uint how) {
  WB_ITEM(c->item)->fence_site = site + 1;
  if (!WB_HAS_C11 || c->stopped || wb_only_repeats(WB_ITEM(c->item))) return;
  if (fences & WB_GLOBAL_FENCE)
    wb_log(c, site, 0, 0, 0, how | WB_FENCE | WB_GLOBAL << WB_SPACE_SHIFT, 0, false);
  if (fences & WB_LOCAL_FENCE)
    wb_log(c, site, 0, 0, 0, how | WB_FENCE | WB_LOCAL << WB_SPACE_SHIFT, 0, false);
}
