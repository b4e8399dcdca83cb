/* The bytes of an input, as UTF-8: a whole text, or a window that moves along a stream. */
#ifndef FOURLINE_INPUT_SOURCE_H
#define FOURLINE_INPUT_SOURCE_H

#include "lib/base/text.h"

enum {
    SOURCE_CHUNK_SIZE = 64 * 1024,
    /* So much of a stream's start stays at hand, so that a fault can be traced to its cause. */
    SOURCE_START_KEPT = 64 * 1024,
    SOURCE_WINDOW_SIZE = 2 * 1024 * 1024 + SOURCE_START_KEPT,
};

/* The caller sets the first two members. Pages that are never touched take no memory, so most
 * streams use a small part of the rest. */
struct stream {
    /* Waits for up to `size` bytes, and returns how many came. None means the end. */
    size_t (*read)(void *context, char *bytes, size_t size);
    void *context;

    struct text undecoded; /* a part of a character in `chunk`, waiting for the rest */
    char chunk[SOURCE_CHUNK_SIZE];
    /* The last chunk may reach past the window, and take more bytes than it did in UTF-16. */
    char window[SOURCE_WINDOW_SIZE + 2 * SOURCE_CHUNK_SIZE];
};

/* A pointer into it holds until source_release(). */
struct source {
    const char *first; /* the first byte at hand */
    const char *next;  /* the first that has not been read */
    const char *end;   /* a stream and a body have a NUL here */
    bool complete;     /* nothing will follow `end` */
    size_t dropped;    /* how many bytes lay before `first` */

    const char *counted; /* so many lines end before this place */
    size_t lines_ended;

    struct stream *stream; /* NULL for a text */
};

/* A text is in UTF-8, and a stream in that or in UTF-16. */
void source_set_text(struct source *source, struct text text);
void source_set_stream(struct source *source, struct stream *stream);

/* Waits for more of a stream. False at its end, and when the window is full. */
bool source_read_more(struct source *source);

/* It takes a value that is longer than the longest body to fill the window. */
bool source_is_full(const struct source *source);

/* Lets it drop what has been read, to make room. */
void source_release(struct source *source);

/* Waits until so many bytes from this place, or the end of its line, are at hand. */
void source_wait(struct source *source, const char *place, size_t count);

/* The line of a place, from 1. The cost is its distance from the place that was asked for last. */
size_t source_line(struct source *source, const char *place);

/* Saves that count, for a reader that knows the line of `next`. */
static inline void source_set_line(struct source *source, size_t line)
{
    source->counted = source->next;
    source->lines_ended = line - 1;
}

/* The text from a place to the end of what is at hand. */
static inline struct text source_text(const struct source *source, const char *place)
{
    struct text text = text_of(place, (size_t)(source->end - place), TEXT_UTF8);
    text.complete = source->complete;
    return text;
}

/* Unlike a pointer, an offset outlasts a release. Its place is NULL once that has been dropped. */
static inline size_t source_offset(const struct source *source, const char *place)
{
    return source->dropped + (size_t)(place - source->first);
}

static inline const char *source_place(const struct source *source, size_t offset)
{
    return offset >= source->dropped ? source->first + (offset - source->dropped) : NULL;
}

static inline bool source_follows(const struct source *source, const char *place, char byte)
{
    return source_offset(source, place) > 0 && place[-1] == byte;
}

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* These two are for a source that has a NUL at its end. The first waits for the byte at a place. */
static inline char source_peek(struct source *source, const char *place)
{
    while (place == source->end && source_read_more(source)) {
    }
    return *place;
}

static inline const char *source_skip_space(struct source *source, const char *next)
{
    while ((unsigned char)*next <= ' ' &&
           (source_peek(source, next) == ' ' || *next == '\t' || is_line_end(*next))) {
        next++;
    }
    return next;
}

#endif
