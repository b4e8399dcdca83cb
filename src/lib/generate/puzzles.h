/* Draws puzzles of a chosen size and difficulty from a seed. All 4x4 boards are listed in the
 * puzzle index, so a draw picks places in that list. Larger boards are too many to list, so a draw
 * shuffles one, and exchanges cells until it takes the right number of steps. */
#ifndef FOURLINE_GENERATE_PUZZLES_H
#define FOURLINE_GENERATE_PUZZLES_H

#include "lib/generate/puzzle_index.h"
#include "lib/generate/random.h"

enum { STEPS_NOT_GIVEN = -1 };

enum range_fault { RANGE_VALID, RANGE_WITH_EXACT_STEPS, RANGE_REVERSED };

/* The most steps that a puzzle of this size is offered with. */
int puzzles_steps_max(int size);

/* Sets the filter's range from its size and a user's choices, each perhaps STEPS_NOT_GIVEN. */
enum range_fault puzzle_filter_set_range(struct puzzle_filter *filter, long long steps,
                                         long long min_steps, long long max_steps);

/* How many distinct puzzles the filter can give. The index is read only at size 4. Larger
 * boards are never listed, so for them it is 0 or SIZE_MAX. */
size_t puzzles_count(const struct puzzle_index *index, struct puzzle_filter filter);

/* `count` must not exceed puzzles_count(). A longer draw begins with the puzzles of a shorter one.
 * Returns false if it was stopped, and `work` then says why. */
bool puzzles_draw(const struct puzzle_index *index, struct puzzle_filter filter, const char *seed,
                  struct work *work, struct puzzle *puzzles, size_t count);

/* Where a climb to a larger puzzle starts. Every board of the size is as likely as any other. */
struct board puzzles_random_board(int size, struct random *random);

#endif
