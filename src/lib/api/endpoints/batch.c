#include "lib/api/board_list.h"
#include "lib/api/endpoints/endpoints.h"
#include "lib/search/render.h"

enum {
    BOARDS_MAX = 10000,
    SHORT_BODY_MAX = 8 * 1024, /* holds a few hundred boards, which a serving thread can answer */
};
enum { BOARDS, TURN, INCLUDE_MOVES, SIZE, MAX_NODES, FIELD_COUNT };

struct batch {
    struct board_list boards;
    enum turn turn;
    struct render_options options;
};

static bool solve_item(struct call *call, struct batch *batch)
{
    const struct table *table = call->service->table;
    struct board board;
    if (!board_list_next(&batch->boards, &board, call->problem)) {
        return false;
    }
    struct solution solution;
    enum outcome outcome =
        batch->options.moves
            ? solver_solve(table, ALGORITHM_IDDFS, board, batch->turn, &call->work, &solution)
            : solver_steps(table, board, batch->turn, &call->work, &solution);
    if (outcome == OUTCOME_STOPPED) {
        call_fail_search(call, board, solution.steps_at_least);
        return !call->deferred && field_blame(&batch->boards.item, call->problem);
    }
    render_solution(&call->reply.buffer, board, &solution, batch->options);
    return true;
}

/* A fault of one board is that board's result. A fault of the server fails the whole call. */
static bool answer_item(struct call *call, struct batch *batch)
{
    if (solve_item(call, batch)) {
        return true;
    }
    if (call->deferred || problem_code_of(call->problem->reason)->status >= 500) {
        return false;
    }
    struct buffer *out = &call->reply.buffer;
    buffer_add_text(out, "{\"error\":");
    problem_render(out, call->problem);
    buffer_add_char(out, '}');
    call->failed_boards++;
    return true;
}

bool endpoint_batch(struct call *call)
{
    if (!call->on_search_thread && call->request.body_length > SHORT_BODY_MAX) {
        return call_defer(call);
    }
    struct field fields[FIELD_COUNT] = {
        [BOARDS].name = "boards",
        [TURN].name = "turn",
        [INCLUDE_MOVES].name = "include_moves",
        [SIZE].name = "size",
        [MAX_NODES].name = "max_nodes",
    };
    struct batch batch = {.turn = TURN_ANY};
    int size = 0;
    if (!call_read_fields(call, fields, FIELD_COUNT, FORM_BOARDS) ||
        !decode_size(&fields[SIZE], &size, call->problem) ||
        !board_list_open(&batch.boards, call, &fields[BOARDS], size, BOARDS_MAX) ||
        !decode_turn(&fields[TURN], &batch.turn, call->problem) ||
        !decode_boolean(&fields[INCLUDE_MOVES], &batch.options.moves, call->problem) ||
        !call_limit_work(call, &fields[MAX_NODES], size)) {
        return false;
    }
    struct buffer *out = &call->reply.buffer;
    buffer_add_text(out, "{\"results\":[");
    for (int index = 0; index < batch.boards.count && out->state == BUFFER_OK; index++) {
        if (index > 0) {
            buffer_add_char(out, ',');
        }
        if (!answer_item(call, &batch)) {
            return false;
        }
    }
    buffer_add_text(out, "]}");
    return call_finish_json(call);
}
