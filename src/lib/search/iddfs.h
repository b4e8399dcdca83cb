/* Iterative deepening as in iddfs_plain.c, but it turns back as soon as a lower bound shows that a
 * branch cannot win within the limit. That is IDA*. It finds the same solution, the first of the
 * shortest in tie order: the bound changes only the work. */
#ifndef FOURLINE_SEARCH_IDDFS_H
#define FOURLINE_SEARCH_IDDFS_H

#include "lib/search/bound.h"
#include "lib/search/table.h"
#include "lib/search/transposition.h"

enum outcome iddfs_solve(const struct table *table, struct board board, enum turn turn,
                         struct work *work, struct solution *solution);

/* A search that is kept for several questions. They may be about any boards of one size, and each
 * gains by what the others learnt. */
struct iddfs {
    struct work *work;
    const struct table *table; /* the bound at size 4; if NULL, the line bound is used */

    /* What the larger sizes have in its place. */
    bool has_targets;
    struct survey survey;
    struct transposition_table transpositions;
    struct one_blank_game game;

    /* The round that is under way. */
    struct solution *solution;
    uint64_t solutions; /* found so far */
    uint64_t enough;    /* it ends once it has found this many */
    int limit;
    int next_limit; /* the least that would have let a pruned branch go on */
    bool stopped;
};

void iddfs_begin(struct iddfs *search, const struct table *table, int size, struct work *work);
void iddfs_end(struct iddfs *search);

/* A question about a board's shortest solutions, for those who need no moves. */
struct iddfs_query {
    int min_steps;   /* the caller knows that no solution is shorter */
    int max_steps;   /* longer ones are of no interest; STEPS_UNREACHABLE if any is */
    uint64_t enough; /* counting may end at this many, which is at least 1 */
};

struct iddfs_answer {
    int steps; /* or STEPS_NONE */
    int steps_at_least;
    uint64_t solutions;
};

/* OUTCOME_UNSOLVABLE here proves only that there is no solution within `max_steps`. */
enum outcome iddfs_ask(struct iddfs *search, struct board board, enum turn turn,
                       struct iddfs_query query, struct iddfs_answer *answer);

#endif
