/* The access log's JSON line. */
#ifndef FOURLINE_SERVER_LOG_LINE_H
#define FOURLINE_SERVER_LOG_LINE_H

#include "lib/base/buffer.h"
#include "os/clock.h"
#include "server/observe/calendar.h"

struct log_entry {
    const char *method;
    const char *target;
    unsigned status;
    microseconds duration;
    size_t bytes;
    /* Each of these is left out when it is NULL, zero or empty. */
    const char *code;
    int failed_boards;
    const char *request_id; /* visible ASCII */
};

void log_line_render(struct buffer *out, const struct calendar *calendar,
                     const struct log_entry *entry);

#endif
