// Asynchronous copies. Each is made as late as it may be: when the whole group has waited for it.

#define WB_MOST_COPIES 4096

typedef struct {
  ulong to, from, count, to_stride, from_stride;
  uint to_shadow, from_shadow, size, how, to_local;
  uint site, event, phase[2];
  uint due, done;
} wb_copy;

#define WB_COPY(number) (WB_AT(wb_copy, c->copies) + (number) % WB_MOST_COPIES)

// Returns the copy's event. The first work-item to get here states the copy, and the rest must agree.
WB_SHARED uint wb_start_copy(wb_context c, uint site, ulong to, uint to_shadow, ulong from,
                             uint from_shadow, ulong count, ulong stride, uint size, uint how,
                             bool to_local, uint event) {
  const uint number = WB_ITEM(c->item)->copies++;
  __global wb_copy* copy = WB_COPY(number);
  if (event == 0) event = number + 1;
  if (number < c->copies_issued) {
    if (copy->to != to || copy->from != from || copy->count != count || copy->event != event ||
        (to_local ? copy->from_stride : copy->to_stride) != stride)
      wb_report(c, WB_COPY_DIFFERS, site, 0, 0);
    return copy->event;
  }
  if (++c->copies_issued - c->copies_done > WB_MOST_COPIES) {
    wb_report(c, WB_OUT_OF_ROOM, site, 0, 0);
    wb_stop(c);
  }
  const wb_copy stated = {to,
                          from,
                          count,
                          to_local ? 1 : stride,
                          to_local ? stride : 1,
                          to_shadow,
                          from_shadow,
                          size,
                          how,
                          to_local,
                          site,
                          event,
                          {c->phase[0], c->phase[1]},
                          0,
                          0};
  *copy = stated;
  return event;
}

WB_SHARED void wb_await_copies(wb_context c, uint site, uint event) {
  bool known = event == 0;
  for (uint number = c->copies_done; number < c->copies_issued; ++number) {
    __global wb_copy* copy = WB_COPY(number);
    if (copy->event == event && !copy->done) known = copy->due = 1;
  }
  if (!known) wb_report(c, WB_NO_SUCH_COPY, site, 0, 0);
}

WB_SMALL void wb_make_copy(wb_context c, __global wb_copy* copy) {
  const uint from_space = copy->to_local ? WB_GLOBAL : WB_LOCAL;
  const uint to_space = copy->to_local ? WB_LOCAL : WB_GLOBAL;
  for (ulong i = 0; i < copy->count; ++i) {
    const ulong from = copy->from + i * copy->from_stride * copy->size;
    const ulong to = copy->to + i * copy->to_stride * copy->size;
    const uint read = wb_access(c, copy->site, copy->from_shadow, from, copy->size,
                                copy->how | WB_READ | from_space << WB_SPACE_SHIFT, 0, 0);
    const uint written =
        wb_access(c, copy->site, copy->to_shadow, to, copy->size,
                  copy->how | WB_WRITE | to_space << WB_SPACE_SHIFT, 0, read & WB_LANES);
    if ((read | written) & WB_SKIP) return;
#pragma nounroll
    for (uint byte = 0; byte < copy->size; ++byte) {
      const uchar value = wb_byte_at(from_space, from + byte);
      if (copy->to_local) {
        *(__local uchar*)(size_t)(to + byte) = value;
      } else {
        *(__global uchar*)(size_t)(to + byte) = value;
      }
    }
  }
}

// When the whole group waits at one place, or has ended.
WB_SHARED void wb_finish_copies(wb_context c, bool ended) {
  for (c->item = 0; c->item < c->group_size; ++c->item) {
    const uint made = WB_ITEM(c->item)->copies;
    if (made != c->copies_issued) wb_report(c, WB_COPY_DIFFERS, WB_COPY(made)->site, 0, 0);
    WB_ITEM(c->item)->copies = c->copies_issued;
  }
  const uint global_phase = c->phase[WB_GLOBAL];
  const uint local_phase = c->phase[WB_LOCAL];
  for (uint number = c->copies_done; number < c->copies_issued; ++number) {
    __global wb_copy* copy = WB_COPY(number);
    c->item = 0;
    if (ended && !copy->done) wb_report(c, WB_COPY_NOT_AWAITED, copy->site, 0, 0);
    if (copy->done || !copy->due) continue;
    // It may have begun at any time since it was stated.
    c->item = WB_WHOLE_GROUP;
    c->phase[WB_GLOBAL] = copy->phase[WB_GLOBAL];
    c->phase[WB_LOCAL] = copy->phase[WB_LOCAL];
    wb_make_copy(c, copy);
    copy->done = 1;
  }
  wb_settle(c);
  c->item = 0;
  c->phase[WB_GLOBAL] = global_phase;
  c->phase[WB_LOCAL] = local_phase;
  while (c->copies_done < c->copies_issued && WB_COPY(c->copies_done)->done) ++c->copies_done;
}
