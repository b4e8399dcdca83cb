/* Reads a board whose rows are well formed, which is how every form of input is read when nothing
 * is wrong with it. It only says where it stopped; draft.h finds out why. */
#ifndef FOURLINE_INPUT_ROWS_H
#define FOURLINE_INPUT_ROWS_H

#include "lib/input/character.h"
#include "lib/rules/board.h"

struct rows {
    struct board board;
    const char *first; /* the first cell, or the number before it */
    const char *end;   /* just after the last cell */
    const char *stop;  /* the line end or the mark after that; or where the reading failed */
    bool ends_line;
    int lines;
    int numbers;      /* before rows */
    int lists_opened; /* brackets, less those that close */
    int even_rows;    /* how many stand before a gap that is unlike the others; or all of them */
};

/* The first row must be on the line of `start`. The stones are not counted. */
bool rows_read(struct rows *rows, const char *start, int size);

/* Whether the text is nothing but one valid board, with evenly spaced rows. */
bool rows_are_board(const char *text, int size, struct board *board);

/* The end of a number, such as "3" or "3.", that has a separator after it; or NULL. */
const char *skip_row_number(const char *place);

/* The end of a line such as "---" or "|:-:|", or NULL if it is another. A single dash is no rule,
 * and neither is "----/----", since each may stand for a missing board. */
enum { RULE_LENGTH_MIN = 3 };
const char *skip_ruled_line(const char *next);

/* The stones are split evenly, and at an odd size either colour has one more. */
static inline bool board_has_right_counts(struct board board)
{
    int black = cells_count(board.black);
    int white = cells_count(board.white);
    return black + white == board.size * board.size - BOARD_BLANKS && black - white <= 1 &&
           white - black <= 1;
}

#endif
