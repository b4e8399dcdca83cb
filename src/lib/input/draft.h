/* Says why rows are no board. A draft holds them as they were written, right or wrong, so that the
 * problem can show them. The functions named fail_ set a problem and return false. */
#ifndef FOURLINE_INPUT_DRAFT_H
#define FOURLINE_INPUT_DRAFT_H

#include "lib/input/line.h"
#include "lib/problem/problem.h"

/* For the rows that start here. `is_short` says that they go on into the next board. Returns the
 * place of the fault. */
const char *draft_explain(const char *start, int size, bool is_short, struct problem *problem);

/* Whether they are a valid board of another size. If so, that is the problem. */
bool draft_has_other_size(const char *start, int size, struct problem *problem);

#define NO_BOARD ((struct board){0})

/* These show so many rows of a board, or else quote a piece of text. */
bool fail_board(struct board board, int rows, enum reason reason, struct facts facts,
                struct problem *problem);
bool fail_count(enum reason reason, struct board board, int rows, int found, int expected,
                struct problem *problem);
bool fail_text(const char *start, size_t length, enum reason reason, struct problem *problem);

#endif
