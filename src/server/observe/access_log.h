/* The access log's JSON line. */
#ifndef FOURLINE_SERVER_ACCESS_LOG_H
#define FOURLINE_SERVER_ACCESS_LOG_H

#include <time.h>

#include "lib/base/buffer.h"
#include "os/clock.h"

/* One for each worker, starting as all zeros. The C library takes a lock to work out a date, so
 * this does it once a second. */
struct calendar {
    time_t second;
    int millisecond;
    char iso_second[sizeof "1970-01-01T00:00:00"];
};

void calendar_update(struct calendar *calendar);

/* The longest entry, with every byte of its method, path and id escaped, takes under 1,400. */
enum { LOG_LINE_SIZE = 2048 };

struct log_entry {
    const char *client;
    const char *method;
    const char *target;
    unsigned status;
    microseconds duration;
    size_t bytes;
    /* Each of these is left out when it is NULL, zero or empty. */
    const char *code;
    int failed_boards;
    const char *request_id; /* visible ASCII */
    const char *trace_id;
};

void log_line_render(struct buffer *out, const struct calendar *calendar,
                     const struct log_entry *entry);

#endif
