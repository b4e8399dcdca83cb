/* A board as it was written, right or wrong, and what is wrong with it. */
#ifndef FOURLINE_INPUT_DRAFT_H
#define FOURLINE_INPUT_DRAFT_H

#include "lib/input/line_kind.h"
#include "lib/problem/problem.h"

/* Rows and cells past these limits are counted, but not kept. */
enum { DRAFT_ROWS_MAX = 2 * BOARD_SIZE_MAX, DRAFT_COLUMNS_MAX = 2 * BOARD_SIZE_MAX };

/* Starts as all zeros but for `size`. */
struct draft {
    int size; /* that it should have */
    int row_count;
    char rows[DRAFT_ROWS_MAX][DRAFT_COLUMNS_MAX + 1]; /* B, W, O, or ? for a stray */

    enum reason fault;          /* the first one */
    size_t line;                /* from 1; 0 if the board did not come from lines of text */
    size_t boards_before;       /* in the same text */
    int row;                    /* from 0, of a bad cell or a row of the wrong length */
    int column;                 /* from 0, of a bad cell */
    int32_t stray;              /* the bad cell, as text_next() gave it */
    size_t found;               /* the row's length, the count of rows, or the other size */
    bool lacks_header;          /* its line is like a table's row */
    char text[TEXT_QUOTE_SIZE]; /* that is no board, or that names a column */
};

/* The draft of a sound board. */
struct draft draft_of(struct board board);

/* Adds the top row of these stones. */
void draft_add_stones(struct draft *draft, struct board stones);

/* Adds the marks from `start` to `end` as one row, and notes any fault in them. */
void draft_add_row(struct draft *draft, const struct text_line *line, size_t start, size_t end,
                   size_t line_number);

/* Adds as many rows as the line seems to hold. */
void draft_add_line(struct draft *draft, const struct text_line *line, size_t line_number);

/* Sets REASON_ROW_COUNT, in the place of any other. */
void draft_fail_row_count(struct draft *draft);

/* Returns whether the draft is a sound board. If not, it has a fault by now. */
bool draft_finish(struct draft *draft, struct board *board);

/* Makes it REASON_OTHER_SIZE if the rows are a sound board of another size. */
void draft_try_other_size(struct draft *draft);

/* Sets the problem of its fault, and names its line unless that is 0. Returns false. */
bool draft_describe(const struct draft *draft, struct problem *problem);

/* The stones are split evenly, and at an odd size either colour has one more. */
static inline bool board_has_right_counts(struct board board)
{
    int black = cells_count(board.black);
    int white = cells_count(board.white);
    return black + white == board.size * board.size - BOARD_BLANKS && black - white <= 1 &&
           white - black <= 1;
}

#endif
