/* Writes boards, moves and solutions as JSON. All of it is digits and fixed words, so nothing
 * needs escaping. */
#ifndef FOURLINE_SEARCH_RENDER_H
#define FOURLINE_SEARCH_RENDER_H

#include "lib/base/buffer.h"
#include "lib/search/solver.h"

struct render_options {
    bool moves;
    bool stats;
    enum algorithm algorithm; /* named in the stats */
};

void render_boolean(struct buffer *out, bool value);

/* A number, or null for STEPS_NONE. */
void render_steps(struct buffer *out, int steps);

void render_board(struct buffer *out, struct board board);
void render_cell(struct buffer *out, int cell, int size);

/* The completed lines, Black's first. */
void render_lines(struct buffer *out, struct board board);

/* The members "solvable" and "steps", without braces. */
void render_outcome_members(struct buffer *out, int steps);

/* The members "color", "from", "to" and "board", without braces. */
void render_move_members(struct buffer *out, struct move move, struct board after);

void render_stats(struct buffer *out, enum algorithm algorithm, const struct solution *solution);

/* The members of a move, and then "turn": the colour that moves next. */
void render_move_and_turn_members(struct buffer *out, struct move move, struct board after);

/* The object that /solve returns for `board`. Reads no more of the solution than it shows. */
void render_solution(struct buffer *out, struct board board, const struct solution *solution,
                     struct render_options options);

#endif
