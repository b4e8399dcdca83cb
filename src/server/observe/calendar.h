/* The date as HTTP and the log write it. */
#ifndef FOURLINE_SERVER_CALENDAR_H
#define FOURLINE_SERVER_CALENDAR_H

#include <time.h>

/* One for each worker, starting as all zeros. The C library takes a lock to work out a date, so
 * this does it once a second, where libmicrohttpd would do it for every reply. */
struct calendar {
    time_t second;
    int millisecond;
    char http_date[sizeof "Thu, 01 Jan 1970 00:00:00 GMT"];
    char iso_second[sizeof "1970-01-01T00:00:00"];
};

void calendar_update(struct calendar *calendar);

#endif
