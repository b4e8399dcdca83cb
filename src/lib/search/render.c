#include "lib/search/render.h"

/* Most of a reply is cells, boards and colours, so each of those is put together first and then
 * takes one append. */

void render_cell(struct buffer *out, const char *name, int cell, int size)
{
    _Static_assert(BOARD_SIZE_MAX <= 10, "a row or a column is one digit");
    char text[] = "{\"row\":0,\"col\":0}";
    text[strlen("{\"row\":")] = (char)('0' + cell / size);
    text[strlen("{\"row\":0,\"col\":")] = (char)('0' + cell % size);
    json_begin_value(out, name, text, sizeof text - 1);
}

static inline void add_color(struct buffer *out, const char *name, enum color color)
{
    const char text[] = {'"', color_letter(color), '"'};
    json_begin_value(out, name, text, sizeof text);
}

void render_board(struct buffer *out, const char *name, struct board board)
{
    char text[BOARD_SIZE_MAX * sizeof ",\"BWBWBWBW\""];
    size_t length = 0;
#pragma GCC unroll 4
    for (int row = 0; row < board.size; row++) {
        text[length++] = row == 0 ? '[' : ',';
        text[length++] = '"';
        board_row_letters(board, row, text + length);
        length += (size_t)board.size;
        text[length++] = '"';
    }
    text[length++] = ']';
    json_begin_value(out, name, text, length);
}

static void add_line(struct buffer *out, enum color color, cell_set cells, int size)
{
    json_begin_object(out, NULL);
    add_color(out, "color", color);
    json_begin_array(out, "cells");
    for (; cells != 0; cells &= cells - 1) {
        render_cell(out, NULL, cells_first(cells), size);
    }
    json_end_array(out);
    json_end_object(out);
}

void render_lines(struct buffer *out, struct board board)
{
    json_begin_array(out, "lines");
    for (enum color color = COLOR_BLACK; color <= COLOR_WHITE; color++) {
        cell_set stones = board_stones(board, color);
#pragma GCC unroll 10
        for (int i = 0; i < board_line_count(board.size); i++) {
            cell_set line = board_line(board.size, i);
            if ((stones & line) == line) {
                add_line(out, color, line, board.size);
            }
        }
    }
    json_end_array(out);
}

void render_outcome_members(struct buffer *out, int steps)
{
    json_add_boolean(out, "solvable", steps != STEPS_NONE);
    render_steps(out, "steps", steps);
}

/* Inlining all that it calls makes the names constants. */
__attribute__((flatten)) static void add_move_members(struct buffer *out, struct move move,
                                                      struct board after)
{
    add_color(out, "color", move.color);
    render_cell(out, "from", move.from, after.size);
    render_cell(out, "to", move.to, after.size);
    render_board(out, "board", after);
}

void render_move_and_turn_members(struct buffer *out, struct move move, struct board after)
{
    add_move_members(out, move, after);
    add_color(out, "turn", color_other(move.color));
}

static void add_play(struct buffer *out, struct board board, const struct solution *solution)
{
    json_begin_array(out, "moves");
    for (int step = 0; step < solution->steps; step++) {
        board = board_after(board, solution->moves[step]);
        json_begin_object(out, NULL);
        add_move_members(out, solution->moves[step], board);
        json_end_object(out);
    }
    json_end_array(out);
    render_lines(out, board);
}

/* The same code with the size as a constant, which spares its divisions and loops. */
__attribute__((flatten)) static void add_classic_play(struct buffer *out, struct board board,
                                                      const struct solution *solution)
{
    board.size = CLASSIC_SIZE;
    add_play(out, board, solution);
}

static void add_rounds(struct buffer *out, const struct solution *solution)
{
    json_begin_array(out, "rounds");
    for (int i = 0; i < solution->round_count; i++) {
        json_begin_object(out, NULL);
        json_add_number(out, "limit", solution->rounds[i].limit);
        json_add_number(out, "nodes", (long long)solution->rounds[i].nodes);
        json_end_object(out);
    }
    json_end_array(out);
}

void render_stats(struct buffer *out, const char *name, enum algorithm algorithm,
                  const struct solution *solution)
{
    json_begin_object(out, name);
    json_add_string(out, "algorithm", algorithm_names[algorithm]);
    json_add_number(out, "nodes", (long long)solution->nodes);
    json_add_number(out, "peak_positions", solution->peak_positions);
    json_begin_array(out, "by_depth");
    for (int depth = 0; depth < solution->depth_count; depth++) {
        json_add_number(out, NULL, (long long)solution->by_depth[depth]);
    }
    json_end_array(out);
    if (solution->round_count > 0) {
        add_rounds(out, solution);
    }
    json_end_object(out);
}

static void add_if_known(struct buffer *out, const char *name, int number)
{
    if (number != TRACE_NONE) {
        json_add_number(out, name, number);
    }
}

void render_trace(struct buffer *out, const struct trace *trace)
{
    _Static_assert((int)TRACE_NONE == STEPS_NONE, "a root's parent is written as null");
    json_begin_array(out, "trace");
    for (const struct visit *visit = trace->visits; visit < trace->visits + trace->count; visit++) {
        json_begin_object(out, NULL);
        render_steps(out, "parent", visit->parent);
        json_add_number(out, "depth", visit->depth);
        render_board(out, "board", position_board(visit->position));
        add_color(out, "turn", visit->position.color);
        add_if_known(out, "limit", visit->limit);
        add_if_known(out, "bound", visit->bound);
        json_add_string(out, "result", visit_result_names[visit->result]);
        json_add_number(out, "held", visit->held);
        add_if_known(out, "skipped", visit->skipped);
        json_end_object(out);
    }
    json_end_array(out);
}

void render_solution(struct buffer *out, struct board board, const struct solution *solution,
                     struct render_options options)
{
    json_begin_object(out, NULL);
    render_outcome_members(out, solution->steps);
    if (options.board) {
        render_board(out, "board", board);
        json_add_string(out, "turn", turn_names[options.turn]);
    }
    if (options.moves) {
        (board.size == CLASSIC_SIZE ? add_classic_play : add_play)(out, board, solution);
    }
    if (options.stats) {
        render_stats(out, "stats", options.algorithm, solution);
    }
    if (options.trace) {
        render_trace(out, solution->trace);
    }
    json_end_object(out);
}
