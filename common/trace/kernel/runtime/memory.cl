// Accesses to memory: their bounds, the states of their bytes, and the log.

// Accesses that show a mistake are logged in every group, but only so many.
#define WB_MOST_FORCED_ENTRIES 1000
// In a log that has grown long, a work-item adds only so many entries for each place in the source.
#define WB_THINNED_ENTRIES 16

WB_SMALL uchar wb_byte_at(uint space, ulong address) {
  if (space == WB_LOCAL) return *(__local uchar*)(size_t)address;
  if (space == WB_CONSTANT) return *(__constant uchar*)(size_t)address;
  return *(__global uchar*)(size_t)address;
}

WB_SMALL size_t wb_base(wb_context c, uint number) {
  return WB_REGION(number)->base;
}

WB_SMALL bool wb_is_inside(__global wb_region* region, ulong offset, ulong size) {
  return offset <= region->size && size <= region->size - offset;
}

// The value of a write is there only after the write, so an entry gets its value at the next
// chance, which is before any other write.
WB_SHARED void wb_settle(wb_context c) {
  if (c->unsettled == 0) return;
  __global wb_entry* entry = WB_AT(wb_entry, c->unsettled);
  __global wb_region* region = WB_REGION(entry->region);
  __global uchar* value = (__global uchar*)(entry + 1);
  const uint size = entry->size < WB_MOST_VALUE_BYTES ? entry->size : WB_MOST_VALUE_BYTES;
  const bool readable =
      !(region->flags & WB_IMAGE) && wb_is_inside(region, entry->offset, entry->size);
#pragma nounroll
  for (uint i = 0; i < size; ++i)
    value[i] = readable ? wb_byte_at(region->space, region->base + entry->offset + i) : 0;
  c->unsettled = 0;
}

WB_SMALL void wb_describe(wb_context c, __global wb_entry* entry, uint site, uint region,
                          long offset, uint size, uint how, uint round) {
  const uint space = region != 0 ? WB_REGION(region)->space : how >> WB_SPACE_SHIFT & 7;
  const uint fenced = space == WB_LOCAL ? WB_LOCAL : WB_GLOBAL;
  entry->offset = offset;
  entry->size = size;
  entry->region = region;
  entry->site = site;
  entry->how = how;
  entry->group = c->group;
  entry->item = c->item;
  entry->round = round;
  entry->phase = c->phase[fenced];
  entry->sub_group_phase =
      c->item == WB_WHOLE_GROUP ? 0 : WB_ITEM(c->item)->sub_group_phase[fenced];
  entry->barriers = c->barriers;
  entry->barrier_site = c->barrier_site;
  entry->fence_site = c->item == WB_WHOLE_GROUP ? 0 : WB_ITEM(c->item)->fence_site;
}

WB_SHARED void wb_log(wb_context c, uint site, uint region, long offset, uint size, uint how,
                      uint round, bool mistaken) {
  wb_settle(c);
  c->latest = 0;
  if (mistaken) wb_note_mistake(c);
  if (!mistaken || ++c->forced_entries > WB_MOST_FORCED_ENTRIES) {
    if (!c->recording) return;
    // A release or an acquire that is left out would make others seem to race.
    if (c->header.entries > c->header.entries_before_thinning && !(how & WB_C11)) {
      const uint item = c->item == WB_WHOLE_GROUP ? 0 : c->item;
      __global uchar* count = WB_AT(uchar, c->counts) + (ulong)item * c->header.site_count + site;
      c->thinning = 1;
      if (*count == WB_THINNED_ENTRIES) {
        c->header.whole = 0;
        return;
      }
      ++*count;
    }
  }
  const ulong place = c->header.log + c->header.log_used;
  const uint value_bytes = size < WB_MOST_VALUE_BYTES ? (size + 7) & ~7u : WB_MOST_VALUE_BYTES;
  if (place + sizeof(wb_entry) + value_bytes > c->header.log_end) {
    wb_report(c, WB_OUT_OF_ROOM, site, 0, 0);
    wb_stop(c);
    return;
  }
  c->header.log_used += sizeof(wb_entry) + value_bytes;
  ++c->header.entries;
  wb_describe(c, WB_AT(wb_entry, place), site, region, offset, size, how, round);
  c->latest = c->unsettled = place;
}

