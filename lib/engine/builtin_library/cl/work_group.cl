/* Places in a work-group, and the scratch memory that its members share. */
#pragma once

HELPER uint item_index(void)
{
    return get_local_id(0) +
           get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}

HELPER uint item_count(void)
{
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

/* All algorithms share two areas. An exchange writes the inbox, meets a barrier, turns the inbox
 * into the outbox, meets another and reads the outbox; so the next needs no barrier to begin. */
#define AREA_BYTES (SCRATCH_BYTES / 2)
local uchar *scratch(void) __asm__(SCRATCH_SYMBOL);
#define INBOX(type) ((local type *)scratch())
#define OUTBOX(type) ((local type *)(scratch() + AREA_BYTES))
