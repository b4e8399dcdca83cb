#include "lib/search/drawing.h"

#include "lib/base/text.h"

enum {
    PAGE_WIDTH = 80,
    FRAME_MARGIN = 5, /* beside two columns for each cell */
};

const char *const format_names[FORMAT_COUNT] = {"json", "text"};

/* The board after that many steps of a solution. */
struct frame {
    struct board board;
    int step;
    struct move move; /* the last of them, if there is one */
};

const char *draw_board(struct board board, char text[BOARD_TEXT_SIZE])
{
    char *next = text;
    for (int row = 0; row < board.size; row++) {
        board_row_letters(board, row, next);
        next += board.size;
        *next++ = '\n';
    }
    *next = '\0';
    return text;
}

static int frame_width(int size)
{
    return 2 * size + FRAME_MARGIN;
}

static const char *direction_of(struct move move)
{
    if (move.to == move.from - 1 || move.to == move.from + 1) {
        return move.to < move.from ? "left" : "right";
    }
    return move.to < move.from ? "up" : "down";
}

static void draw_marked_stone(struct canvas canvas, struct board board, int cell)
{
    buffer_add_text(canvas.out, canvas.has_color ? "\033[1;36m[" : "[");
    buffer_add_char(canvas.out, board_letter(board, cell));
    buffer_add_text(canvas.out, canvas.has_color ? "]\033[0m" : "]");
}

void draw_won_board(struct canvas canvas, struct board board)
{
    cell_set marked = 0;
    for (int index = 0; index < board_line_count(board.size); index++) {
        cell_set line = board_line(board.size, index);
        if ((board.black & line) == line || (board.white & line) == line) {
            marked |= line;
        }
    }
    for (int cell = 0; cell < board.size * board.size; cell++) {
        bool ends_row = cell % board.size == board.size - 1;
        if ((marked & cell_mask(cell)) != 0) {
            draw_marked_stone(canvas, board, cell);
        } else {
            buffer_add_char(canvas.out, ' ');
            buffer_add_char(canvas.out, board_letter(board, cell));
            buffer_add_text(canvas.out, ends_row ? "" : " ");
        }
        buffer_add_text(canvas.out, ends_row ? "\n" : "");
    }
    buffer_add_text(canvas.out, "\n");
}

/* Brackets take the place of the spaces beside the moved stone. Returns the width drawn. */
static int draw_row(struct canvas canvas, const struct frame *frame, int row)
{
    int size = frame->board.size;
    bool after_bracket = false;
    for (int cell = row * size; cell < (row + 1) * size; cell++) {
        bool has_moved = frame->step > 0 && cell == frame->move.to;
        if (has_moved) {
            draw_marked_stone(canvas, frame->board, cell);
        } else {
            buffer_add_text(canvas.out, after_bracket ? "" : " ");
            buffer_add_char(canvas.out, board_letter(frame->board, cell));
        }
        after_bracket = has_moved;
    }
    return 2 * size + after_bracket;
}

static int draw_caption(struct canvas canvas, const struct frame *frame)
{
    struct sentence caption =
        sentence_of(canvas.language, frame->step > 0 ? "drawing.step" : "drawing.start",
                    FACTS(fact_number("step", frame->step),
                          fact_word("color", turn_names[turn_of(frame->move.color)]),
                          fact_word("direction", direction_of(frame->move))));
    buffer_add_text(canvas.out, " ");
    buffer_add_text(canvas.out, caption.text);
    return 1 + (int)text_width(caption.text);
}

static void draw_frames(struct canvas canvas, const struct frame *frames, int count)
{
    int size = frames[0].board.size;
    for (int line = 0; line <= size; line++) {
        int padding = 0;
        for (int i = 0; i < count; i++) {
            for (; padding > 0; padding--) {
                buffer_add_text(canvas.out, " ");
            }
            padding = frame_width(size) - (line == 0 ? draw_caption(canvas, &frames[i])
                                                     : draw_row(canvas, &frames[i], line - 1));
        }
        buffer_add_text(canvas.out, "\n");
    }
    buffer_add_text(canvas.out, "\n");
}

void draw_steps(struct canvas canvas, struct board board, const struct solution *solution)
{
    struct frame frames[1 + STEPS_MAX] = {{.board = board}};
    int count = 1;
    for (; count <= solution->steps; count++) {
        struct move move = solution->moves[count - 1];
        frames[count] = (struct frame){board_after(frames[count - 1].board, move), count, move};
    }
    int across = PAGE_WIDTH / frame_width(board.size);
    for (int first = 0; first < count; first += across) {
        draw_frames(canvas, frames + first, least(count - first, across));
    }
}

void draw_answer(struct canvas canvas, struct board board, const struct solution *solution,
                 struct render_options options)
{
    buffer_add_number(canvas.out, solution->steps == STEPS_NONE ? -1 : solution->steps);
    if (options.stats) {
        buffer_add_char(canvas.out, ' ');
        sentence_add(canvas.out, canvas.language, "drawing.stats",
                     FACTS(fact_word("algorithm", algorithm_names[options.algorithm]),
                           fact_number("nodes", (long long)solution->nodes)));
    }
    buffer_add_char(canvas.out, '\n');
    if (options.moves) {
        draw_steps(canvas, board, solution);
    }
    if (options.trace) {
        trace_draw(canvas.out, solution->trace);
    }
}
