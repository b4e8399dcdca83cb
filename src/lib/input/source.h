/* The bytes of an input, as UTF-8: a whole text, or a window that moves along a stream. Whoever
 * needs more of a stream pulls it, so nothing has to stop in mid-line and resume. A NUL stands at
 * the end and nowhere before it, so no scan needs a bounds check. */
#ifndef FOURLINE_INPUT_SOURCE_H
#define FOURLINE_INPUT_SOURCE_H

#include "lib/base/text.h"
#include "lib/problem/problem.h"

enum {
    SOURCE_CHUNK_SIZE = 64 * 1024,
    SOURCE_WINDOW_SIZE = 2 * 1024 * 1024 + 2 * SOURCE_CHUNK_SIZE, /* holds the longest body */
};

/* The caller sets the first two members. Most streams never touch most of the window's pages. */
struct stream {
    size_t (*read)(void *context, char *bytes, size_t size); /* waits, and gives 0 at the end */
    void *context;
    struct text undecoded; /* a part of a character in `chunk`, waiting for the rest */
    char chunk[SOURCE_CHUNK_SIZE];
    char window[SOURCE_WINDOW_SIZE + 2 * SOURCE_CHUNK_SIZE]; /* the last chunk may overhang */
};

/* What the options say about how to read boards. */
struct reading {
    int size;
    bool has_turn; /* so a caption such as "Black to move" is only a title */
};

/* A pointer into it holds until source_release(). Where a function only looks at text, a NULL
 * source stands for a string that is all there. */
struct source {
    const char *first;       /* the first byte at hand */
    const char *next;        /* the first that has not been read; after a fault, its place */
    const char *held;        /* the start of what is being read, to blame if the window fills */
    const char *counted;     /* `lines_ended` lines end before this place */
    const char *end;         /* of those at hand */
    struct problem *problem; /* gets the fault */
    struct stream *stream;   /* NULL once there is no more to come */
    struct reading reading;
    long long lines_ended;
    size_t dropped; /* how many bytes lay before `first` */
    bool is_binary; /* the input has a NUL, and was cut there */
    bool is_full;   /* more was needed than the window holds */
};

struct source source_of(const char *text, struct reading reading, struct problem *problem);

/* Makes the source read the stream in the place of its text. */
void source_open_stream(struct source *source, struct stream *stream);

/* Waits for more bytes. False if the stream has ended, or the window is full. */
bool source_read_more(struct source *source);

/* Lets go of what has been read. */
void source_release(struct source *source);

/* The line of a place, from 1. Ask for places in their order. */
long long source_line(struct source *source, const char *place);

/* These set the problem, move to its place and return false. The second quotes the line there. */
bool source_fail(struct source *source, const char *place, enum reason reason, struct facts facts);
bool source_fail_line(struct source *source, const char *place, enum reason reason);

/* Unlike a pointer, an offset outlasts a release. */
static inline size_t source_offset(const struct source *source, const char *place)
{
    return source->dropped + (size_t)(place - source->first);
}

/* Waits for the byte at a place. */
static inline char source_peek(struct source *source, const char *place)
{
    while (*place == '\0' && source != NULL && source->stream != NULL && source_read_more(source)) {
    }
    return *place;
}

#endif
