/* Turns a field into a board: text of any form, or an array of rows or of all the cells. */
#ifndef FOURLINE_INPUT_BOARD_FIELD_H
#define FOURLINE_INPUT_BOARD_FIELD_H

#include "lib/input/field.h"
#include "lib/input/line.h"

bool field_read_board(const struct field *field, struct reading reading, struct board *board,
                      struct problem *problem);

#endif
