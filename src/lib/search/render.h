/* Writes boards, moves and solutions as JSON. A `name` is as in lib/base/json.h. */
#ifndef FOURLINE_SEARCH_RENDER_H
#define FOURLINE_SEARCH_RENDER_H

#include "lib/base/json.h"
#include "lib/search/solver.h"
#include "lib/search/trace.h"

struct render_options {
    bool moves;
    bool stats;
    bool trace;
    enum algorithm algorithm; /* named in the stats */
    bool board;               /* and this turn, as they were read */
    enum turn turn;
};

/* A number, or null for STEPS_NONE. */
static inline void render_steps(struct buffer *out, const char *name, int steps)
{
    if (steps == STEPS_NONE) {
        json_add_null(out, name);
    } else {
        json_add_number(out, name, steps);
    }
}

void render_board(struct buffer *out, const char *name, struct board board);
void render_cell(struct buffer *out, const char *name, int cell, int size);
void render_stats(struct buffer *out, const char *name, enum algorithm algorithm,
                  const struct solution *solution);

/* The member "trace". */
void render_trace(struct buffer *out, const struct trace *trace);

/* The member "lines": those that are complete, Black's first. */
void render_lines(struct buffer *out, struct board board);

/* The members "solvable" and "steps". */
void render_outcome_members(struct buffer *out, int steps);

/* The members "color", "from", "to" and "board", and then "turn": the colour that moves next. */
void render_move_and_turn_members(struct buffer *out, struct move move, struct board after);

/* The object that /solve returns for `board`. Reads no more of the solution than it shows. */
void render_solution(struct buffer *out, struct board board, const struct solution *solution,
                     struct render_options options);

#endif
