/* The clock of the benchmarks that are written in C. */
#ifndef FOURLINE_BENCH_CLOCK_H
#define FOURLINE_BENCH_CLOCK_H

#include <stdlib.h>
#include <time.h>

/* The thread's CPU time, which other programs on the machine disturb least. */
static inline double microseconds_now(void)
{
    struct timespec now;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0) {
        abort();
    }
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

#endif
