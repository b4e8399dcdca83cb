/* The access log: a JSON line for each request, and a sink that carries lines to a file descriptor
 * on a thread of its own, so that a slow reader costs lines, never a wait. */
#ifndef FOURLINE_SERVER_LOG_H
#define FOURLINE_SERVER_LOG_H

#include <time.h>

#include "os/clock.h"
#include "os/failure.h"

/* One for each worker, starting as all zeros. The C library takes a lock to work out a date, so
 * this keeps the latest. */
struct calendar {
    time_t second;
    char text[sizeof "1970-01-01T00:00:00"];
};

/* The longest entry, with every byte of its method, path and id escaped, takes under 1,400. */
enum { LOG_LINE_SIZE = 2048 };

struct log_entry {
    microseconds date;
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

void log_line_render(struct buffer *out, struct calendar *calendar, const struct log_entry *entry);

/* `capacity` bytes may wait while as many again are being written. NULL on failure. */
struct log_sink *log_sink_start(int fd, size_t capacity, struct failure *failure);

/* Queues one whole line, or drops it if there is no room. Any thread may call it. */
void log_sink_add(struct log_sink *sink, const char *line, size_t length);

unsigned long long log_sink_dropped(const struct log_sink *sink);

/* Writes what is left, unless the reader has stalled. Takes NULL too. */
void log_sink_stop(struct log_sink *sink);

#endif
