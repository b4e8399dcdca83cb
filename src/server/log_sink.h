/* Carries log lines from the workers to a file descriptor. Each worker has a ring of its own and
 * one thread empties them all, so a slow reader costs lines, never a wait. */
#ifndef FOURLINE_SERVER_LOG_SINK_H
#define FOURLINE_SERVER_LOG_SINK_H

#include <stddef.h>

#include "base/failure.h"

struct log_sink;

/* NULL on failure. */
struct log_sink *log_sink_start(int fd, int ring_count, struct failure *failure);

/* Queues one whole line, or drops it if the ring is full. One thread only may use each ring. */
void log_sink_add(struct log_sink *sink, int ring_index, const char *line, size_t length);

unsigned long long log_sink_dropped(const struct log_sink *sink);

/* Writes what is left, unless the reader has stalled. Takes NULL too. */
void log_sink_stop(struct log_sink *sink);

#endif
