/* A stream that gives a text so many bytes at a time, as a slow pipe does. */
#ifndef FOURLINE_TESTS_PIECES_H
#define FOURLINE_TESTS_PIECES_H

#include "lib/input/source.h"

struct pieces {
    const char *rest;
    size_t size;
    bool has_ended; /* the reader has asked for more than there is */
};

static inline size_t read_piece(void *context, char *bytes, size_t size)
{
    struct pieces *pieces = context;
    size_t length = strnlen(pieces->rest, pieces->size < size ? pieces->size : size);
    memcpy(bytes, pieces->rest, length);
    pieces->rest += length;
    pieces->has_ended = length == 0;
    return length;
}

/* The source has its problem. There is one such stream, which lasts until the next call. */
static inline const struct pieces *open_in_pieces(struct source *source, const char *text,
                                                  size_t size)
{
    static struct pieces pieces;
    static struct stream stream;
    pieces = (struct pieces){text, size, false};
    stream.read = read_piece;
    stream.context = &pieces;
    source_open_stream(source, &stream);
    return &pieces;
}

#endif
