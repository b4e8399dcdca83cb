/* Turns a field into a board, in any of the forms that a request may give it. */
#ifndef FOURLINE_API_DECODE_BOARD_H
#define FOURLINE_API_DECODE_BOARD_H

#include "lib/api/decode.h"

bool decode_board(const struct field *field, int size, struct board *result,
                  struct problem *problem);

#endif
