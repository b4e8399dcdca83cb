#include "os/clock.h"

#include <stdlib.h>
#include <time.h>

static microseconds read_clock(clockid_t clock)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0) {
        abort(); /* POSIX requires both clocks, and no deadline could be kept without them. */
    }
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

microseconds clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

microseconds clock_date(void)
{
    return read_clock(CLOCK_REALTIME);
}

int clock_milliseconds_until(microseconds deadline, microseconds now)
{
    return deadline <= now ? 0 : (int)((deadline - now + MILLISECOND - 1) / MILLISECOND);
}
