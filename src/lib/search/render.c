#include "lib/search/render.h"

void render_boolean(struct buffer *out, bool value)
{
    buffer_add_text(out, value ? "true" : "false");
}

void render_steps(struct buffer *out, int steps)
{
    if (steps == STEPS_NONE) {
        buffer_add_text(out, "null");
    } else {
        buffer_add_number(out, (unsigned)steps);
    }
}

void render_board(struct buffer *out, struct board board)
{
    char text[BOARD_SIZE_MAX * sizeof ",\"BWBWBWBW\""];
    size_t length = 0;
    for (int row = 0; row < board.size; row++) {
        text[length++] = row == 0 ? '[' : ',';
        text[length++] = '"';
        board_row_letters(board, row, text + length);
        length += (size_t)board.size;
        text[length++] = '"';
    }
    text[length++] = ']';
    buffer_add(out, text, length);
}

void render_cell(struct buffer *out, int cell, int size)
{
    _Static_assert(BOARD_SIZE_MAX <= 10, "a row or a column is one digit");
    buffer_add_text(out, "{\"row\":");
    buffer_add_char(out, (char)('0' + cell / size));
    buffer_add_text(out, ",\"col\":");
    buffer_add_char(out, (char)('0' + cell % size));
    buffer_add_char(out, '}');
}

static void render_color_member(struct buffer *out, enum color color)
{
    buffer_add_text(out, "\"color\":\"");
    buffer_add_char(out, color_letter(color));
    buffer_add_char(out, '"');
}

static void render_line(struct buffer *out, enum color color, cell_set cells, int size)
{
    buffer_add_char(out, '{');
    render_color_member(out, color);
    buffer_add_text(out, ",\"cells\":[");
    while (cells != 0) {
        render_cell(out, cells_first(cells), size);
        cells &= cells - 1;
        buffer_add_char(out, cells != 0 ? ',' : ']');
    }
    buffer_add_char(out, '}');
}

void render_lines(struct buffer *out, struct board board)
{
    int count = 0;
    buffer_add_char(out, '[');
    for (enum color color = COLOR_BLACK; color <= COLOR_WHITE; color++) {
        for (int i = 0; i < board_line_count(board.size); i++) {
            cell_set line = board_line(board.size, i);
            if ((board_stones(board, color) & line) != line) {
                continue;
            }
            if (count++ > 0) {
                buffer_add_char(out, ',');
            }
            render_line(out, color, line, board.size);
        }
    }
    buffer_add_char(out, ']');
}

void render_outcome_members(struct buffer *out, int steps)
{
    buffer_add_text(out, "\"solvable\":");
    render_boolean(out, steps != STEPS_NONE);
    buffer_add_text(out, ",\"steps\":");
    render_steps(out, steps);
}

void render_move_members(struct buffer *out, struct move move, struct board after)
{
    render_color_member(out, move.color);
    buffer_add_text(out, ",\"from\":");
    render_cell(out, move.from, after.size);
    buffer_add_text(out, ",\"to\":");
    render_cell(out, move.to, after.size);
    buffer_add_text(out, ",\"board\":");
    render_board(out, after);
}

void render_move_and_turn_members(struct buffer *out, struct move move, struct board after)
{
    render_move_members(out, move, after);
    buffer_add_text(out, ",\"turn\":\"");
    buffer_add_char(out, color_letter(color_other(move.color)));
    buffer_add_char(out, '"');
}

static void render_play(struct buffer *out, struct board board, const struct solution *solution)
{
    buffer_add_text(out, ",\"moves\":[");
    for (int step = 0; step < solution->steps; step++) {
        if (step > 0) {
            buffer_add_char(out, ',');
        }
        board = board_after(board, solution->moves[step]);
        buffer_add_char(out, '{');
        render_move_members(out, solution->moves[step], board);
        buffer_add_char(out, '}');
    }
    buffer_add_text(out, "],\"lines\":");
    render_lines(out, board);
}

static void render_rounds(struct buffer *out, const struct solution *solution)
{
    buffer_add_text(out, ",\"rounds\":[");
    for (int i = 0; i < solution->round_count; i++) {
        buffer_add_text(out, i > 0 ? ",{\"limit\":" : "{\"limit\":");
        buffer_add_number(out, (unsigned)solution->rounds[i].limit);
        buffer_add_text(out, ",\"nodes\":");
        buffer_add_number(out, solution->rounds[i].nodes);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

void render_stats(struct buffer *out, enum algorithm algorithm, const struct solution *solution)
{
    buffer_add_text(out, "{\"algorithm\":\"");
    buffer_add_text(out, algorithm_names[algorithm]);
    buffer_add_text(out, "\",\"nodes\":");
    buffer_add_number(out, solution->nodes);
    buffer_add_text(out, ",\"by_depth\":[");
    for (int depth = 0; depth < solution->depth_count; depth++) {
        buffer_add_text(out, depth > 0 ? "," : "");
        buffer_add_number(out, solution->by_depth[depth]);
    }
    buffer_add_char(out, ']');
    if (solution->round_count > 0) {
        render_rounds(out, solution);
    }
    buffer_add_char(out, '}');
}

void render_solution(struct buffer *out, struct board board, const struct solution *solution,
                     struct render_options options)
{
    buffer_add_char(out, '{');
    render_outcome_members(out, solution->steps);
    if (options.moves) {
        render_play(out, board, solution);
    }
    if (options.stats) {
        buffer_add_text(out, ",\"stats\":");
        render_stats(out, options.algorithm, solution);
    }
    buffer_add_char(out, '}');
}
