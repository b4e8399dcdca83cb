#include "lib/api/board_list.h"
#include "lib/api/endpoints/endpoints.h"
#include "lib/search/render.h"

enum { BOARDS_MAX = 10000 };
enum { BOARDS, TURN, INCLUDE_MOVES, SIZE, MAX_NODES, FIELD_COUNT };

struct batch {
    struct board_list boards;
    enum turn turn;
    struct render_options options;
};

static enum call_result solve_item(struct call *call, struct batch *batch)
{
    const struct table *table = call->service->table;
    struct board board;
    if (!board_list_next(&batch->boards, &board, call->problem)) {
        return CALL_REFUSED;
    }
    struct solution solution;
    enum outcome outcome =
        batch->options.moves
            ? solver_solve(table, ALGORITHM_IDDFS, board, batch->turn, &call->work, &solution)
            : solver_steps(table, board, batch->turn, &call->work, &solution);
    if (outcome == OUTCOME_STOPPED) {
        enum call_result result = call_fail_search(call, board, solution.steps_at_least);
        field_blame(&batch->boards.item, call->problem);
        return result;
    }
    render_solution(&call->reply.buffer, board, &solution, batch->options);
    return CALL_ANSWERED;
}

/* A fault of one board is that board's result. A fault of the server fails the whole call. */
static enum call_result answer_item(struct call *call, struct batch *batch)
{
    /* An item may cost much without visiting a node, as one that is no board does. */
    if (work_is_cancelled(&call->work)) {
        call->work.stop = STOP_CANCELLED;
        return CALL_DEFERRED;
    }
    if (call_outgrew_lane(call)) {
        return call_defer(call);
    }
    enum call_result result = solve_item(call, batch);
    if (result != CALL_REFUSED || problem_code_of(call->problem->reason)->status >= 500) {
        return result;
    }
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    problem_render(out, "error", call->problem);
    json_end_object(out);
    call->failed_boards++;
    return CALL_ANSWERED;
}

enum call_result endpoint_batch(struct call *call)
{
    if (call_outgrew_lane(call)) {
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
        !call_read_max_nodes(call, &fields[MAX_NODES])) {
        return CALL_REFUSED;
    }
    /* A long body was queued unread, as short work. If it is not, it gives up that precedence. */
    enum forecast queued_as = call->forecast;
    call_plan_search(call, size, ALGORITHM_IDDFS, FORECAST_UNSURE);
    if (call->lane == LANE_SHORT && call->forecast != queued_as) {
        return call_defer_to(call, LANE_SHORT);
    }
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    json_begin_array(out, "results");
    for (int index = 0; index < batch.boards.count && out->state == BUFFER_OK; index++) {
        enum call_result result = answer_item(call, &batch);
        if (result != CALL_ANSWERED) {
            return result;
        }
    }
    json_end_array(out);
    json_end_object(out);
    return call_finish_json(call);
}
