#include "lib/input/source.h"

void source_start(struct source *source, struct budget *budget)
{
    *source = (struct source){.first = "", .held.budget = budget};
    source->text = text_of(source->first, 0, TEXT_UTF8);
    source->text.complete = false;
}

void source_free(struct source *source)
{
    buffer_free(&source->held);
    buffer_free(&source->undecoded);
}

static void hold(struct source *source, const char *bytes, size_t length, bool complete)
{
    if (source->encoding == TEXT_UTF8) {
        buffer_add(&source->held, bytes, length);
        return;
    }
    struct buffer *undecoded = &source->undecoded;
    buffer_add(undecoded, bytes, length);
    struct text text = text_of(buffer_string(undecoded), undecoded->length, source->encoding);
    text.complete = complete;
    if (text_decide_encoding(&text) && text.encoding == TEXT_UTF8) {
        buffer_add(&source->held, (const char *)text.next, undecoded->length);
        text.next = text.end;
    }
    text_convert(&text, &source->held);
    source->encoding = text.encoding;
    undecoded->length = (size_t)(text.end - text.next);
    if (undecoded->length > 0) {
        memmove(undecoded->data, text.next, undecoded->length);
    }
}

bool source_feed(struct source *source, const char *kept, const char *bytes, size_t length)
{
    size_t taken = (size_t)(source_next(source) - kept);
    if (kept != source->first) {
        source->dropped += (size_t)(kept - source->first);
        source->held.length = (size_t)(source_end(source) - kept);
        memmove(source->held.data, kept, source->held.length);
    }
    hold(source, bytes, length, length == 0);
    if (source->held.state != BUFFER_OK || source->undecoded.state != BUFFER_OK) {
        return false;
    }
    source->first = buffer_string(&source->held);
    source->text = text_of(source->first + taken, source->held.length - taken, TEXT_UTF8);
    source->text.complete = length == 0;
    return true;
}

bool source_take_all(struct source *source, const char *bytes, size_t length)
{
    source->text = text_of(bytes, length, TEXT_UNDECIDED);
    text_decide_encoding(&source->text);
    if (source->text.encoding != TEXT_UTF8) {
        text_convert(&source->text, &source->held);
        source->text = text_of(buffer_string(&source->held), source->held.length, TEXT_UTF8);
    }
    source->first = source_next(source);
    return source->held.state == BUFFER_OK;
}
