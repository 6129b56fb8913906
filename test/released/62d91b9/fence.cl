void fence(void)
{
    async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
}
