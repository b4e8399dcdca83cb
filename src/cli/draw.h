/* Boards as text. */
#ifndef FOURLINE_CLI_DRAW_H
#define FOURLINE_CLI_DRAW_H

#include "cli/document.h"
#include "lib/search/solution.h"

enum { BOARD_TEXT_SIZE = BOARD_CELLS_MAX + BOARD_SIZE_MAX + 1 };

/* The judge's format: each row with its line end. Returns `text`. */
const char *draw_board(struct board board, char text[BOARD_TEXT_SIZE]);

/* Draws a won board with the stones of its lines in brackets, then an empty line. */
void draw_won_board(struct document *out, struct board board);

/* Draws the board and each step of its solution side by side, then an empty line. */
void draw_steps(struct document *out, struct board board, const struct solution *solution);

/* The same on standard output. */
void draw_solution(struct board board, const struct solution *solution);

#endif
