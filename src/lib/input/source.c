#include "lib/input/source.h"

static void open_range(struct source *source, const char *text, size_t length)
{
    *source = (struct source){text, text, text + strlen(text), text, .counted = text};
    source->is_binary = source->end != text + length;
}

void source_open_text(struct source *source, const char *text)
{
    open_range(source, text, strlen(text));
}

void source_open_stream(struct source *source, struct stream *stream)
{
    stream->window[0] = '\0';
    stream->undecoded = text_of(stream->chunk, 0, TEXT_UNDECIDED);
    open_range(source, stream->window, 0);
    source->may_grow = true;
    source->stream = stream;
}

static bool is_utf8(struct text *text)
{
    return text_decide_encoding(text) && text->encoding == TEXT_UTF8;
}

void source_open_bytes(struct source *source, const char *bytes, size_t length,
                       struct buffer *converted)
{
    struct text text = text_of(bytes, length, TEXT_UNDECIDED);
    if (!is_utf8(&text)) {
        text_convert(&text, converted);
        bytes = buffer_string(converted);
        length = converted->length;
    }
    open_range(source, bytes, length);
}

bool source_read_more(struct source *source)
{
    if (!source->may_grow || source_is_full(source)) {
        return false;
    }
    struct stream *stream = source->stream;
    struct text *text = &stream->undecoded;
    size_t waiting = (size_t)(text->end - text->next);
    memmove(stream->chunk, text->next, waiting);
    size_t length =
        stream->read(stream->context, stream->chunk + waiting, sizeof stream->chunk - waiting);
    *text = text_of(stream->chunk, waiting + length, text->encoding);
    text->complete = length == 0;

    const char *fresh = source->end;
    struct buffer window = buffer_over(stream->window, sizeof stream->window);
    window.length = (size_t)(fresh - stream->window);
    if (is_utf8(text)) {
        buffer_add(&window, stream->chunk, waiting + length);
        text->next = text->end;
    }
    text_convert(text, &window);
    stream->window[window.length] = '\0';
    source->end += strlen(fresh);
    source->is_binary = source->end != stream->window + window.length;
    source->may_grow = length > 0 && !source->is_binary;

    const char *line = source->end;
    while (line > fresh && !is_line_end(line[-1])) {
        line--;
    }
    source->last_line = line > fresh ? line : source->last_line;
    return true;
}

bool source_read_line(struct source *source)
{
    const char *line = source->last_line;
    const char *end = source->end;
    while (source->last_line == line && source_read_more(source)) {
    }
    return source->end != end;
}

void source_drop(struct source *source)
{
    size_t used = (size_t)(source->next - source->first);
    size_t rest = (size_t)(source->end - source->next);
    /* It never moves more bytes than it drops, which keeps the time linear. */
    if (used < rest) {
        return;
    }
    /* The last byte that was read stays, since it may be the CR of a CR LF. */
    const char *kept = source->next - 1;
    source_line(source, kept);
    source->dropped += used - 1;
    source->last_line = source->first + (source->last_line > kept ? source->last_line - kept : 0);
    memmove(source->stream->window, kept, rest + 2);
    source->counted = source->first;
    source->next = source->first + 1;
    source->end = source->next + rest;
}

static inline unsigned char count_line_ends(const char *text, int length)
{
    unsigned char count = 0;
    for (int i = 0; i < length; i++) {
        count += (unsigned char)((text[i] == '\n') | ((text[i] == '\r') & (text[i + 1] != '\n')));
    }
    return count;
}

size_t source_line(struct source *source, const char *place)
{
    enum { BLOCK = 128 }; /* a fixed length lets the compiler use vector instructions */
    for (; place - source->counted >= BLOCK; source->counted += BLOCK) {
        source->lines_ended += count_line_ends(source->counted, BLOCK);
    }
    if (place > source->counted) {
        source->lines_ended += count_line_ends(source->counted, (int)(place - source->counted));
        source->counted = place;
    }
    return source->lines_ended + 1;
}
