/* Reads a board from JSON that json_check() has passed, for both programs. */
#ifndef FOURLINE_INPUT_BOARD_JSON_H
#define FOURLINE_INPUT_BOARD_JSON_H

#include "lib/problem/problem.h"
#include "lib/rules/board.h"

enum { NO_ITEM = -1 };

/* The value is a string, or an array of rows or of all the cells. On failure, `item` is the index
 * in that array of the item at fault, or NO_ITEM. */
bool board_read_json(const char *value, int size, struct board *board, int *item,
                     struct problem *problem);

/* Whether the value is a string, or an array of strings, with too few cells to be a board. */
bool json_is_row(const char *value);

/* Whether the value is an array of boards, and not the rows of one. */
bool json_is_board_list(const char *value);

#endif
