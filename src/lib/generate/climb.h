/* Makes a puzzle on a board that is too large to list, by hill climbing. Users keep seeds, so the
 * method may never change: docs/puzzles.md spells it out. It rests on true step counts alone, which
 * leaves the search free to change. */
#ifndef FOURLINE_GENERATE_CLIMB_H
#define FOURLINE_GENERATE_CLIMB_H

#include "lib/generate/random.h"
#include "lib/rules/board.h"
#include "lib/search/work.h"

struct climb_goal {
    int size;
    int steps;   /* with either colour free to start */
    bool unique; /* there must be only one shortest solution */
};

/* Where a climb starts. Every board of the size is as likely as any other. */
struct board climb_random_board(int size, struct random *random);

/* Returns false if it was stopped, and `work` then says why. */
bool climb_to_puzzle(struct climb_goal goal, struct random *random, struct work *work,
                     struct board *puzzle);

#endif
