/* Marks a player's moves, one at a time. */
#ifndef FOURLINE_SEARCH_ATTEMPT_H
#define FOURLINE_SEARCH_ATTEMPT_H

#include "lib/rules/move.h"

struct attempt {
    struct board board; /* after the legal moves */
    enum turn turn;
    int steps;
    enum move_fault fault; /* of the first illegal move, whose cells follow */
    int fault_from;
    int fault_to;
};

struct attempt attempt_begin(struct board board, enum turn turn);

/* Does nothing once a move has been illegal. */
void attempt_play(struct attempt *attempt, int from, int to);

/* Whether every move was legal and they won in the fewest steps. */
bool attempt_is_optimal(const struct attempt *attempt, int best_steps);

#endif
