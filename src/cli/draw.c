#include "cli/draw.h"

#include <stdio.h>

#include "lib/base/text.h"
#include "os/terminal.h"

enum {
    PAGE_WIDTH = 80,
    FRAME_MARGIN = 5, /* beside two columns for each cell */
    NO_CELL = -1,
    CAPTION_SIZE = 32,
    FRAME_SIZE = 256, /* with its padding and colours */
};

struct frame {
    char caption[CAPTION_SIZE];
    struct board board;
    int moved_to;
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

static const char *direction_of(struct move move, int size)
{
    if (move.from / size == move.to / size) {
        return move.to < move.from ? "left" : "right";
    }
    return move.to < move.from ? "up" : "down";
}

static void draw_marked_stone(struct document *out, struct board board, int cell)
{
    document_add_styled(out, STYLE_MARKED, (const char[]){'[', board_letter(board, cell), ']', 0});
}

void draw_won_board(struct document *out, struct board board)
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
            draw_marked_stone(out, board, cell);
        } else {
            document_add(out,
                         (const char[]){' ', board_letter(board, cell), ends_row ? 0 : ' ', 0});
        }
        document_add(out, ends_row ? "\n" : "");
    }
    document_add(out, "\n");
}

/* Brackets take the place of the spaces beside the moved stone. Returns the width drawn. */
static int draw_row(struct document *out, const struct frame *frame, int row)
{
    int size = frame->board.size;
    bool after_bracket = false;
    for (int cell = row * size; cell < (row + 1) * size; cell++) {
        if (cell == frame->moved_to) {
            draw_marked_stone(out, frame->board, cell);
        } else {
            document_add(out, after_bracket ? "" : " ");
            buffer_add_char(&out->text, board_letter(frame->board, cell));
        }
        after_bracket = cell == frame->moved_to;
    }
    return 2 * size + after_bracket;
}

static int draw_caption(struct document *out, const struct frame *frame)
{
    document_add(out, " ");
    document_add(out, frame->caption);
    return 1 + (int)text_width(frame->caption);
}

static void draw_frames(struct document *out, const struct frame *frames, int count)
{
    int size = frames[0].board.size;
    for (int line = 0; line <= size; line++) {
        int padding = 0;
        for (int i = 0; i < count; i++) {
            for (; padding > 0; padding--) {
                document_add(out, " ");
            }
            padding = frame_width(size) - (line == 0 ? draw_caption(out, &frames[i])
                                                     : draw_row(out, &frames[i], line - 1));
        }
        document_add(out, "\n");
    }
    document_add(out, "\n");
}

static void set_caption(struct frame *frame, enum language language, const char *key,
                        struct facts facts)
{
    struct buffer caption = buffer_over(frame->caption, sizeof frame->caption);
    sentence_add(&caption, language, key, facts);
    buffer_string(&caption);
}

void draw_steps(struct document *out, struct board board, const struct solution *solution)
{
    struct frame frames[1 + STEPS_MAX] = {{.board = board, .moved_to = NO_CELL}};
    set_caption(&frames[0], out->language, "drawing.start", NO_FACTS);
    int count = 1;
    for (; count <= solution->steps; count++) {
        struct move move = solution->moves[count - 1];
        board = board_after(board, move);
        frames[count] = (struct frame){.board = board, .moved_to = move.to};
        set_caption(&frames[count], out->language, "drawing.step",
                    FACTS(fact_number("step", count),
                          fact_word("color", turn_names[turn_of(move.color)]),
                          fact_word("direction", direction_of(move, board.size))));
    }
    int across = PAGE_WIDTH / frame_width(board.size);
    for (int first = 0; first < count; first += across) {
        int left = count - first;
        draw_frames(out, frames + first, left < across ? left : across);
    }
}

void draw_solution(struct board board, const struct solution *solution)
{
    char room[(1 + STEPS_MAX) * FRAME_SIZE];
    struct document out = document_for(stdout);
    out.text = buffer_over(room, sizeof room);
    draw_steps(&out, board, solution);
    terminal_write(stdout, buffer_string(&out.text));
}
