/* Tables with a column of boards, as spreadsheets, pandas and Markdown write them. Fields may be
 * quoted as in RFC 4180, except between Markdown's bars. */
#ifndef FOURLINE_INPUT_CSV_H
#define FOURLINE_INPUT_CSV_H

#include "lib/input/source.h"

struct csv {
    struct source *source;
    char separator; /* or 0 if there is no table */
    bool has_quotes;
    int column;          /* of the boards */
    int fields;          /* in the header; 0 while that is read */
    int names;           /* how many of those are not empty */
    const char *refused; /* the name of a column that may not be ignored, or NULL */
    size_t bytes_read;   /* while the header is sought, by earlier tries too */
    bool has_rows;       /* so far, ruled ones too; its reader sets this */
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

/* If the line at the source's `next` is a table's header, it fills in `csv` and moves past it. */
bool csv_read_header(struct csv *csv, struct source *source);

struct csv_row csv_read_row(struct csv *csv, const char *start);

#endif
