/* Turns what the reader found wrong with a board into a problem. */
#ifndef FOURLINE_INPUT_BOARD_PROBLEM_H
#define FOURLINE_INPUT_BOARD_PROBLEM_H

#include "lib/base/text.h"
#include "lib/input/draft.h"
#include "lib/problem/problem.h"

/* Names the draft's line unless that is 0. Returns false. */
bool problem_set_bad_board(struct problem *problem, const struct draft *draft);

/* The same for a draft that came from this text, which names no line if the text is only one. */
bool problem_set_bad_text(struct problem *problem, struct draft *draft, struct text text);

/* Reads a text that must hold exactly one board. */
bool board_read_text(struct text text, int size, struct board *board, struct problem *problem);

#endif
