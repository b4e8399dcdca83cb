/* The independent solver for boards of any size. It shares no code with src/ and knows no bound:
 * boards are strings of letters, and it floods forwards from one until it meets a win. */
#ifndef FOURLINE_TESTS_FLOOD_H
#define FOURLINE_TESTS_FLOOD_H

#include "oracle/naive.h"

enum { FLOOD_NONE = -1, FLOOD_STEPS_MAX = 100 };

struct layout {
    int size;
    char cells[65]; /* B, W and O in reading order, and a NUL */
};

struct flood {
    int steps; /* or FLOOD_NONE */
    unsigned long long solutions;
    struct slide path[FLOOD_STEPS_MAX]; /* the first shortest solution in tie order */
    long positions;
};

/* Reads rows that have a slash between them. */
struct layout layout_of(const char *rows);

bool layout_won(const struct layout *layout);

/* Lists the slides of `turn` in tie order, won board or not. `turn` is 'B', 'W', or '?' for
 * either. */
int layout_slides(const struct layout *layout, char turn, struct slide slides[8]);

/* Plays a slide and returns the colour that is next. */
char layout_play(struct layout *layout, struct slide slide);

/* Finds no solution of more than `max_steps`. Exits if memory runs out. */
struct flood flood_solve(const struct layout *start, char turn, int max_steps);

#endif