// For a pointer that has been through memory or an integer, and so has lost its region.
WB_SHARED uint wb_find_region(wb_context c, uint space, ulong address) {
  for (uint number = 1; number < c->header.region_count; ++number) {
    __global wb_region* region = WB_REGION(number);
    if ((region->space == space || space == WB_GENERIC) &&
        (region->base != 0 || region->space == WB_LOCAL) && address - region->base < region->size)
      return number;
  }
  return 0;
}

WB_SHARED void wb_note_unset_read(wb_context c, uint site, uint region, long offset, uint size,
                                  uint how, uchar state) {
  if (c->item != WB_WHOLE_GROUP) WB_ITEM(c->item)->read_unset = 1;
  if (state != WB_NEVER_WRITTEN) return;
  __global wb_entry* own =
      c->item != WB_WHOLE_GROUP ? &WB_ITEM(c->item)->first_unset : &c->first_unset;
  if (own->size == 0) wb_describe(c, own, site, region, offset, size, how, 0);
  if (c->first_unset.size == 0) c->first_unset = *own;
}

WB_SMALL __global uchar* wb_states_at(wb_context c, __global wb_region* region, ulong offset) {
  const ulong own = region->space == WB_PRIVATE ? c->private_states : 0;
  return WB_AT(uchar, region->states + own + offset);
}

// Reads and updates the states of the bytes, lane by lane. A lane is as its first byte is.
WB_SHARED uint wb_follow_states(wb_context c, uint site, uint number, ulong offset, uint size,
                                uint how, uint stored) {
  __global uchar* states = wb_states_at(c, WB_REGION(number), offset);
  const uint op = how & WB_OP_MASK;
  uint lane_bytes = how >> WB_LANE_SHIFT & 15;
  if (lane_bytes == 0) lane_bytes = size;
  if (size > 16 * lane_bytes) {  // A struct with more words than a shadow has bits counts as set.
    if (op != WB_READ) wb_fill(states, size, WB_SET);
    return 0;
  }
  uint unset = 0;
#pragma nounroll
  for (uint at = 0, lane = 1; at < size; at += lane_bytes, lane <<= 1) {
    const uchar state = states[at];
    if (op != WB_WRITE && state != WB_SET) {
      unset |= lane;
      if (!(how & WB_REPLACES)) wb_note_unset_read(c, site, number, offset, size, how, state);
    }
    if (op == WB_READ || (stored >> 16 & lane)) continue;
    const bool stays_unset = (stored & lane) || ((unset & lane) && !(how & WB_REPLACES));
#pragma nounroll
    for (uint i = at; i < at + lane_bytes && i < size; ++i)
      states[i] = stays_unset ? WB_WRITTEN_UNSET : WB_SET;
  }
  return unset;
}

