/* Tables with a column of boards, as spreadsheets, pandas and Markdown write them. Fields may be
 * quoted as in RFC 4180, except between Markdown's bars. */
#ifndef FOURLINE_INPUT_CSV_H
#define FOURLINE_INPUT_CSV_H

#include "lib/input/source.h"
#include "lib/problem/problem.h"

struct csv {
    char separator;
    int size;           /* of the boards */
    int column;         /* that holds them */
    int fields;         /* in the header */
    int names;          /* how many of those are not empty */
    const char *option; /* that a column is named for, or NULL */
    bool has_second_column;
    bool has_rows; /* so far, ruled ones too; its reader sets this */
};

struct csv_row {
    const char *end;
    const char *cell; /* in the column of boards, without its quotes; empty if the row is short */
    size_t length;
    int fields;
    int filled; /* the fields up to the last that is not empty */
    bool is_ruled;
    bool is_open; /* it has a quote that is never closed, or that would swallow a row */
};

/* Whether the line at `next` is a table's header. If so, the source moves past it. */
bool csv_read_header(struct csv *csv, struct source *source, int size);

/* Refuses a column that may not be ignored. */
bool csv_check_columns(const struct csv *csv, struct problem *problem);

/* Reads the row that starts here, and waits for all of it. */
void csv_read_row(const struct csv *csv, struct source *source, const char *start,
                  struct csv_row *row);

#endif
