#include "lib/input/source.h"

void source_set_text(struct source *source, struct text text)
{
    source->first = source->next = source->counted = (const char *)text.next;
    source->end = (const char *)text.end;
    source->complete = text.complete;
    source->dropped = source->lines_ended = 0;
    source->stream = NULL;
}

void source_set_stream(struct source *source, struct stream *stream)
{
    stream->window[0] = '\0';
    stream->undecoded = text_of(stream->chunk, 0, TEXT_UNDECIDED);
    source_set_text(source, text_of(stream->window, 0, TEXT_UTF8));
    source->complete = false;
    source->stream = stream;
}

bool source_is_full(const struct source *source)
{
    return !source->complete && source->end - source->first >= SOURCE_WINDOW_SIZE;
}

bool source_read_more(struct source *source)
{
    struct stream *stream = source->stream;
    if (stream == NULL || source->complete || source_is_full(source)) {
        return false;
    }
    struct text *text = &stream->undecoded;
    size_t waiting = (size_t)(text->end - text->next);
    memmove(stream->chunk, text->next, waiting);
    size_t length =
        stream->read(stream->context, stream->chunk + waiting, sizeof stream->chunk - waiting);
    *text = text_of(stream->chunk, waiting + length, text->encoding);
    source->complete = text->complete = length == 0;

    struct buffer window = buffer_over(stream->window, sizeof stream->window);
    window.length = (size_t)(source->end - stream->window);
    if (text_decide_encoding(text) && text->encoding == TEXT_UTF8) {
        buffer_add(&window, stream->chunk, waiting + length);
        text->next = text->end;
    }
    text_convert(text, &window);
    source->end = stream->window + window.length;
    stream->window[window.length] = '\0';
    return true;
}

void source_release(struct source *source)
{
    size_t used = (size_t)(source->next - source->first);
    size_t rest = (size_t)(source->end - source->next);
    /* It never moves more bytes than it drops, which keeps the time linear. */
    if (used <= SOURCE_START_KEPT || used < rest || source->stream == NULL) {
        return;
    }
    source_line(source, source->next);
    source->dropped += used;
    /* One byte stays in front, for source_follows(), and the NUL behind. */
    memmove(source->stream->window, source->next - 1, rest + 2);
    source->first = source->next = source->counted = source->stream->window + 1;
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
