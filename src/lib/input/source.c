#include "lib/input/source.h"

enum {
    CHUNK_SIZE = 64 * 1024,
    /* Pages that are never touched take no memory, so most streams use a small part of this. */
    WINDOW_SIZE = 2 * 1024 * 1024 + SOURCE_START_KEPT,
};

void source_set_text(struct source *source, struct text text)
{
    source->first = source->next = source->counted = (const char *)text.next;
    source->end = (const char *)text.end;
    source->complete = text.complete;
    source->dropped = source->lines_ended = 0;
    source->read = NULL;
}

bool source_open(struct source *source, stream_reader *read, void *context)
{
    *source = (struct source){.context = context};
    /* The window must never move, and UTF-8 can take more bytes than UTF-16 does. */
    bool has_room = buffer_reserve(&source->window, WINDOW_SIZE + 2 * CHUNK_SIZE);
    source_set_text(source, text_of(buffer_string(&source->window), 0, TEXT_UTF8));
    source->complete = false;
    source->read = read;
    source->undecoded = text_of(source->spare, 0, TEXT_UNDECIDED);
    return has_room;
}

void source_close(struct source *source)
{
    buffer_free(&source->window);
}

bool source_is_full(const struct source *source)
{
    return source->read != NULL && !source->complete && source->window.length >= WINDOW_SIZE;
}

bool source_read_more(struct source *source)
{
    if (source->read == NULL || source->complete || source_is_full(source)) {
        return false;
    }
    char chunk[CHUNK_SIZE];
    size_t waiting = (size_t)(source->undecoded.end - source->undecoded.next);
    memcpy(chunk, source->spare, waiting);
    size_t length = source->read(source->context, chunk + waiting, sizeof chunk - waiting);
    struct text text = text_of(chunk, waiting + length, source->undecoded.encoding);
    source->complete = text.complete = length == 0;
    if (text_decide_encoding(&text) && text.encoding == TEXT_UTF8) {
        buffer_add(&source->window, chunk, waiting + length);
        text.next = text.end;
    }
    text_convert(&text, &source->window);
    source->end = buffer_string(&source->window) + source->window.length;

    waiting = (size_t)(text.end - text.next);
    memcpy(source->spare, text.next, waiting);
    source->undecoded = text_of(source->spare, waiting, text.encoding);
    return true;
}

void source_release(struct source *source)
{
    size_t used = (size_t)(source->next - source->first);
    size_t rest = (size_t)(source->end - source->next);
    /* It never moves more bytes than it drops, which keeps the time linear. */
    if (source->read == NULL || used <= SOURCE_START_KEPT || used < rest) {
        return;
    }
    source_line(source, source->next);
    source->dropped += used;
    /* One byte stays in front, for source_follows(). */
    source->window.length = 1 + rest;
    memmove(source->window.data, source->next - 1, source->window.length);
    source->first = source->next = source->counted = buffer_string(&source->window) + 1;
    source->end = source->first + rest;
}

void source_wait(struct source *source, const char *place, size_t count)
{
    for (const char *next = place; !source->complete && (size_t)(next - place) < count;) {
        if (next == source->end ? !source_read_more(source) : is_line_end(*next++)) {
            return;
        }
    }
}

static bool ends_line(const struct source *source, const char *place)
{
    return *place == '\r' || (*place == '\n' && !source_follows(source, place, '\r'));
}

size_t source_line(struct source *source, const char *place)
{
    const char *counted = source->counted;
    size_t lines_ended = source->lines_ended;
    while (counted < place) {
        lines_ended += (unsigned char)*counted <= '\r' && ends_line(source, counted);
        counted++;
    }
    while (counted > place) {
        lines_ended -= ends_line(source, --counted);
    }
    source->counted = place;
    source->lines_ended = lines_ended;
    return lines_ended + 1;
}
