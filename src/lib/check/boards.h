/* Picks the boards that a program is tried on. */
#ifndef FOURLINE_CHECK_BOARDS_H
#define FOURLINE_CHECK_BOARDS_H

#include "lib/check/suite.h"

enum { CHOSEN_BOARDS_MAX = 200, SAMPLE_STEPS = 5 };

/* BWBO/WBWB/BWBW/WBWO, which the problem's statement shows. */
extern const struct board sample_board;

/* Fills an empty suite with the chosen boards, from the easiest: the judge's sample, every depth,
 * every line, blocked starters, and boards that each known mistake gets wrong. They are the same
 * on every machine. This and the others return false when memory runs out. */
bool boards_add_chosen(struct suite *suite);

/* Adds `count` of the seed's boards that the suite lacks, or as many as there are. */
bool boards_add_random(struct suite *suite, size_t count, const char *seed);

/* Takes a few of the suite's first `count` boards that were answered rightly, and adds each again
 * in every other layout. */
bool boards_add_layouts(struct suite *suite, size_t count);

static inline bool board_is_sample(struct board board)
{
    return boards_equal(board, sample_board);
}

#endif
