#include "lib/input/source.h"

struct source source_of(const char *text, struct reading reading, struct problem *problem)
{
    return (struct source){
        text, text, text, text, text + strlen(text), problem, .reading = reading};
}

void source_open_stream(struct source *source, struct stream *stream)
{
    stream->window[0] = '\0';
    stream->undecoded = text_of(stream->chunk, 0, TEXT_UNDECIDED);
    *source = source_of(stream->window, source->reading, source->problem);
    source->stream = stream;
}

bool source_read_more(struct source *source)
{
    struct stream *stream = source->stream;
    if (stream == NULL || (source->is_full = source->end - source->first >= SOURCE_WINDOW_SIZE)) {
        return false;
    }
    struct text *text = &stream->undecoded;
    size_t waiting = (size_t)(text->end - text->next);
    memmove(stream->chunk, text->next, waiting);
    size_t length =
        stream->read(stream->context, stream->chunk + waiting, sizeof stream->chunk - waiting);
    *text = text_of(stream->chunk, waiting + length, text->encoding);
    text->complete = length == 0;

    struct buffer window = buffer_over(stream->window, sizeof stream->window);
    window.length = (size_t)(source->end - source->first);
    text_convert(text, &window);
    stream->window[window.length] = '\0';
    source->end += strlen(source->end);
    source->is_binary = source->end != stream->window + window.length;
    source->stream = length > 0 && !source->is_binary ? stream : NULL;
    return true;
}

void source_release(struct source *source)
{
    size_t used = (size_t)(source->next - source->first);
    if (source->stream != NULL && used > SOURCE_CHUNK_SIZE && !source->is_full) {
        size_t rest = (size_t)(source->end - source->next);
        source_line(source, source->next);
        memmove(source->stream->window, source->next, rest + 1);
        source->dropped += used;
        source->next = source->counted = source->first;
        source->end = source->first + rest;
    }
    source->held = source->is_full ? source->held : source->next;
}

static inline unsigned char count_line_ends(const char *text, int length)
{
    unsigned char count = 0;
    for (int i = 0; i < length; i++) {
        count += (unsigned char)((text[i] == '\n') | ((text[i] == '\r') & (text[i + 1] != '\n')));
    }
    return count;
}

long long source_line(struct source *source, const char *place)
{
    enum { BLOCK = 128 }; /* a fixed length lets the compiler use vector instructions */
    for (; place - source->counted >= BLOCK; source->counted += BLOCK) {
        source->lines_ended += count_line_ends(source->counted, BLOCK);
    }
    source->lines_ended += count_line_ends(source->counted, (int)(place - source->counted));
    source->counted = place;
    return source->lines_ended + 1;
}

bool source_fail(struct source *source, const char *place, enum reason reason, struct facts facts)
{
    source->next = place;
    return problem_set(source->problem, reason, facts);
}

bool source_fail_line(struct source *source, const char *place, enum reason reason)
{
    char text[TEXT_QUOTE_SIZE] = "";
    size_t length = strcspn(place, "\r\n");
    memcpy(text, place, length < sizeof text ? length : sizeof text - 1);
    source_fail(source, place, reason, FACTS(fact_if(length > 0, fact_quote("found", text))));
    return problem_add_rows(source->problem, NO_BOARD, 0);
}
