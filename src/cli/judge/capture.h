/* What a running program writes to a pipe, or has left in a file. */
#ifndef FOURLINE_CLI_JUDGE_CAPTURE_H
#define FOURLINE_CLI_JUDGE_CAPTURE_H

#include "lib/base/buffer.h"

enum { FLOOD_SIZE = 1024 * 1024, CAPTURE_TAIL_SIZE = 1024 };

struct capture {
    int source;     /* it must not block; -1 once closed */
    bool keeps_all; /* until there is a flood; otherwise at least its tail is kept */
    size_t total;
    struct buffer kept;
};

/* The end of a stream, where an answer or the cause of a traceback is. */
struct tail {
    bool whole;
    size_t length;
    char bytes[CAPTURE_TAIL_SIZE];
};

/* Starts afresh, and keeps the memory of the last use. */
void capture_open(struct capture *capture, int source, bool keeps_all);

/* Takes what there is, but no more than a flood, so that an endless writer holds nothing up. */
void capture_drain(struct capture *capture);

void capture_close(struct capture *capture);

struct tail capture_tail(const struct capture *capture);

#endif