// Comes before each access. `pointer` is the shadow of the address. `stored` is that of the value to
// be written, with the lanes that stay as they are in its upper half. Returns the shadow of the value
// that is read, or WB_SKIP.
WB_SHARED uint wb_access(wb_context c, uint site, uint pointer, ulong address, uint size, uint how,
                         uint round, uint stored) {
  if (c->stopped) return WB_SKIP;
  c->steps -= 4;
  if (pointer & WB_LANES) {
    wb_report_unset(c, site, WB_AS_INDEX);
    return WB_SKIP;
  }
  uint number = pointer >> WB_REGION_SHIFT & WB_MOST_REGIONS;
  if (number == 0) {
    const uint space = how >> WB_SPACE_SHIFT & 7;
    number = wb_find_region(c, space, address);
    // Such memory can also be a literal, which is no region.
    if (number == 0 && space > WB_LOCAL && address >= 4096) return 0;
  }
  __global wb_region* region = WB_REGION(number);
  const ulong offset = address - region->base;
  const uint op = how & WB_OP_MASK;
  const bool is_private = region->space == WB_PRIVATE;
  if (!wb_is_inside(region, offset, size)) {
    if (is_private) {
      wb_report(c, WB_OUTSIDE_PRIVATE, site, number, op);
    } else {
      // An address that is in no region differs from run to run.
      wb_log(c, site, number, number != 0 ? offset : 0, size, how, round, true);
    }
    return WB_SKIP;
  }
  const uint alignment = how >> WB_ALIGNMENT_SHIFT & 1023;
  if (alignment != 0 &&
      ((offset | address | region->flags >> WB_ALIGNMENT_SHIFT) & (alignment - 1))) {
    const bool by_luck = ((offset | address) & (alignment - 1)) == 0;
    wb_report(c, WB_MISALIGNED, site, alignment, by_luck);
    if (!by_luck) return WB_SKIP;
  }
  // Most accesses read a scalar that is set.
  const bool is_plain_read = op == WB_READ && (how >> WB_LANE_SHIFT & 15) == 0;
  const bool has_news =
      region->states != 0 && !(is_plain_read && *wb_states_at(c, region, offset) == WB_SET);
  const uint unset = has_news ? wb_follow_states(c, site, number, offset, size, how, stored) : 0;
  if (is_private) return unset;
  if (op != WB_READ && !(how & (WB_STRUCT | WB_ONLY_LOADS)))
    wb_use(c, site, how & WB_REPLACES ? stored : stored | unset, WB_AS_STORED);
  const uint forbidding = (op != WB_WRITE ? WB_NO_READ : 0) | (op != WB_READ ? WB_NO_WRITE : 0);
  const bool forbidden = region->flags & forbidding;
  if (c->recording || forbidden) wb_log(c, site, number, offset, size, how, round, forbidden);
#if WB_HAS_ATOMICS
  if (op == WB_ATOMIC) {
    wb_describe(c, &c->atomic, site, number, offset, size, how, round);
  } else {
    c->between += address;
  }
#endif
  return unset;
}

// A private variable that is used through pointers comes into being.
WB_SHARED void wb_declare(wb_context c, uint number, ulong base) {
  __global wb_region* region = WB_REGION(number);
  if (region->base != base) {
    // It may take the place of one that has gone out of scope.
    for (uint other = 1; other < c->header.region_count; ++other) {
      __global wb_region* old = WB_REGION(other);
      if (old->space == WB_PRIVATE && old->base < base + region->size &&
          base < old->base + old->size)
        old->base = 0;
    }
    region->base = base;
  }
  wb_fill(WB_AT(uchar, region->states + c->private_states), region->size, WB_NEVER_WRITTEN);
}

#if WB_HAS_IMAGES
// An access to a pixel of a 2-D image. A sampler keeps a read inside.
WB_SHARED uint wb_pixel(wb_context c, uint site, uint image, long x, long y, long width,
                        long height, uint op, bool sampled, uint round, uint stored) {
  const ulong size = WB_REGION(image >> WB_REGION_SHIFT & WB_MOST_REGIONS)->size;
  const uint bytes = size / (width * height);
  if (sampled) {
    x = x < 0 ? 0 : x < width ? x : width - 1;
    y = y < 0 ? 0 : y < height ? y : height - 1;
  }
  const bool inside = x >= 0 && x < width && y >= 0 && y < height;
  return wb_access(c, site, image, inside ? (y * width + x) * bytes : size, bytes, op, round,
                   (stored & WB_LANES) != 0);
}

// A kernel cannot read what it has written to an image, so the log gets a hash of the colour.
WB_SHARED void wb_note_colour(wb_context c, uint4 colour) {
  if (c->unsettled == 0) return;
  *WB_AT(ulong, c->unsettled + sizeof(wb_entry)) =
      wb_round(wb_round(wb_round(wb_round(0, colour.x), colour.y), colour.z), colour.w);
  c->unsettled = 0;
}
#endif
