/* The boards that a program is tried on. Every check runs the same table of chosen boards: the
 * judge's sample, every depth, every line, blocked starters, and boards that each known mistake
 * gets wrong. Random boards, and a few boards in untidy layouts, may follow them. */
#ifndef FOURLINE_CHECK_BOARDS_H
#define FOURLINE_CHECK_BOARDS_H

#include "lib/check/suite.h"

enum { CHOSEN_BOARD_COUNT = 166, SAMPLE_STEPS = 5 };

/* BWBO/WBWB/BWBW/WBWO, which the problem's statement shows. */
extern const struct board sample_board;

/* They are numbered from the easiest. The scored ones are the tests of a judge's package. */
struct board chosen_board(size_t index);
bool chosen_board_is_scored(size_t index);

/* Fills an empty suite with the chosen boards. This and the next two return false when memory runs
 * out. */
bool boards_add_chosen(struct suite *suite);

/* Adds `count` of the seed's boards that the suite lacks, or as many as there are. */
bool boards_add_random(struct suite *suite, size_t count, const char *seed);

/* Takes a few of the suite's first `count` boards that were answered rightly, and adds each again
 * in every other layout. */
bool boards_add_layouts(struct suite *suite, size_t count);

#endif
