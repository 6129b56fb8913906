/* The split barrier and the fence between asynchronous copies, as whole barriers. */
#if NAMED(fence)
/* In a program that has this function, workarounds/unordered_copies.c orders the copies. */
static void ocfe_copy_fence(void)
{
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
#endif

#if ARITY == 1
void FUNCTION(cl_mem_fence_flags flags)
{
#if NAMED(fence)
    ocfe_copy_fence();
#elif NAMED(wait)
    barrier(flags);
#endif
}
#else
void FUNCTION(cl_mem_fence_flags flags, memory_scope scope)
{
#if NAMED(wait)
    work_group_barrier(flags, scope);
#endif
}
#endif
