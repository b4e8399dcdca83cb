/* curl -d @file strips a file of its line ends, which runs a title, an answer or another field into
 * a board. */
#ifndef FOURLINE_INPUT_LINE_ENDS_H
#define FOURLINE_INPUT_LINE_ENDS_H

#include "lib/base/text.h"
#include "lib/problem/problem.h"

/* Adds a hint to the body's problem if that is its likely cause. The body has a NUL behind it. */
void hint_at_lost_line_ends(struct text body, bool is_form, int size, struct problem *problem);

#endif
