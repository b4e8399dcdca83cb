/* Turns rows into a board, or says why they are none. Every form of input ends up here. */
#ifndef FOURLINE_INPUT_ROWS_H
#define FOURLINE_INPUT_ROWS_H

#include "lib/input/line.h"

struct rows {
    struct source *source;
    struct board board;
    const char *first; /* the first mark, or else the end of the line */
    const char *end;   /* just after the last cell */
    bool ends_line;
    int lines;
    int numbers;      /* before rows */
    int lists_opened; /* brackets before the last cell, less those that close */
    int even_rows;    /* how many stand before a gap that is unlike the others; or all of them */
};

/* Whether well-formed rows start on the line of `start`. The stones are not counted. */
bool rows_read(struct rows *rows, struct source *source, const char *start, int size);

/* Whether such rows are a board. If not, the source has the fault. */
bool rows_check(const struct rows *rows, const char *start);

/* Fails for a line of rows that are not well formed. It reads the later ones into `line` too. */
bool rows_explain(struct source *source, struct line *line);

/* Whether the rows that start here are a valid board of another size. If so, that is the fault. */
bool rows_blame_size(struct source *source, const char *start);

#endif
