#include "server/allocator.h"

#include <malloc.h>
#include <sys/resource.h>

enum { MAPPED_BLOCK_MIN = 128 * 1024 };

void allocator_configure(void)
{
#ifdef __GLIBC__
    /* Left alone, glibc raises this threshold after the first large block is freed. Later ones then
     * grow inside the heap, where they leave holes and are never given back. */
    (void)mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_MIN);

    /* A thread's own heap reserves 64 MiB of addresses. Where a limit refuses that, glibc tries
     * again at every allocation and then maps each one separately. */
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) {
        (void)mallopt(M_ARENA_MAX, 1);
    }
#endif
}

void allocator_trim(void)
{
#ifdef __GLIBC__
    (void)malloc_trim(0);
#endif
}
