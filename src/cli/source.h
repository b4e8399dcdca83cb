/* A file, a pipe or an argument, held as UTF-8 from the first byte that is still wanted. */
#ifndef FOURLINE_CLI_SOURCE_H
#define FOURLINE_CLI_SOURCE_H

#include "base/text.h"

/* Starts as all zeros but for the first two. */
struct source {
    const char *name;
    int file;

    struct buffer held; /* with a NUL behind it */
    size_t used;        /* how much of that has been dealt with */
    bool complete;      /* nothing more will arrive */

    enum text_encoding encoding;
    unsigned char unfinished[TEXT_UTF8_MAX]; /* a part of a character, waiting for the rest */
    size_t unfinished_length;
};

/* What is held and not yet used. It lasts until the next read. */
struct text source_text(struct source *source);

/* Drops what has been used, and waits for more. When it returns false, the user has been told. */
bool source_read(struct source *source);

/* The same, but goes on until twice as much is held or the writer pauses. A caller that looks at
 * all it holds after each read then does work in proportion to the whole. */
bool source_read_ahead(struct source *source);

#endif
