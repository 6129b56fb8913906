/* Gives mimalloc a first stretch of heap in transparent huge pages, which spares a build most of
 * its page faults and TLB misses. mimalloc's own option for this would also take from the system's
 * reserve of huge pages, which belongs to others. If any step fails, the heap is an ordinary one.
 */
#include "support/system.h"

#include <mimalloc.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    HEAP_BYTES = 256 << 20,
    ALIGNMENT = 64 << 20 /* the largest that any version of mimalloc wants of a segment */
};

__attribute__((constructor)) static void offer_huge_pages(void)
{
    /* Under a limit, it would take from the stack's share. */
    if (system_spare_address_space() != UINT64_MAX)
        return;
    char *mapped = mmap(NULL, HEAP_BYTES + ALIGNMENT, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED)
        return;
    char *heap = mapped + -(uintptr_t)mapped % ALIGNMENT;
    const bool is_committed = true;
    const bool is_pinned = false;
    const bool is_zero = true;
    if (madvise(heap, HEAP_BYTES, MADV_HUGEPAGE) != 0 ||
        !mi_manage_os_memory(heap, HEAP_BYTES, is_committed, is_pinned, is_zero, -1))
        munmap(mapped, HEAP_BYTES + ALIGNMENT);
}

#if MI_MALLOC_VERSION >= 210
/* From 2.1, mimalloc reserves a large arena if it can, so a higher limit on address space
 * could leave less for the stack. This must come before any library's constructor allocates. */
static void reserve_no_arena(void)
{
    if (system_spare_address_space() != UINT64_MAX)
        mi_option_set(mi_option_arena_reserve, 0);
}

__attribute__((section(".preinit_array"),
               used)) static void (*const first)(void) = reserve_no_arena;
#endif
