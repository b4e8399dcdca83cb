/* Carries log lines to a file descriptor on a thread of its own, so that a slow reader costs lines,
 * never a wait. */
#ifndef FOURLINE_SERVER_LOG_SINK_H
#define FOURLINE_SERVER_LOG_SINK_H

#include <stddef.h>

#include "os/failure.h"

struct log_sink;

/* `capacity` bytes may wait while as many again are being written. NULL on failure. */
struct log_sink *log_sink_start(int fd, size_t capacity, struct failure *failure);

/* Queues one whole line, or drops it if there is no room. Any thread may call it. */
void log_sink_add(struct log_sink *sink, const char *line, size_t length);

unsigned long long log_sink_dropped(const struct log_sink *sink);

/* Writes what is left, unless the reader has stalled. Takes NULL too. */
void log_sink_stop(struct log_sink *sink);

#endif
