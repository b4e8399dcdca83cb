/* Turns a field into a board: text of any form, or an array of rows or of all the cells. */
#ifndef FOURLINE_INPUT_BOARD_FIELD_H
#define FOURLINE_INPUT_BOARD_FIELD_H

#include "lib/input/field.h"
#include "lib/rules/board.h"

bool field_read_board(const struct field *field, int size, struct board *board,
                      struct problem *problem);

/* Whether the value is a string, or an array of strings, with too few cells to be a board. */
bool json_is_row(const cJSON *value);

/* Whether the value is an array of boards, and not the rows of one. */
bool json_is_board_list(const cJSON *value);

/* The same for an array that may be a board with a slip in it: whether the first of its items that
 * could be a row or a board is no row. */
bool json_starts_with_board(const cJSON *array);

#endif
