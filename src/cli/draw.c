#include "cli/draw.h"

#include "cli/console.h"

enum {
    PAGE_WIDTH = 80,
    FRAME_MARGIN = 5, /* beside two columns for each cell */
    NO_CELL = -1,
};

struct frame {
    char caption[sizeof "-2147483648. B right"];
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

/* Brackets take the place of the spaces beside the moved stone. Returns the width printed. */
static int print_row(const struct frame *frame, int row)
{
    int size = frame->board.size;
    bool after_bracket = false;
    for (int cell = row * size; cell < (row + 1) * size; cell++) {
        if (cell == frame->moved_to) {
            console_style(STYLE_MARKED);
            printf("[%c]", board_letter(frame->board, cell));
            console_style(STYLE_PLAIN);
        } else {
            printf("%s%c", after_bracket ? "" : " ", board_letter(frame->board, cell));
        }
        after_bracket = cell == frame->moved_to;
    }
    return 2 * size + after_bracket;
}

static void print_frames(const struct frame *frames, int count)
{
    int size = frames[0].board.size;
    for (int line = 0; line <= size; line++) {
        int padding = 0;
        for (int i = 0; i < count; i++) {
            printf("%*s", padding, "");
            int width =
                line == 0 ? printf(" %s", frames[i].caption) : print_row(&frames[i], line - 1);
            padding = frame_width(size) - width;
        }
        putchar('\n');
    }
    putchar('\n');
}

void draw_solution(struct board board, const struct solution *solution)
{
    struct frame frames[1 + STEPS_MAX] = {
        {.caption = "start", .board = board, .moved_to = NO_CELL}};
    int count = 1;
    for (; count <= solution->steps; count++) {
        struct move move = solution->moves[count - 1];
        struct frame *frame = &frames[count];
        board = board_after(board, move);
        frame->board = board;
        frame->moved_to = move.to;
        snprintf(frame->caption, sizeof frame->caption, "%d. %c %s", count,
                 color_letter(move.color), direction_of(move, board.size));
    }
    int across = PAGE_WIDTH / frame_width(board.size);
    for (int first = 0; first < count; first += across) {
        int left = count - first;
        print_frames(frames + first, left < across ? left : across);
    }
}
