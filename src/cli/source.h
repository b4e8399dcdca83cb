/* A file, a pipe or an argument, held as UTF-8 from the first byte that is still wanted. */
#ifndef FOURLINE_CLI_SOURCE_H
#define FOURLINE_CLI_SOURCE_H

#include "lib/base/text.h"
#include "lib/problem/problem.h"
#include "lib/rules/board.h"

/* This much of the start is kept while its form or its size is in doubt. Past that, text is dropped
 * as it is read, so memory stays constant. */
enum { SOURCE_START_MAX = 64 * 1024 };

/* What to read, and who gets it. */
struct input {
    int size;
    bool (*take_board)(void *context, const struct board *board); /* false ends the reading */
    void *context;
};

/* Starts as all zeros but for the first three. */
struct source {
    const struct input *input;
    const char *name;
    int file;

    size_t boards;      /* that have been passed on */
    size_t lines_ended; /* by the JSON that has been used */

    struct buffer held; /* with a NUL behind it */
    size_t used;        /* how much of that has been dealt with */
    bool complete;      /* nothing more will arrive */

    enum text_encoding encoding;
    unsigned char unfinished[TEXT_UTF8_MAX]; /* a part of a character, waiting for the rest */
    size_t unfinished_length;
};

static inline bool source_pass_on(struct source *source, const struct board *board)
{
    source->boards++;
    return source->input->take_board(source->input->context, board);
}

/* What the command adds to the server's words. */
static inline const char *source_hint_for(const struct problem *problem)
{
    return problem->reason == REASON_OTHER_SIZE ? " with --size" : "";
}

/* What is held and not yet used. It lasts until the next read. */
struct text source_text(struct source *source);

/* Drops what has been used, and waits for more. When it returns false, the user has been told. */
bool source_read(struct source *source);

/* The same, but goes on until twice as much is held or the writer pauses. A caller that looks at
 * all it holds after each read then does work in proportion to the whole. */
bool source_read_ahead(struct source *source);

#endif
