// items: 12
// out: 3 4 5 6 10 11 12 13 20 21 22 23
// why: PoCL crashes on the type of a function that takes or returns an event, or a pointer to one
event_t fetch(local int *to, global const int *from, event_t event)
{
    return async_work_group_copy(to, from, 4, event);
}

void wait_for_both(private event_t *events)
{
    wait_group_events(2, events);
}

kernel void k(global int *out, global const int *in)
{
    local int tile[12];
    event_t events[2];
    events[0] = fetch(tile + 4, in + 10, fetch(tile, in + 3, 0));
    events[1] = fetch(tile + 8, in + 20, 0);
    wait_for_both(events);
    out[get_local_id(0)] = tile[get_local_id(0)];
}
