/* Questions about a text as a whole: whether it is one board, and which size its boards have. */
#ifndef FOURLINE_INPUT_BOARD_TEXT_H
#define FOURLINE_INPUT_BOARD_TEXT_H

#include "lib/base/text.h"
#include "lib/input/draft.h"

/* Whether the text, as far as it has arrived, is one or more boards of this size. */
bool board_text_is_sound(struct text text, int size, struct board *first);

/* Turns the error into FAULT_OTHER_SIZE if the text, read from its start, is sound at one. */
void board_text_try_other_sizes(struct text text, struct draft *error);

/* Reads a text that must hold exactly one board. */
bool board_from_text(struct text text, int size, struct board *board, struct draft *error);

#endif
