/* Intel's sub-group block reads and writes of buffers, as strided accesses. */
#define PLACE(i) (get_sub_group_local_id() + (i) * get_max_sub_group_size())

#if !IS(RESULT, void)
RESULT FUNCTION(ARG1 block)
{
    RETURN_EACH(block[PLACE(i)]);
}

#elif ARITY == 2
void FUNCTION(ARG1 block, ARG2 data)
{
#if ARG2_WIDTH == 1
    block[PLACE(0)] = data;
#else
    for (int i = 0; i < ARG2_WIDTH; i++)
        block[PLACE(i)] = data[i];
#endif
}

#else
/* A prefetch is a hint, so its first row will do. */
void FUNCTION(ARG1 block)
{
    prefetch(block + PLACE(0), 1);
}
#endif
