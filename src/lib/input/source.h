/* The bytes of an input, as UTF-8: a whole text, or a window that moves along a stream. Whoever
 * needs more of a stream pulls it, so nothing has to stop in mid-line and resume. A NUL stands at
 * the end and nowhere before it, so no scan needs a bounds check. */
#ifndef FOURLINE_INPUT_SOURCE_H
#define FOURLINE_INPUT_SOURCE_H

#include "lib/base/text.h"

enum {
    SOURCE_CHUNK_SIZE = 64 * 1024,
    SOURCE_WINDOW_SIZE = 2 * 1024 * 1024 + 2 * SOURCE_CHUNK_SIZE, /* holds the longest body */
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
    const char *next;  /* the first that has not been read; after a fault, its place */
    const char *end;
    const char *last_line; /* where a stream's unfinished line starts */
    bool may_grow;
    bool is_binary;      /* the input has a NUL, and was cut there */
    size_t dropped;      /* how many bytes lay before `first` */
    const char *counted; /* `lines_ended` lines end before this place */
    size_t lines_ended;
    struct stream *stream;
};

void source_open_text(struct source *source, const char *text);
void source_open_stream(struct source *source, struct stream *stream);

/* The bytes have a NUL after them. Those in UTF-16 are converted into the buffer, which may fail.
 */
void source_open_bytes(struct source *source, const char *bytes, size_t length,
                       struct buffer *converted);

/* These wait for more bytes, or for another line end. False if no more came: the stream has ended,
 * or the window is full. */
bool source_read_more(struct source *source);
bool source_read_line(struct source *source);

/* Drops what has been read, when that makes enough room to be worth it. */
void source_drop(struct source *source);

static inline void source_release(struct source *source)
{
    if (source->may_grow && source->next - source->first > SOURCE_CHUNK_SIZE) {
        source_drop(source);
    }
}

/* The line of a place, from 1. Ask for places in their order. */
size_t source_line(struct source *source, const char *place);

static inline bool source_is_full(const struct source *source)
{
    return source->may_grow && source->end - source->first >= SOURCE_WINDOW_SIZE;
}

/* Whether the line of this place was unfinished, and has grown since. If so, read it again. */
static inline bool source_extend_line(struct source *source, const char *place)
{
    return source->may_grow && place >= source->last_line && source_read_line(source);
}

/* Waits for the byte at a place. */
static inline char source_peek(struct source *source, const char *place)
{
    while (*place == '\0' && source_read_more(source)) {
    }
    return *place;
}

/* Moves past spaces, tabs and byte order marks. */
static inline const char *source_skip_blanks(struct source *source, const char *next)
{
    for (;; next++) {
        if (source_peek(source, next) == '\xEF' && source_peek(source, next + 1) == '\xBB' &&
            source_peek(source, next + 2) == '\xBF') {
            next += 2;
        } else if (*next != ' ' && *next != '\t') {
            return next;
        }
    }
}

/* Unlike a pointer, an offset outlasts a release. */
static inline size_t source_offset(const struct source *source, const char *place)
{
    return source->dropped + (size_t)(place - source->first);
}

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

#endif
