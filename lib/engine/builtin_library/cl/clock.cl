/* cl_khr_kernel_clock. */
#if NAMED(device)
uint2 read_clock(void) __asm__(CLOCK_SYMBOL "1");
#elif NAMED(work)
uint2 read_clock(void) __asm__(CLOCK_SYMBOL "2");
#else
uint2 read_clock(void) __asm__(CLOCK_SYMBOL "3");
#endif

RESULT FUNCTION(void)
{
    const uint2 halves = read_clock();
#if NAMED(hilo)
    return halves;
#else
    return upsample(halves.y, halves.x);
#endif
}
