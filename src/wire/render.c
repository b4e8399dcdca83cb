#include "wire/render.h"

void render_boolean(struct buffer *out, bool value)
{
    buffer_add_text(out, value ? "true" : "false");
}

void render_steps(struct buffer *out, int steps)
{
    if (steps == STEPS_NONE) {
        buffer_add_text(out, "null");
    } else {
        buffer_add_char(out, (char)('0' + steps));
    }
}

/* These three copy a template and fill in its holes, which takes a third of the appends. */

void render_board(struct buffer *out, struct board board)
{
    static const char template[] = "[\"????\",\"????\",\"????\",\"????\"]";
    char *text = buffer_add_text(out, template);
    for (int row = 0; text != NULL && row < BOARD_SIDE; row++) {
        board_row_letters(board, row, text + strlen("[\"") + (size_t)row * strlen("????\",\""));
    }
}

static void render_cell(struct buffer *out, int cell)
{
    char *text = buffer_add_text(out, "{\"row\":?,\"col\":?}");
    if (text != NULL) {
        text[strlen("{\"row\":")] = (char)('0' + cell / BOARD_SIDE);
        text[strlen("{\"row\":?,\"col\":")] = (char)('0' + cell % BOARD_SIDE);
    }
}

static void render_color_member(struct buffer *out, enum color color)
{
    char *text = buffer_add_text(out, "\"color\":\"?\"");
    if (text != NULL) {
        text[strlen("\"color\":\"")] = color_letter(color);
    }
}

static void render_line(struct buffer *out, enum color color, unsigned cells)
{
    buffer_add_char(out, '{');
    render_color_member(out, color);
    buffer_add_text(out, ",\"cells\":[");
    while (cells != 0) {
        render_cell(out, cells_first(cells));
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
        for (int i = 0; i < BOARD_LINES; i++) {
            if ((board_stones(board, color) & board_lines[i]) != board_lines[i]) {
                continue;
            }
            if (count++ > 0) {
                buffer_add_char(out, ',');
            }
            render_line(out, color, board_lines[i]);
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
    render_cell(out, move.from);
    buffer_add_text(out, ",\"to\":");
    render_cell(out, move.to);
    buffer_add_text(out, ",\"board\":");
    render_board(out, after);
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

void render_solution(struct buffer *out, struct board board, const struct solution *solution,
                     struct render_options options)
{
    buffer_add_char(out, '{');
    render_outcome_members(out, solution->steps);
    if (options.moves) {
        render_play(out, board, solution);
    }
    if (options.stats) {
        buffer_add_text(out, ",\"stats\":{\"algorithm\":\"");
        buffer_add_text(out, algorithm_names[options.algorithm]);
        buffer_add_text(out, "\",\"nodes\":");
        buffer_add_number(out, solution->nodes);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, '}');
}
