#include "cli/judge/capture.h"

#include <errno.h>
#include <unistd.h>

enum { READ_SIZE = 16 * 1024 };

void capture_open(struct capture *capture, int source, bool keeps_all)
{
    capture->source = source;
    capture->keeps_all = keeps_all;
    capture->total = 0;
    capture->kept.length = 0;
}

void capture_drain(struct capture *capture)
{
    struct buffer *kept = &capture->kept;
    size_t most = capture->total + FLOOD_SIZE;
    while (capture->source >= 0 && capture->total <= most) {
        char bytes[READ_SIZE];
        ssize_t added = read(capture->source, bytes, sizeof bytes);
        if (added <= 0) {
            if (added == 0 || errno != EAGAIN) {
                capture_close(capture);
            }
            return;
        }
        bool tail_will_do = !capture->keeps_all || capture->total > FLOOD_SIZE;
        if (tail_will_do && kept->length > CAPTURE_TAIL_SIZE) {
            memmove(kept->data, kept->data + kept->length - CAPTURE_TAIL_SIZE, CAPTURE_TAIL_SIZE);
            kept->length = CAPTURE_TAIL_SIZE;
        }
        buffer_add(kept, bytes, (size_t)added);
        capture->total += (size_t)added;
    }
}

void capture_close(struct capture *capture)
{
    if (capture->source >= 0) {
        close(capture->source);
        capture->source = -1;
    }
}

struct tail capture_tail(const struct capture *capture)
{
    const struct buffer *kept = &capture->kept;
    struct tail tail = {.length =
                            kept->length < CAPTURE_TAIL_SIZE ? kept->length : CAPTURE_TAIL_SIZE};
    tail.whole = tail.length == capture->total;
    if (tail.length > 0) {
        memcpy(tail.bytes, kept->data + kept->length - tail.length, tail.length);
    }
    return tail;
}
