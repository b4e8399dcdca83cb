#include "cli/source.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "cli/console.h"

enum { CHUNK_SIZE = 64 * 1024, PAUSE_MILLISECONDS = 20 };

struct text source_text(struct source *source)
{
    const char *held = buffer_string(&source->held);
    struct text text = text_of(held + source->used, source->held.length - source->used, TEXT_UTF8);
    text.complete = source->complete;
    return text;
}

static void drop_used(struct source *source)
{
    if (source->used > 0) {
        source->held.length -= source->used;
        memmove(source->held.data, source->held.data + source->used, source->held.length);
        source->used = 0;
    }
}

static void hold(struct source *source, struct text arrived)
{
    if (text_decide_encoding(&arrived) && arrived.encoding == TEXT_UTF8) {
        buffer_add(&source->held, (const char *)arrived.next, (size_t)(arrived.end - arrived.next));
        arrived.next = arrived.end;
    }
    text_convert(&arrived, &source->held);
    source->encoding = arrived.encoding;
    source->unfinished_length = (size_t)(arrived.end - arrived.next);
    memcpy(source->unfinished, arrived.next, source->unfinished_length);
}

bool source_read(struct source *source)
{
    /* Whoever feeds us may be waiting for the answers so far. main() reports a failure. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return false;
    }
    unsigned char chunk[CHUNK_SIZE];
    size_t kept = source->unfinished_length;
    memcpy(chunk, source->unfinished, kept);
    ssize_t length = read(source->file, chunk + kept, sizeof chunk - kept);
    if (length < 0) {
        return console_fail("cannot read %s: %s", source->name, strerror(errno));
    }
    source->complete = length == 0;
    drop_used(source);
    hold(source, (struct text){chunk, chunk + kept + length, source->encoding, source->complete});
    return source->held.state == BUFFER_OK || console_fail_no_memory();
}

static bool has_more_soon(const struct source *source)
{
    return poll(&(struct pollfd){.fd = source->file, .events = POLLIN}, 1, PAUSE_MILLISECONDS) > 0;
}

bool source_read_ahead(struct source *source)
{
    size_t wanted = 2 * (source->held.length - source->used);
    bool read = source_read(source);
    while (read && !source->complete && source->held.length < wanted && has_more_soon(source)) {
        read = source_read(source);
    }
    return read;
}
