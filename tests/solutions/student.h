/* The parts that students' programs have in common, on a grid of letters. They are right unless a
 * program's arguments name slips to make. Nothing here comes from src/. */
#ifndef FOURLINE_TESTS_STUDENT_H
#define FOURLINE_TESTS_STUDENT_H

#include <stdbool.h>

enum { MOVES_MAX = 16 };

struct grid {
    char at[4][4];
    char turn;    /* who moves next, or '?' for either */
    int moved_to; /* a cell, as the holes are */
    int holes[2]; /* 4 * row + column; kept up only with "carry" */
};

struct slips {
    char **words;
    /* These are asked for at every position, so they are looked up once. */
    bool blank_moves, no_turns, same_turn, paid_pass, free_pass, mover_only, new_lines_only;
    bool flat, modulo, negative, above_zero, below_three;
    bool first_hole, last_hole, carry, by_stones, by_directions, has_diagonals;
    bool no_rows, no_columns, no_main, no_anti;
    int from_row, to_row, from_column, to_column, skipped_row, skipped_column;
    char only_winner;
    const char *directions; /* such as "RLDU", the ways that a blank looks */
};

/* What follows the slip's name among the arguments, or NULL if it is not made. */
const char *slip(const struct slips *slips, const char *name);
int slip_number(const struct slips *slips, const char *name, int otherwise);

/* The colours in the order that they start. */
const char *starters(const struct slips *slips);

bool is_finished(const struct slips *slips, const struct grid *grid, int step);
int expand(const struct slips *slips, const struct grid *grid, struct grid next[MOVES_MAX]);

/* A visited set, with a number for each position. The number is -1 until it is set. */
struct visited;
int *visited_at(struct visited *visited, const struct grid *grid);
void visited_clear(struct visited *visited);

/* Each program defines this. It is given an empty set, and returns the steps, or -1. */
int solve(const struct slips *slips, struct visited *visited, struct grid start);

#endif
