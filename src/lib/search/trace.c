#include "lib/search/trace.h"

#include <stdlib.h>

const char *const visit_result_names[] = {"expanded", "won", "limit", "bound", "seen", "blocked"};

struct trace *trace_new(void)
{
    return calloc(1, sizeof(struct trace));
}

int trace_add(const struct work *work, struct visit visit)
{
    /* Above size 4 iddfs.c counts its visits afterwards, and so may look past its limit. */
    struct trace *trace = work->trace;
    if ((uint64_t)trace->count == work->limit) {
        return TRACE_NONE;
    }
    /* A search meets a blocked position as an empty list of moves, or as no distance at all. */
    struct move_iterator moves = moves_of(visit.position);
    struct move move;
    bool has_no_win = visit.bound == STEPS_UNREACHABLE;
    if (position_is_won(visit.position)) {
        visit.result = VISIT_WON;
    } else if ((visit.result == VISIT_EXPANDED || has_no_win) && !moves_next(&moves, &move)) {
        visit.result = VISIT_BLOCKED;
    }
    visit.bound = has_no_win ? TRACE_NONE : visit.bound;
    trace->visits[trace->count] = visit;
    return trace->count++;
}

void trace_add_on_path(const struct work *work, struct position position, int depth, int limit,
                       int bound, enum visit_result result, int stored)
{
    int *path = work->trace->path;
    int parent = depth > 0 ? path[depth - 1] : TRACE_NONE;
    path[depth] = trace_add(work, (struct visit){position, result, parent, depth, limit, bound,
                                                 .held = depth + 1 + stored, TRACE_NONE});
}

static void draw_number(struct buffer *out, const char *label, int number)
{
    if (number != TRACE_NONE) {
        buffer_add_text(out, label);
        buffer_add_number(out, number);
    }
}

void trace_draw(struct buffer *out, const struct trace *trace)
{
    for (int i = 0; i < trace->count; i++) {
        const struct visit *visit = &trace->visits[i];
        struct board board = position_board(visit->position);
        for (int indent = 0; indent <= visit->depth; indent++) {
            buffer_add_text(out, "  ");
        }
        for (int row = 0; row < board.size; row++) {
            char letters[BOARD_SIZE_MAX];
            board_row_letters(board, row, letters);
            buffer_add(out, letters, (size_t)board.size);
            buffer_add_char(out, row + 1 < board.size ? '/' : ' ');
        }
        buffer_add_text(out, visit->position.color == COLOR_BLACK ? "turn=B" : "turn=W");
        draw_number(out, " limit=", visit->limit);
        draw_number(out, " bound=", visit->bound);
        buffer_add_char(out, ' ');
        buffer_add_text(out, visit_result_names[visit->result]);
        buffer_add_char(out, '\n');
    }
}
