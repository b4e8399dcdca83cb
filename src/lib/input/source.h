/* The bytes of an input, as UTF-8, from the first that is still wanted. */
#ifndef FOURLINE_INPUT_SOURCE_H
#define FOURLINE_INPUT_SOURCE_H

#include "lib/base/text.h"

struct source {
    struct text text;  /* what has not been read, with a NUL behind it */
    const char *first; /* the first byte at hand */
    size_t dropped;    /* how many lay before it */

    enum text_encoding encoding;
    struct buffer held;      /* empty while a body is read where it lies */
    struct buffer undecoded; /* a part of a character, waiting for the rest */
};

static inline const char *source_next(const struct source *source)
{
    return (const char *)source->text.next;
}

static inline const char *source_end(const struct source *source)
{
    return (const char *)source->text.end;
}

static inline void source_move(struct source *source, const char *place)
{
    source->text.next = (const unsigned char *)place;
}

static inline struct text source_from(const struct source *source, const char *start)
{
    struct text text = source->text;
    text.next = (const unsigned char *)start;
    return text;
}

void source_start(struct source *source, struct budget *budget);
void source_free(struct source *source);

/* Drops all before `kept`, which becomes the first byte, and adds bytes of UTF-8 or UTF-16. No
 * bytes means the end. False if memory runs out. */
bool source_feed(struct source *source, const char *kept, const char *bytes, size_t length);

/* Takes all the bytes at once. They must have a NUL behind them, and outlive the source. False if
 * `held` has failed. */
bool source_take_all(struct source *source, const char *bytes, size_t length);

#endif
