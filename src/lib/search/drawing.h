/* Boards and solutions as text for people. The command and /solve?format=text both print this. */
#ifndef FOURLINE_SEARCH_DRAWING_H
#define FOURLINE_SEARCH_DRAWING_H

#include "lib/base/sentence.h"
#include "lib/search/render.h"

enum format { FORMAT_JSON, FORMAT_TEXT, FORMAT_COUNT };
extern const char *const format_names[FORMAT_COUNT];

struct canvas {
    struct buffer *out;
    enum language language;
    bool has_color; /* so a marked stone gets a terminal's escapes as well as its brackets */
};

enum { BOARD_TEXT_SIZE = BOARD_CELLS_MAX + BOARD_SIZE_MAX + 1 };

/* The judge's format: each row with its line end. Returns `text`. */
const char *draw_board(struct board board, char text[BOARD_TEXT_SIZE]);

/* Draws a won board with the stones of its lines in brackets, then an empty line. */
void draw_won_board(struct canvas canvas, struct board board);

/* Draws the board and each step of its solution side by side, then an empty line. */
void draw_steps(struct canvas canvas, struct board board, const struct solution *solution);

/* A line with the steps, or -1, and any statistics. Then the moves, if they are asked for. */
void draw_answer(struct canvas canvas, struct board board, const struct solution *solution,
                 struct render_options options);

#endif
