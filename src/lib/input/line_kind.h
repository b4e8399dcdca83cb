/* What a line of text is: a title, or rows of cells, and where those rows end. */
#ifndef FOURLINE_INPUT_LINE_KIND_H
#define FOURLINE_INPUT_LINE_KIND_H

#include "lib/input/text_line.h"

enum line_kind {
    LINE_EMPTY, /* or a ruled line */
    LINE_TITLE,
    LINE_CELLS, /* rows, perhaps mistyped */
};

/* Removes the number that a table puts before a row, and returns whether there was one. */
bool text_line_drop_label(struct text_line *line, int size, bool may_be_zero);

enum line_kind text_line_kind(const struct text_line *line, int size);

/* The error value of a spreadsheet, such as #N/A, if that is all of the line; otherwise NULL. */
const char *text_line_error_value(const struct text_line *line);

/* Whether the line is as long as a row, and is one word or has a separator around every mark. */
bool text_line_is_shaped_as_row(const struct text_line *line, int size);

/* Whether a title could be a row in other letters or words, such as "XOX " or "1 -1 1 0". */
bool text_line_may_be_foreign_row(const struct text_line *line, int size);

/* Whether there are no more different marks than the two colours, a blank and a sign need. */
bool symbols_are_few(uint64_t symbols);

/* Whether the line is whole rows of cells, with no quote or bracket out of place. */
bool text_line_is_rows(const struct text_line *line, int size);

/* Guesses where the rows of a faulty line end, so that the fault can be shown where its author
 * sees it. Returns how many there are, which is at least one. */
int text_line_split(const struct text_line *line, int size, size_t ends[TEXT_LINE_KEPT]);

/* The stones among `count` marks, with the first as cell 0. */
struct board text_line_stones(const struct text_line *line, size_t start, int count);

#endif
