/* The system's clocks. */
#ifndef FOURLINE_OS_CLOCK_H
#define FOURLINE_OS_CLOCK_H

#include <stdint.h>

typedef int64_t microseconds;

#define MILLISECOND INT64_C(1000)
#define SECOND INT64_C(1000000)

/* A steady clock for deadlines, which setting the date does not move. */
microseconds clock_now(void);

/* The date, counted from the start of 1970. */
microseconds clock_date(void);

/* How long poll() must wait to reach `deadline`. */
int clock_milliseconds_until(microseconds deadline, microseconds now);

#endif
